#include "desktop.h"

#include "file.h"
#include "x11.h"

#define PLAIN_DPI 96.0
#define LARGEST_SCALE 4.0

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };
/* Wayland tells neither the size of a title bar nor that of a panel, so this many points are kept for both.
 */
enum { WAYLAND_RESERVED_HEIGHT = 96, WAYLAND_RESERVED_WIDTH = 16 };

static bool is_driver(const char *name)
{
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

/* Starts a video driver if the environment variable that names its display is set. */
static bool try_driver(const char *name, const char *variable)
{
    if (!SDL_getenv(variable))
        return false;
    return SDL_VideoInit(name) == 0;
}

/* SDL 2 would prefer Xwayland, whose windows a compositor enlarges and so blurs. Left to itself, it would
 * also carry on unseen where there is no display. */
static bool start_video(void)
{
    if (SDL_getenv("SDL_VIDEODRIVER"))
        return SDL_VideoInit(NULL) == 0;
    if (try_driver("wayland", "WAYLAND_DISPLAY"))
        return true;
    return try_driver("x11", "DISPLAY");
}

static bool has_gpu_device(void)
{
    return file_pattern_matches("/dev/dri/renderD*") || file_name_is_taken("/dev/nvidiactl") ||
           file_name_is_taken("/dev/dxg");
}

/* Without Xft.dpi, the screen's own density is all that there is to go by. */
static double x11_scale(double text_dpi)
{
    if (text_dpi <= 0) {
        float screen_dpi = 0;
        const int result = SDL_GetDisplayDPI(0, NULL, &screen_dpi, NULL);
        if (result == 0 && screen_dpi >= 115)
            text_dpi = 24 * round((double)screen_dpi / 24);
    }
    return CLAMP(text_dpi / PLAIN_DPI, 1, LARGEST_SCALE);
}

bool desktop_connect(desktop *found, error_text *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0"); /* sdl2-compat would otherwise blur the window. */
    if (!start_video())
        return FAILED(
            error, "there is no display to open a window on; run it on a desktop, or use `wavefall render`");
    *found = (desktop){.is_x11 = is_driver("x11"),
                       .is_wayland = is_driver("wayland"),
                       .is_unseen = is_driver("offscreen") || is_driver("dummy"),
                       .may_have_gpu = has_gpu_device(),
                       .scale = 1};
    if (found->is_x11) {
        const x11_desktop server = x11_describe_desktop();
        found->scale = x11_scale(server.text_dpi);
        found->may_have_gpu &= server.has_gpu;
    }
    return true;
}

/* Returns the room for the window's contents, in the window system's units. `window` is NULL before there is
 * one. */
static SDL_Point room_on_screen(const desktop *on, SDL_Window *window)
{
    SDL_Rect usable;
    const int screen = window ? SDL_GetWindowDisplayIndex(window) : 0;
    const bool has_bounds = SDL_GetDisplayUsableBounds(screen, &usable) == 0;
    if (on->is_unseen || !has_bounds)
        return (SDL_Point){.x = MAX_SIDE, .y = MAX_SIDE};
    if (on->is_wayland)
        return (SDL_Point){.x = usable.w - WAYLAND_RESERVED_WIDTH, .y = usable.h - WAYLAND_RESERVED_HEIGHT};
    int top = 0, left = 0, bottom = 0, right = 0;
    if (window)
        SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right);
    return (SDL_Point){.x = usable.w - left - right, .y = usable.h - top - bottom};
}

static SDL_Window *create_window(const desktop *on, extent size, uint32_t flags)
{
    SDL_Point room = room_on_screen(on, NULL);
    const int width = MIN((int)size.width, room.x), height = MIN((int)size.height, room.y);
    SDL_Window *window = SDL_CreateWindow("Wavefall", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                          height, flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window)
        return NULL;
    /* Only now are its screen and its borders known. */
    room = room_on_screen(on, window);
    SDL_SetWindowMinimumSize(window, MIN(SCREEN_MIN_WIDTH, room.x), MIN(SCREEN_MIN_HEIGHT, room.y));
    if (width > room.x || height > room.y)
        SDL_SetWindowSize(window, MIN(width, room.x), MIN(height, room.y));
    return window;
}

/* SDL's own variable SDL_RENDER_DRIVER overrides the choice: "software" rules the GPU out, and any other name
 * takes that renderer even if it is emulated. */
static presenter *open_accelerated(const desktop *on, extent size)
{
    const char *chosen = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    const bool is_wanted = chosen ? SDL_strcasecmp(chosen, "software") != 0 : on->may_have_gpu;
    if (!is_wanted)
        return NULL;
    SDL_Window *window = create_window(on, size, SDL_WINDOW_OPENGL);
    if (!window)
        return NULL;
    presenter *accelerated = present_by_renderer(window, chosen != NULL);
    if (!accelerated)
        SDL_DestroyWindow(window);
    return accelerated;
}

presenter *desktop_open_window(const desktop *on, extent size, error_text *error)
{
    if (size.width == 0)
        size = (extent){.width = (uint32_t)(USUAL_WIDTH * on->scale),
                        .height = (uint32_t)(USUAL_HEIGHT * on->scale)};
    presenter *opened = open_accelerated(on, size);
    if (opened)
        return opened;
    SDL_Window *window = create_window(on, size, 0);
    if (window && on->is_wayland)
        opened = present_by_wayland_memory(window);
    else if (window)
        opened = present_by_surface(window, on->is_x11);
    if (!opened)
        error_set(error, "cannot open a window: %s; try a smaller --size", SDL_GetError());
    return opened;
}
