/* What happens to the window, and what it asks for in return. */
#ifndef WF_UI_EVENTS_H
#define WF_UI_EVENTS_H

#include <stdint.h>

/* A key is lower-case ASCII or one of these, with the modifiers that count. */
enum {
    KEY_ENTER = '\r',
    KEY_ESCAPE = 0x1b,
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

typedef struct {
    enum { EVENT_MOVE, EVENT_LEAVE, EVENT_PRESS, EVENT_RELEASE, EVENT_WHEEL, EVENT_KEY } kind;
    int32_t x, y;
    int32_t key; /* for the pointer, only the modifiers */
    uint32_t clicks;
    double up, right; /* steps of the wheel */
    double seconds;
} ui_event;

/* Shares of the plot's width from its left, and of a lane's height from its bottom. */
typedef struct {
    double x, y;
} spot;

typedef enum {
    ACT_NONE,
    ACT_CHOOSE, /* a `choice` of a `menu` */
    ACT_HELP,
    ACT_PAUSE,
    ACT_RECORD,
    ACT_RESET_METERS,
    ACT_FIT_RANGE,
    ACT_VIEW, /* number `choice` */
    ACT_FREEZE_TRACE,
    ACT_SAVE_TRACE,
    ACT_CLEAR_TRACES,
    ACT_CALIBRATE, /* to a calibrator of `choice` dB; zero forgets */
    ACT_SAVE_AUDIO,
    ACT_SAVE_PICTURE,
    ACT_FULL_SCREEN,
    ACT_QUIT,

    ACT_ZOOM, /* in, `by` that many doublings, around `at` */
    ACT_PAN,  /* the view moves `by` that much */
    ACT_JUMP, /* to centre on the time `at.x` */
    ACT_ZOOM_TO_SELECTION,
    ACT_SHOW_ALL,
    ACT_SHOW_END,
    ACT_RESET,

    ACT_POINT,  /* the playhead goes `at` there */
    ACT_SELECT, /* from `at`, `by` that much */
    ACT_PLAY,
    ACT_PLAY_SLOWLY,
    ACT_ESCAPE,
} action;

typedef struct {
    action action;
    uint32_t menu, choice;
    spot at, by; /* a NaN `at.x` leaves it to the view */
} ui_request;

#endif
