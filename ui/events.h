/* What the user does in the window, and the commands that controls give in return. */
#ifndef WF_UI_EVENTS_H
#define WF_UI_EVENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "units.h"

/* A key is a lower-case ASCII character or one of these, together with the modifiers that count. */
enum {
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 0x1b,
    KEY_DELETE = 0x7f,
    KEY_UP = 0x100,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_HOME,
    KEY_END,
    KEY_MENU,
    KEY_FULL_SCREEN,
    WITH_CTRL = 0x1000,
    WITH_SHIFT = 0x2000,
};

typedef enum {
    EVENT_MOVE,
    EVENT_LEAVE,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_WHEEL,
    EVENT_KEY,
    EVENT_COMPOSE, /* An input method shows text that is not final yet. */
} ui_event_kind;

typedef struct {
    ui_event_kind kind;
    int32_t x, y;
    int32_t key;       /* It is zero for text that is no shortcut. */
    int32_t modifiers; /* These are all that are held, whether they count for the key or not. */
    const char *text;  /* This was typed, pasted or composed. It may be NULL. */
    uint32_t clicks;
    double up, right; /* The wheel has turned this many steps. */
    double seconds;
} ui_event;

typedef enum {
    POINTER_ARROW,
    POINTER_SIDEWAYS,
    POINTER_UP_AND_DOWN,
    POINTER_MOVE,
    POINTER_SHAPES
} pointer_shape;

/* What a button or a menu's choice asks for. Only the code that made the control knows what the numbers mean,
 * except that action zero is nothing. */
typedef struct {
    uint32_t action, pane;
    size_t subject;
    uint64_t item;
} ui_command;

bool is_same_command(ui_command a, ui_command b);

/* Gives a name such as "Ctrl+S". */
label key_name(int32_t key);

#endif
