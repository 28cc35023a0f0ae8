/* A presenter is one way to put a canvas on the screen. Only the main thread may use it. */
#ifndef WF_UI_PRESENTER_H
#define WF_UI_PRESENTER_H

#include <SDL.h>

#include "scrolling.h"

typedef struct presenter presenter;

struct presenter {
    SDL_Window *window;
    bool can_move; /* It can scroll, by carrying out the move in a canvas's history itself. */

    /* Returns the window's size in physical pixels. */
    SDL_Point (*pixel_size)(presenter *self);
    /* Returns the screen's own memory as a canvas, or one without pixels if that cannot be drawn on. It is
     * optional. */
    canvas (*direct_canvas)(presenter *self);
    /* Sends what has changed. A canvas that is larger than the window loses its right and bottom. */
    bool (*show)(presenter *self, const canvas *c);
    /* Stores what it last showed in a canvas of the same size. It is optional. */
    bool (*read_back)(presenter *self, const canvas *copy);
    void (*close)(presenter *self);
};

static inline SDL_Rect rect_of(box b)
{
    return (SDL_Rect){.x = b.x, .y = b.y, .w = b.w, .h = b.h};
}

/* SDL's pitch is the number of bytes from one row to the next. */
static inline int pitch_of(const canvas *c)
{
    return (int)(c->stride * sizeof(colour));
}

/* Each of the following functions returns NULL if it cannot work with this window. */

/* Scrolls on the GPU. It also returns NULL for an OpenGL that runs on the CPU, unless `even_if_emulated`. */
presenter *present_by_renderer(SDL_Window *window, bool even_if_emulated);

/* Hands memory to a Wayland compositor. SDL's own surface there has too few pixels, and goes through OpenGL.
 */
presenter *present_by_wayland_memory(SDL_Window *window);

/* Draws on SDL's window surface, which on X11 is memory shared with the server. That server does the
 * scrolling. */
presenter *present_by_surface(SDL_Window *window, bool is_x11);

#endif
