/* The part of the window that holds the panes. It passes gestures on to the views, drags dividers, swaps
 * panes by their headers, and draws. */
#ifndef WF_COMMANDS_PANE_AREA_H
#define WF_COMMANDS_PANE_AREA_H

#include "panes/pane_list.h"

/* One is at rest if all but its first field are zero. */
typedef struct {
    pane_list *panes;
    enum { GRIP_NOTHING, GRIP_VIEW, GRIP_HEADER, GRIP_DIVIDER } grip;
    uint32_t gripped_pane;
    int32_t gripped_divider;
    uint32_t swap_target; /* A header is being dragged over this pane, which may be its own. */
} pane_area;

void pane_area_lay_out(pane_area *area, const painter *p, box b);

/* Returns whether the user has finished changing the layout. */
bool pane_area_handle(pane_area *area, const gesture *g, const painter *p);

/* Tells the view at this point of the pointer, and every view of the cursor. The point is -1 for none. */
pointer_shape pane_area_hover(pane_area *area, const painter *p, int32_t x, int32_t y);

/* Unless `is_whole`, it draws only the views that have changed. The notice may be NULL. */
void draw_pane_area(pane_area *area, const painter *p, bool is_whole, const notice *n);

#endif
