/* The panes of the window or of a figure, and how they divide its area. A pane is known by its number, which
 * stays the same for as long as it is open. */
#ifndef WF_COMMANDS_PANE_LIST_H
#define WF_COMMANDS_PANE_LIST_H

#include "layout_text.h"
#include "pane.h"

/* In points, a view needs this much room to be drawn. */
enum { LEAST_VIEW_WIDTH = 150, LEAST_VIEW_HEIGHT = 70 };

/* These are in pixels. */
typedef struct {
    int32_t gap, header_height;
    extent least_view;
} pane_metrics;

/* A list is empty if all but its first two fields are zero. */
typedef struct {
    view_context *context;
    settings *base; /* A pane has these values wherever it has none of its own. */

    split_tree tree;
    pane *at[MAX_PANES]; /* A number that is not in use has NULL. */
    uint32_t count;
    uint32_t order[MAX_PANES]; /* These are the numbers in reading order. */
    uint32_t focus;            /* This pane gets the keys. */
    pane_metrics metrics;      /* These are as of the last lay-out. */
} pane_list;

/* Gives the list this layout. Panes that show a view that is wanted are kept, with new settings. On failure
 * the list stays as it was. */
bool pane_list_arrange(pane_list *list, const layout *wanted, choice_origin origin, error_text *error);
void pane_list_free(pane_list *list);

/* Describes the list as a layout. A complete one has every setting of each view, and otherwise only those
 * that the pane has made its own. */
void pane_list_describe(const pane_list *list, bool is_complete, layout *described);

/* Adds a pane beside or below another, with the same settings, and gives it the focus. It fails, with a
 * sentence for the user, if there is no room. */
bool pane_list_split(pane_list *list, uint32_t number, split_kind kind, size_t type, error_text *error);
/* It must not be the only pane. */
void pane_list_close(pane_list *list, uint32_t number);
void pane_list_swap(pane_list *list, uint32_t number, uint32_t other);

/* Moves the focus by this many places in reading order. */
void pane_list_move_focus(pane_list *list, int32_t places);

/* Changes a setting that all panes share. The text has to be valid. */
void pane_list_set_shared(pane_list *list, setting_id id, const char *text);

extent least_pane_size(const pane_metrics *metrics);

/* Returns whether every view has the room that it needs. */
bool pane_list_lay_out(pane_list *list, box area, const pane_metrics *metrics);
bool pane_has_room(pane *p, const pane_metrics *metrics);

/* Updates every pane. One that has no room is not shown. */
void pane_list_update(pane_list *list, const painter *p, bool is_visible);

/* Returns MAX_PANES if there is no pane at this point. */
uint32_t pane_list_find_at(const pane_list *list, int32_t x, int32_t y);

static inline pane *pane_list_nth(const pane_list *list, uint32_t place)
{
    return list->at[list->order[place]];
}

static inline view *pane_list_focused_view(const pane_list *list)
{
    return pane_view(list->at[list->focus]);
}

#endif
