#include "split_tree.h"

#include <assert.h>
#include <math.h>

#include "common.h"

/* The functions here that call themselves go no deeper than MAX_PANES. */
/* NOLINTBEGIN(misc-no-recursion) */

static int32_t add_node(split_tree *tree, split_node node)
{
    int32_t index = 0;
    while (tree->nodes[index].kind != NODE_FREE) {
        index++;
        assert(index < (int32_t)COUNT(tree->nodes));
    }
    tree->nodes[index] = node;
    return index;
}

int32_t split_tree_add_pane(split_tree *tree, uint32_t pane)
{
    return add_node(tree, (split_node){.kind = NODE_PANE, .pane = pane});
}

int32_t split_tree_add_split(split_tree *tree, split_kind kind, int32_t first, int32_t second, double share)
{
    assert(kind == NODE_BESIDE || kind == NODE_STACKED);
    return add_node(tree, (split_node){.kind = kind, .first = first, .second = second, .share = share});
}

static bool is_split(const split_node *node)
{
    return node->kind == NODE_BESIDE || node->kind == NODE_STACKED;
}

static int32_t node_of(const split_tree *tree, uint32_t pane)
{
    int32_t index = 0;
    while (tree->nodes[index].kind != NODE_PANE || tree->nodes[index].pane != pane) {
        index++;
        assert(index < (int32_t)COUNT(tree->nodes));
    }
    return index;
}

void split_tree_split(split_tree *tree, uint32_t pane, split_kind kind, uint32_t new_pane)
{
    const int32_t place = node_of(tree, pane);
    const int32_t first = split_tree_add_pane(tree, pane), second = split_tree_add_pane(tree, new_pane);
    tree->nodes[place] = (split_node){.kind = kind, .first = first, .second = second, .share = 0.5};
}

void split_tree_remove(split_tree *tree, uint32_t pane)
{
    const int32_t removed = node_of(tree, pane);
    assert(removed != tree->root);
    for (split_node *parent = tree->nodes; parent < tree->nodes + COUNT(tree->nodes); parent++) {
        if (!is_split(parent) || (parent->first != removed && parent->second != removed))
            continue;
        const int32_t sibling = parent->first == removed ? parent->second : parent->first;
        *parent = tree->nodes[sibling];
        tree->nodes[sibling].kind = tree->nodes[removed].kind = NODE_FREE;
        return;
    }
}

void split_tree_swap(split_tree *tree, uint32_t pane, uint32_t other)
{
    const int32_t place = node_of(tree, pane), other_place = node_of(tree, other);
    tree->nodes[place].pane = other;
    tree->nodes[other_place].pane = pane;
}

static uint32_t list_below(const split_tree *tree, int32_t index, uint32_t *panes)
{
    const split_node *node = &tree->nodes[index];
    if (node->kind == NODE_FREE)
        return 0;
    if (node->kind == NODE_PANE) {
        *panes = node->pane;
        return 1;
    }
    const uint32_t count = list_below(tree, node->first, panes);
    return count + list_below(tree, node->second, panes + count);
}

uint32_t split_tree_list(const split_tree *tree, uint32_t panes[MAX_PANES])
{
    return list_below(tree, tree->root, panes);
}

void split_tree_renumber(split_tree *tree)
{
    const split_tree old = *tree;
    uint32_t panes[MAX_PANES];
    const uint32_t count = split_tree_list(&old, panes);
    for (uint32_t place = 0; place < count; place++)
        tree->nodes[node_of(&old, panes[place])].pane = place;
}

static bool is_same_below(const split_tree *a, int32_t a_index, const split_tree *b, int32_t b_index)
{
    const split_node *one = &a->nodes[a_index], *other = &b->nodes[b_index];
    if (one->kind != other->kind || !is_split(one))
        return one->kind == other->kind;
    return is_same_below(a, one->first, b, other->first) && is_same_below(a, one->second, b, other->second);
}

bool split_tree_has_same_shape(const split_tree *a, const split_tree *b)
{
    return is_same_below(a, a->root, b, b->root);
}

/* Returns the least width of a node, if `along` is NODE_BESIDE, or else its least height. */
static int32_t least_length(const split_tree *tree, int32_t index, split_kind along, int32_t gap,
                            extent least)
{
    const split_node *node = &tree->nodes[index];
    if (node->kind == NODE_PANE)
        return (int32_t)(along == NODE_BESIDE ? least.width : least.height);
    const int32_t first = least_length(tree, node->first, along, gap, least);
    const int32_t second = least_length(tree, node->second, along, gap, least);
    return node->kind == along ? first + gap + second : MAX(first, second);
}

static int32_t length_along(box b, split_kind kind)
{
    return kind == NODE_BESIDE ? b.w : b.h;
}

static int32_t first_length(const split_tree *tree, const split_node *split, int32_t gap, extent least)
{
    const int32_t room = MAX(length_along(split->area, split->kind) - gap, 0);
    const int32_t first = least_length(tree, split->first, split->kind, gap, least);
    const int32_t second = least_length(tree, split->second, split->kind, gap, least);
    if (first + second > room)
        return room * first / (first + second);
    return CLAMP((int32_t)lround(split->share * room), first, room - second);
}

static void lay_out_node(split_tree *tree, int32_t index, box area, int32_t gap, extent least)
{
    split_node *node = &tree->nodes[index];
    node->area = area;
    if (!is_split(node))
        return;
    box (*const cut)(box *, int32_t) = node->kind == NODE_BESIDE ? cut_left : cut_top;
    lay_out_node(tree, node->first, cut(&area, first_length(tree, node, gap, least)), gap, least);
    node->divider = cut(&area, MIN(gap, length_along(area, node->kind)));
    lay_out_node(tree, node->second, area, gap, least);
}

/* NOLINTEND(misc-no-recursion) */

void split_tree_lay_out(split_tree *tree, box area, int32_t gap, extent least)
{
    assert(least.width > 0 && least.height > 0);
    lay_out_node(tree, tree->root, area, gap, least);
}

box split_tree_area(const split_tree *tree, uint32_t pane)
{
    return tree->nodes[node_of(tree, pane)].area;
}

int32_t split_tree_divider_at(const split_tree *tree, int32_t x, int32_t y)
{
    for (int32_t index = 0; index < (int32_t)COUNT(tree->nodes); index++)
        if (is_split(&tree->nodes[index]) && box_holds(tree->nodes[index].divider, x, y))
            return index;
    return NO_NODE;
}

void split_tree_move_divider(split_tree *tree, int32_t node, int32_t x, int32_t y, extent least)
{
    split_node *split = &tree->nodes[node];
    if (!is_split(split)) /* A key can close a pane during the drag. */
        return;
    const int32_t gap = length_along(split->divider, split->kind),
                  room = MAX(length_along(split->area, split->kind) - gap, 1);
    const int32_t wanted = split->kind == NODE_BESIDE ? x - split->area.x : y - split->area.y;
    split->share = (wanted - gap / 2.0) / room;
    split->share = CLAMP((double)first_length(tree, split, gap, least) / room, 0.01, 0.99);
}
