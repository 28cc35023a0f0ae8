/* Buttons, including those that open a menu, and their tooltips. */
#ifndef WF_UI_BUTTONS_H
#define WF_UI_BUTTONS_H

#include "events.h"
#include "painter.h"

typedef enum {
    ICON_NONE,
    ICON_DOT,
    ICON_PAUSE,
    ICON_PLAY,
    ICON_STOP,
    ICON_MORE,
    ICON_HELP,
    ICON_ADD,
    ICON_CLOSE
} button_icon;

/* These are in points. */
enum { BUTTON_HEIGHT = 28, BUTTON_GAP = 5 };

typedef struct {
    box area;
    ui_command command;
    button_icon icon;
    colour dot_colour;
    label name; /* It goes before the text, small and dim. It may be empty. */
    label text;
    label tip;
    int32_t key; /* The tooltip shows it, unless it is zero. */
    bool opens_menu;
    bool is_flat;   /* It has a plate only while the pointer is on it. */
    bool is_strong; /* Its text is bold. */
    bool is_dim;
    colour highlight; /* Its plate is tinted with this, unless it is zero. */
} button;

enum { MAX_BUTTONS = 320 };

typedef struct {
    uint32_t count;
    button at[MAX_BUTTONS];
} button_list;

/* Returns the width that shows all of a button. */
int32_t button_width(const painter *p, const button *b);

/* These two cut the button's place and a gap from one side of a row. A button with an `area.w` keeps that
 * width. */
void buttons_add_left(button_list *list, const painter *p, box *row, button b);
void buttons_add_right(button_list *list, const painter *p, box *row, button b);

/* These two return NULL if there is none. */
const button *buttons_find_at(const button_list *list, int32_t x, int32_t y);
const button *buttons_find(const button_list *list, ui_command command);

void draw_button(const painter *p, const button *b, bool is_hovered, bool is_open);

/* It goes below `about`, or above it if there is no room. A key of zero is not shown. */
void draw_tooltip(const painter *p, box about, const char *tip, int32_t key);

#endif
