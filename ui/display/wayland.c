#include "wayland.h"

#include <SDL_syswm.h>
#include <wayland-client.h>

#include "clock.h"

#define HIDDEN_AFTER_S 0.5

enum { REFRESHES_UNTIL_SCALE_IS_KNOWN = 1 };

wayland_window wayland_window_of(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version)
    const bool has_info = SDL_GetWindowWMInfo(window, &info);
    if (!has_info || info.subsystem != SDL_SYSWM_WAYLAND)
        return (wayland_window){0};
    return (wayland_window){
        .handle = window, .display = info.info.wl.display, .surface = info.info.wl.surface};
}

static void on_refresh_due(void *window, struct wl_callback *request, uint32_t milliseconds)
{
    (void)request, (void)milliseconds;
    wayland_window_close(window);
}

/* libdecor 0.1 reports the changed part of its title bar one drawing late. So when it draws the bar larger
 * for the screen's scale, Weston shows only a part of it. A change of title makes it draw once more. */
static void redraw_title_bar(SDL_Window *window)
{
    char *title = SDL_strdup(SDL_GetWindowTitle(window));
    SDL_SetWindowTitle(window, "");
    SDL_SetWindowTitle(window, title);
    SDL_free(title);
}

void wayland_request_frame(wayland_window *window)
{
    static const struct wl_callback_listener listener = {.done = on_refresh_due};
    if (!window->surface || window->refresh_request)
        return;
    if (window->refreshes_requested == REFRESHES_UNTIL_SCALE_IS_KNOWN)
        redraw_title_bar(window->handle);
    window->refreshes_requested++;
    window->refresh_request = wl_surface_frame(window->surface);
    window->requested_s = seconds_now();
    wl_callback_add_listener(window->refresh_request, &listener, window);
}

bool wayland_is_hidden(const wayland_window *window)
{
    return window->refresh_request && seconds_now() - window->requested_s > HIDDEN_AFTER_S;
}

bool wayland_is_disconnected(const wayland_window *window)
{
    return window->display && wl_display_get_error(window->display) != 0;
}

void wayland_window_close(wayland_window *window)
{
    if (window->refresh_request)
        wl_callback_destroy(window->refresh_request);
    window->refresh_request = NULL;
}
