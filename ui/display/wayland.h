/* What SDL 2 does not tell about a window on Wayland. */
#ifndef WF_UI_WAYLAND_H
#define WF_UI_WAYLAND_H

#include <SDL.h>
#include <stdbool.h>

/* Every function accepts one that is all zeros, as it is on any other window system. */
typedef struct {
    SDL_Window *handle;
    struct wl_display *display;
    struct wl_surface *surface;
    struct wl_callback *frame_request;
    double requested_s;
    uint64_t frames_requested;
} wayland_window;

wayland_window wayland_window_of(SDL_Window *window);

/* Call this before each frame is presented. The window must stay in place until wayland_window_close. */
void wayland_request_frame(wayland_window *window);

/* A compositor never says that a window is hidden. It only stops asking for frames. */
bool wayland_is_hidden(const wayland_window *window);

bool wayland_is_disconnected(const wayland_window *window);

void wayland_window_close(wayland_window *window);

#endif
