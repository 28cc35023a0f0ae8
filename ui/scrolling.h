/* Draws a picture that moves sideways without painting all of it for every refresh.
 *
 * A view only says how to paint its picture. On a canvas that is shown once, all of it is painted. A window's
 * canvas remembers the last refresh, so the picture is moved instead, and only the columns that have changed
 * and the places that were drawn over are painted.
 *
 * A GPU or an X server moves the pixels that it already has. The canvas is then out of date within the
 * picture, except in the tiles that have changed, each of which is painted before anything is drawn on it. */
#ifndef WF_UI_SCROLLING_H
#define WF_UI_SCROLLING_H

#include "array.h"
#include "damage.h"

typedef struct {
    box area;
    int64_t right;          /* This is the column after the last one in view. */
    uint64_t version;       /* It differs whenever every column may have changed. */
    uint64_t stamp;         /* It grows with each change to some columns. */
    const uint64_t *stamps; /* Each slot has the stamp of its last change. */

    /* Paints as much of the picture as lies within the canvas's clip. It can be called until the canvas has
     * been shown, so its argument is kept here by value. */
    void (*paint)(const void *argument, const canvas *c, box area);
    unsigned char argument[32];
} scrolling_picture;

/* The pixels of `from` go to the same height and `to_x`. */
typedef struct {
    box from;
    int32_t to_x;
} pixel_move;

enum { MAX_SCROLLING_PICTURES = 16 };

typedef struct {
    scrolling_picture picture;
    bool is_fresh; /* It has been drawn since the canvas was last shown. */
} shown_picture;

/* What a window's canvas remembers from one refresh to the next. A zeroed one has no canvas. */
struct canvas_history {
    bool screen_can_move;

    /* To show the canvas, a screen makes these moves, takes what has changed, and calls canvas_history_shown.
     */
    uint32_t move_count;
    pixel_move moves[MAX_SCROLLING_PICTURES];
    damage changed;

    uint32_t picture_count;
    shown_picture pictures[MAX_SCROLLING_PICTURES];
    damage overdrawn; /* These parts of the pictures have been drawn over. */
};

/* Starts again, for a new canvas. It returns false without memory. */
bool canvas_history_resize(canvas_history *history, int32_t width, int32_t height);
void canvas_history_shown(canvas_history *history);
void canvas_history_free(canvas_history *history);

/* The drawing functions call this for a box that they are about to draw on. */
void canvas_history_touch(const canvas *c, box b);

/* Forgets the pictures, before everything is drawn anew in other places. */
void canvas_history_forget_pictures(canvas_history *history);

/* The picture lies within the clip, and at least a tile away from any other. */
void draw_scrolling(const canvas *c, const scrolling_picture *picture);

#endif
