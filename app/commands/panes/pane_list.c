#include "pane_list.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "array.h"

static void note_order(pane_list *list)
{
    list->count = split_tree_list(&list->tree, list->order);
    list->context->needs_repaint = true;
}

static pane *open_pane(const pane_list *list, size_t type, error_text *error)
{
    pane *p = pane_create(list->context, list->base);
    if (!p) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    if (pane_show(p, type, error))
        return p;
    pane_destroy(p);
    return NULL;
}

/* Returns the number of a pane that shows this view and is not taken yet, or MAX_PANES. */
static uint32_t find_spare(const pane_list *list, size_t type, const bool is_taken[MAX_PANES])
{
    for (uint32_t place = 0; place < list->count; place++)
        if (!is_taken[list->order[place]] && pane_list_nth(list, place)->type == type)
            return list->order[place];
    return MAX_PANES;
}

static void destroy_unless_kept(pane *const panes[MAX_PANES], const bool is_kept[MAX_PANES])
{
    for (uint32_t number = 0; number < MAX_PANES; number++)
        if (!is_kept[number])
            pane_destroy(panes[number]);
}

bool pane_list_arrange(pane_list *list, const layout *wanted, choice_origin origin, error_text *error)
{
    pane *panes[MAX_PANES] = {0};
    bool is_taken[MAX_PANES] = {0}, is_reused[MAX_PANES] = {0};
    for (uint32_t number = 0; number < wanted->pane_count; number++) {
        const uint32_t spare = find_spare(list, wanted->panes[number].type, is_taken);
        if (spare < MAX_PANES) {
            is_taken[spare] = is_reused[number] = true;
            panes[number] = list->at[spare];
            continue;
        }
        panes[number] = open_pane(list, wanted->panes[number].type, error);
        if (!panes[number]) {
            destroy_unless_kept(panes, is_reused);
            return false;
        }
    }

    destroy_unless_kept(list->at, is_taken);
    memcpy(list->at, panes, sizeof panes);
    for (uint32_t number = 0; number < wanted->pane_count; number++)
        layout_pane_settings(&wanted->panes[number], list->base, origin, &panes[number]->settings);
    list->tree = wanted->tree;
    list->focus = 0;
    note_order(list);
    return true;
}

void pane_list_free(pane_list *list)
{
    destroy_unless_kept(list->at, (bool[MAX_PANES]){0});
    *list = (pane_list){.context = list->context, .base = list->base};
}

static void describe_pane(const pane *p, bool is_complete, layout_pane *described)
{
    const view_type *type = view_types[p->type];
    described->type = p->type;
    for (size_t i = 0; i < type->setting_count; i++) {
        const setting *row = setting_row(type->settings[i]);
        const size_t index = setting_index(row->id);
        if (is_complete && row->scope == SCOPE_PANE && row->is_remembered)
            described->values[index] = p->settings.values.texts[index];
        else
            described->values[index] = p->settings.own[index];
    }
    const interval shown = p->settings.values.freq;
    const bool is_zoomed = p->settings.is_zoomed && isfinite(shown.low + shown.high);
    if (is_complete && is_zoomed && view_type_uses(type, SETTING(freq)))
        described->values[setting_index(SETTING(freq))] = label_of("%.2f:%.2f", shown.low, shown.high);
}

void pane_list_describe(const pane_list *list, bool is_complete, layout *described)
{
    memset(described, 0, sizeof *described);
    described->tree = list->tree;
    described->pane_count = list->count;
    split_tree_renumber(&described->tree);
    for (uint32_t place = 0; place < list->count; place++)
        describe_pane(pane_list_nth(list, place), is_complete, &described->panes[place]);
}

bool pane_list_split(pane_list *list, uint32_t number, split_kind kind, size_t type, error_text *error)
{
    if (list->count == MAX_PANES)
        return FAILED(error, "There can be up to %d panes. Close one first.", MAX_PANES);
    uint32_t added = 0;
    while (list->at[added])
        added++;
    list->at[added] = open_pane(list, type, error);
    if (!list->at[added])
        return false;
    list->at[added]->settings = list->at[number]->settings;
    const box area = list->tree.nodes[list->tree.root].area;
    split_tree_split(&list->tree, number, kind, added);
    note_order(list);
    if (!pane_list_lay_out(list, area, &list->metrics)) {
        pane_list_close(list, added);
        return FAILED(error, "There is no room for another pane there. Enlarge the window, or close one.");
    }
    list->focus = added;
    return true;
}

void pane_list_close(pane_list *list, uint32_t number)
{
    assert(list->count > 1 && list->at[number]);
    if (list->focus == number)
        pane_list_move_focus(list, number == list->order[0] ? 1 : -1);
    split_tree_remove(&list->tree, number);
    pane_destroy(list->at[number]);
    list->at[number] = NULL;
    note_order(list);
}

void pane_list_swap(pane_list *list, uint32_t number, uint32_t other)
{
    split_tree_swap(&list->tree, number, other);
    note_order(list);
}

void pane_list_move_focus(pane_list *list, int32_t places)
{
    int64_t place = 0;
    while (list->order[place] != list->focus)
        place++;
    list->focus = list->order[ring_slot(place + places, list->count)];
    list->context->needs_repaint = true;
}

void pane_list_set_shared(pane_list *list, setting_id id, const char *text)
{
    assert(setting_row(id)->scope != SCOPE_PANE);
    setting_set(list->base, id, text, &(error_text){0});
    for (uint32_t place = 0; place < list->count; place++)
        setting_set(&pane_list_nth(list, place)->settings.values, id, text, &(error_text){0});
    list->context->needs_repaint = true;
}

extent least_pane_size(const pane_metrics *metrics)
{
    return (extent){.width = metrics->least_view.width,
                    .height = metrics->least_view.height + (uint32_t)metrics->header_height};
}

bool pane_has_room(pane *p, const pane_metrics *metrics)
{
    const box area = pane_view(p)->area;
    return area.w >= (int32_t)metrics->least_view.width && area.h >= (int32_t)metrics->least_view.height;
}

void pane_list_update(pane_list *list, const painter *p, bool is_visible)
{
    for (uint32_t place = 0; place < list->count; place++) {
        pane *shown = pane_list_nth(list, place);
        pane_update(shown, p, is_visible && pane_has_room(shown, &list->metrics));
    }
}

bool pane_list_lay_out(pane_list *list, box area, const pane_metrics *metrics)
{
    list->metrics = *metrics;
    split_tree_lay_out(&list->tree, area, metrics->gap, least_pane_size(metrics));
    bool have_all_room = true;
    for (uint32_t place = 0; place < list->count; place++) {
        pane *p = pane_list_nth(list, place);
        pane_place(p, split_tree_area(&list->tree, list->order[place]), metrics->header_height);
        have_all_room &= pane_has_room(p, metrics);
    }
    return have_all_room;
}

uint32_t pane_list_find_at(const pane_list *list, int32_t x, int32_t y)
{
    for (uint32_t place = 0; place < list->count; place++)
        if (box_holds(split_tree_area(&list->tree, list->order[place]), x, y))
            return list->order[place];
    return MAX_PANES;
}
