/* Divides an area among panes, by splitting it in two again and again. Panes are known by their numbers. */
#ifndef WF_UI_SPLIT_TREE_H
#define WF_UI_SPLIT_TREE_H

#include "canvas.h"

enum { MAX_PANES = 16, NO_NODE = -1 };

typedef enum { NODE_FREE, NODE_PANE, NODE_BESIDE, NODE_STACKED } split_kind;

typedef struct {
    split_kind kind;
    uint32_t pane;         /* This is for a node that is a pane. */
    int32_t first, second; /* These are a split's children. The first is at the left or on top. */
    double share;          /* The first child gets this share of the room. */
    box area, divider;     /* These are as of the last lay-out. */
} split_node;

/* A zeroed tree has no nodes. */
typedef struct {
    split_node nodes[2 * MAX_PANES - 1];
    int32_t root;
} split_tree;

/* These two build a tree from its leaves up, and return the new node. There has to be room for it. */
int32_t split_tree_add_pane(split_tree *tree, uint32_t pane);
int32_t split_tree_add_split(split_tree *tree, split_kind kind, int32_t first, int32_t second, double share);

/* Gives half of a pane's place to a new one, which goes to its right or below it. */
void split_tree_split(split_tree *tree, uint32_t pane, split_kind kind, uint32_t new_pane);
/* Gives a pane's place to its neighbour. It must not be the only one. */
void split_tree_remove(split_tree *tree, uint32_t pane);
void split_tree_swap(split_tree *tree, uint32_t pane, uint32_t other);

/* Lists the panes in reading order, and returns how many there are. */
uint32_t split_tree_list(const split_tree *tree, uint32_t panes[MAX_PANES]);

/* Numbers the panes from zero, in reading order. */
void split_tree_renumber(split_tree *tree);

/* Whether two trees are split in the same ways, whatever their shares and their panes' numbers. */
bool split_tree_has_same_shape(const split_tree *a, const split_tree *b);

/* No pane is made smaller than `least` as long as the area allows that. */
void split_tree_lay_out(split_tree *tree, box area, int32_t gap, extent least);
box split_tree_area(const split_tree *tree, uint32_t pane);

/* Returns the split whose divider is at this point, or NO_NODE. */
int32_t split_tree_divider_at(const split_tree *tree, int32_t x, int32_t y);
/* Moves a split's divider as near to this point as the least size allows. */
void split_tree_move_divider(split_tree *tree, int32_t node, int32_t x, int32_t y, extent least);

#endif
