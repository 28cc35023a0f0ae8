/* Lays the window out, sends the pointer's gestures where they belong, and draws what has changed. */
#ifndef WF_COMMANDS_SCREEN_H
#define WF_COMMANDS_SCREEN_H

#include "controls.h"
#include "key_list.h"
#include "overview_strip.h"
#include "pane_area.h"
#include "toolbar.h"

typedef struct {
    painter painter;
    controls controls;
    pane_area panes;
    overview_strip overview;
    box meters_area, status_area;

    /* This is what it shows. The setters note what has to be drawn again. */
    toolbar_state toolbar;
    status_field status[STATUS_FIELDS];
    notice notice;
    key_list keys; /* It has no rows unless it is on show. */
    bool has_new_status, has_new_overview;

    int32_t pointer_x, pointer_y; /* These are -1 while the pointer is outside the window. */
    gesture_tracker tracker;
    bool is_on_overview; /* The button went down on the overview. */
    ui_command drawn_hovered;
    bool was_covered; /* Something lay over the views when they were last drawn. */
} screen;

/* The screen has to be zeroed. */
void screen_init(screen *s, pane_list *panes);

void screen_set_toolbar(screen *s, const toolbar_state *state);
void screen_set_status(screen *s, const status_field fields[STATUS_FIELDS]);
void screen_set_notice(screen *s, const notice *n);

/* Lays everything out if that is due, and updates the views. Returns the shape that the pointer should have.
 */
pointer_shape screen_update(screen *s, const input_report *in, bool is_visible);

typedef struct {
    controls_result controls;
    bool has_changed_layout;
} screen_result;

/* A key that no menu takes is left to the caller. */
screen_result screen_handle(screen *s, const ui_event *event);

/* Ends any drag, since what it holds may be about to go. */
void screen_let_go(screen *s);

void screen_draw(screen *s, double now);
/* These make what --snapshot asks for, without the pointer, a menu or a notice. The second draws it on a
 * canvas of the size that the first gives, and returns the part that it takes. */
extent screen_snapshot_size(const screen *s);
box screen_draw_snapshot(screen *s, const canvas *target);

#endif
