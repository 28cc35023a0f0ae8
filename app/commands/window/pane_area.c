#include "pane_area.h"

#include <math.h>

#include "navigation.h"

/* These are in points. */
enum { HEADER_HEIGHT = 29, DIVIDER_WIDTH = 11 };

void pane_area_lay_out(pane_area *area, const painter *p, box b)
{
    const pane_metrics metrics = {
        .gap = px(p, DIVIDER_WIDTH),
        .header_height = px(p, HEADER_HEIGHT),
        .least_view = {(uint32_t)px(p, LEAST_VIEW_WIDTH), (uint32_t)px(p, LEAST_VIEW_HEIGHT)}};
    pane_list_lay_out(area->panes, b, &metrics);
}

static void grip(pane_area *area, const gesture *g)
{
    pane_list *panes = area->panes;
    area->gripped_divider = split_tree_divider_at(&panes->tree, g->x, g->y);
    area->gripped_pane = area->swap_target = pane_list_find_at(panes, g->x, g->y);
    area->grip = area->gripped_divider == NO_NODE ? GRIP_NOTHING : GRIP_DIVIDER;
    if (area->gripped_pane == MAX_PANES)
        return;
    panes->focus = area->gripped_pane;
    area->grip = box_holds(panes->at[panes->focus]->header, g->x, g->y) ? GRIP_HEADER : GRIP_VIEW;
}

static void pass_to_view(const pane_area *area, uint32_t number, const gesture *g, const painter *p)
{
    if (number == MAX_PANES)
        return;
    view *v = pane_view(area->panes->at[number]);
    if (v->is_shown && box_holds(v->area, g->start_x, g->start_y))
        view_handle_gesture(v, g, p);
}

static bool drag_divider(const pane_area *area, const gesture *g)
{
    pane_list *panes = area->panes;
    if (g->kind == GESTURE_DRAG)
        split_tree_move_divider(&panes->tree, area->gripped_divider, g->x, g->y,
                                least_pane_size(&panes->metrics));
    if (g->kind == GESTURE_DOUBLE_CLICK)
        panes->tree.nodes[area->gripped_divider].share = 0.5;
    return g->kind == GESTURE_DROP || g->kind == GESTURE_DOUBLE_CLICK;
}

static bool drag_header(pane_area *area, const gesture *g)
{
    const uint32_t under = pane_list_find_at(area->panes, g->x, g->y);
    area->swap_target = under == MAX_PANES ? area->gripped_pane : under;
    if (g->kind != GESTURE_DROP || area->swap_target == area->gripped_pane)
        return false;
    pane_list_swap(area->panes, area->gripped_pane, area->swap_target);
    return true;
}

bool pane_area_handle(pane_area *area, const gesture *g, const painter *p)
{
    if (g->kind == GESTURE_WHEEL) {
        pass_to_view(area, pane_list_find_at(area->panes, g->x, g->y), g, p);
        return false;
    }
    if (g->kind == GESTURE_PRESS)
        grip(area, g);
    bool has_changed = false;
    if (area->grip == GRIP_VIEW)
        pass_to_view(area, area->gripped_pane, g, p);
    else if (area->grip == GRIP_DIVIDER)
        has_changed = drag_divider(area, g);
    else if (area->grip == GRIP_HEADER)
        has_changed = drag_header(area, g);
    if (g->kind != GESTURE_PRESS && g->kind != GESTURE_DRAG)
        area->grip = GRIP_NOTHING;
    return has_changed;
}

static bool is_same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static pointer_shape hover_views(const pane_area *area, const painter *p, int32_t x, int32_t y)
{
    const pane_list *panes = area->panes;
    timeline *t = panes->context->timeline;
    const double last_s = t->cursor_s, last_hz = t->cursor_hz;
    t->cursor_s = t->cursor_hz = (double)NAN;
    pointer_shape shape = POINTER_ARROW;
    for (uint32_t place = 0; place < panes->count; place++) {
        view *v = pane_view(pane_list_nth(panes, place));
        const bool is_over = v->is_shown && box_holds(v->area, x, y);
        const int32_t own_x = is_over ? x : -1, own_y = is_over ? y : -1;
        v->has_changed |= own_x != v->pointer_x || own_y != v->pointer_y;
        v->pointer_x = own_x;
        v->pointer_y = own_y;
        if (is_over && v->type->hover)
            shape = v->type->hover(v, p);
    }
    /* On a live view the time under a resting pointer moves on by itself, and views follow the audio anyway.
     */
    const bool has_moved = !is_same_number(t->cursor_hz, last_hz) ||
                           (!timeline_is_live(t) && !is_same_number(t->cursor_s, last_s));
    for (uint32_t place = 0; has_moved && place < panes->count; place++)
        pane_view(pane_list_nth(panes, place))->has_changed = true;
    return shape;
}

pointer_shape pane_area_hover(pane_area *area, const painter *p, int32_t x, int32_t y)
{
    const pane_list *panes = area->panes;
    const bool is_arranging = area->grip == GRIP_DIVIDER || area->grip == GRIP_HEADER;
    const pointer_shape over_view = hover_views(area, p, is_arranging ? -1 : x, y);

    int32_t divider = area->grip == GRIP_DIVIDER ? area->gripped_divider : NO_NODE;
    if (area->grip == GRIP_NOTHING)
        divider = split_tree_divider_at(&panes->tree, x, y);
    if (divider != NO_NODE)
        return panes->tree.nodes[divider].kind == NODE_BESIDE ? POINTER_SIDEWAYS : POINTER_UP_AND_DOWN;

    const uint32_t under = pane_list_find_at(panes, x, y);
    const bool is_on_header = under < MAX_PANES && box_holds(panes->at[under]->header, x, y);
    if (panes->count > 1 && (area->grip == GRIP_HEADER || (is_on_header && area->grip == GRIP_NOTHING)))
        return POINTER_MOVE;
    return over_view;
}

/* A notice goes in the view that has the most room for it. */
static const view *largest_view(const pane_list *panes)
{
    const view *largest = pane_view(pane_list_nth(panes, 0));
    for (uint32_t place = 1; place < panes->count; place++) {
        const view *v = pane_view(pane_list_nth(panes, place));
        if ((int64_t)v->area.w * v->area.h > (int64_t)largest->area.w * largest->area.h)
            largest = v;
    }
    return largest;
}

static void draw_dividers(const pane_area *area, const painter *p)
{
    const split_tree *tree = &area->panes->tree;
    const int32_t hair = px(p, 1);
    for (int32_t index = 0; index < (int32_t)COUNT(tree->nodes); index++) {
        const split_node *node = &tree->nodes[index];
        const box gap = node->divider;
        const colour ink =
            area->grip == GRIP_DIVIDER && area->gripped_divider == index ? theme.accent : theme.raised;
        if (node->kind == NODE_BESIDE)
            fill(&p->canvas, (box){gap.x + (gap.w - hair) / 2, gap.y, hair, gap.h}, ink);
        else if (node->kind == NODE_STACKED)
            fill(&p->canvas, (box){gap.x, gap.y + (gap.h - hair) / 2, gap.w, hair}, ink);
    }
}

/* An accent in its header marks the pane that has the focus. */
static void draw_focus(const pane_list *panes, const painter *p)
{
    const box header = panes->at[panes->focus]->header;
    if (panes->count > 1)
        fill_rounded(&p->canvas, (box){header.x, header.y + px(p, 6), px(p, 3), px(p, 14)}, p->scale,
                     theme.accent, 255);
}

static void draw_swap_target(const pane_area *area, const painter *p)
{
    if (area->grip != GRIP_HEADER || area->swap_target == area->gripped_pane)
        return;
    const box target = split_tree_area(&area->panes->tree, area->swap_target);
    tint(&p->canvas, target, theme.accent, 40);
    outline(&p->canvas, target, px(p, 1), theme.accent, 255);
}

void draw_pane_area(pane_area *area, const painter *p, bool is_whole, const notice *n)
{
    const pane_list *panes = area->panes;
    const view *noticed = largest_view(panes);
    for (uint32_t place = 0; place < panes->count; place++) {
        view *v = pane_view(pane_list_nth(panes, place));
        const painter within = painter_within(p, v->area);
        if (!is_whole && !(v->is_shown && v->has_changed))
            continue;
        v->has_changed = false;
        if (v->is_shown)
            v->type->draw(v, &within, is_whole);
        else
            draw_text(&within, v->area, ALIGN_CENTRE, FONT_SMALL, theme.dim, "No room; close a pane");
        if (v == noticed && n)
            draw_notice(p, v->plot, n);
    }
    if (!is_whole)
        return;
    draw_dividers(area, p);
    draw_focus(panes, p);
    draw_swap_target(area, p);
}
