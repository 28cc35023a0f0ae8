#include "x11.h"

#include <SDL_syswm.h>
#include <X11/Xlib.h>

static struct {
    void (*function)(void *context);
    void *context;
} disconnect_handler;

static bool has_extension(Display *server, const char *name)
{
    int opcode, first_event, first_error;
    return XQueryExtension(server, name, &opcode, &first_event, &first_error);
}

x11_desktop x11_describe_desktop(void)
{
    Display *server = XOpenDisplay(NULL);
    if (!server)
        return (x11_desktop){0};
    const char *dpi = XGetDefault(server, "Xft", "dpi");
    const x11_desktop desktop = {
        .text_dpi = dpi ? strtod(dpi, NULL) : 0,
        .has_gpu = has_extension(server, "DRI3") || has_extension(server, "NV-GLX"),
    };
    XCloseDisplay(server);
    return desktop;
}

/* A request fails when, for example, the window has shrunk since the last refresh. */
static int ignore_error(Display *server, XErrorEvent *error)
{
    (void)server, (void)error;
    return 0;
}

static int handle_disconnect(Display *server)
{
    (void)server;
    disconnect_handler.function(disconnect_handler.context);
    return 0;
}

void x11_handle_errors(void (*on_disconnect)(void *context), void *context)
{
    disconnect_handler.function = on_disconnect;
    disconnect_handler.context = context;
    XSetErrorHandler(ignore_error);
    XSetIOErrorHandler(handle_disconnect);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}

void x11_move_pixels(SDL_Window *window, pixel_move move)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version)
    if (!SDL_GetWindowWMInfo(window, &info))
        return;
    Display *server = info.info.x11.display;
    const Window drawable = info.info.x11.window;
    GC context = XCreateGC(server, drawable, 0, NULL);
    XCopyArea(server, drawable, drawable, context, move.from.x, move.from.y, (unsigned)move.from.w,
              (unsigned)move.from.h, move.to_x, move.from.y);
    XFreeGC(server, context);
}

x11_report x11_read_event(const SDL_Event *event)
{
    if (event->type != SDL_SYSWMEVENT || event->syswm.msg->subsystem != SDL_SYSWM_X11)
        return X11_NOTHING;
    switch (event->syswm.msg->msg.x11.event.type) {
    case GraphicsExpose:
        return X11_PIXELS_MISSING;
    case DestroyNotify:
        return X11_WINDOW_DESTROYED;
    default:
        return X11_NOTHING;
    }
}
