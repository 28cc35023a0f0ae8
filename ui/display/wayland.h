/* Finds out what SDL 2 does not tell about a window on Wayland. */
#ifndef WF_UI_WAYLAND_H
#define WF_UI_WAYLAND_H

#include <SDL.h>
#include <stdbool.h>

/* Every function accepts a zeroed window, which is what any other window system gives. */
typedef struct {
    SDL_Window *handle;
    struct wl_display *display;
    struct wl_surface *surface;
    struct wl_callback *refresh_request;
    double requested_s;
    uint64_t refreshes_requested;
} wayland_window;

wayland_window wayland_window_of(SDL_Window *window);

/* Asks the compositor to say when it wants the next refresh. Call this before each refresh is presented. The
 * window must stay in place until wayland_window_close. */
void wayland_request_frame(wayland_window *window);

/* A compositor never says that a window is hidden. It only stops asking for refreshes. */
bool wayland_is_hidden(const wayland_window *window);

bool wayland_is_disconnected(const wayland_window *window);

void wayland_window_close(wayland_window *window);

#endif
