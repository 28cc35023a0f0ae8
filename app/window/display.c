#include "display.h"

#include <SDL.h>

#include "clock.h"
#include "layout.h"

struct display {
    SDL_Window *window;
    SDL_Surface *own; /* drawn on instead of the window's, if that has other pixels than ours */
    double scale;
    bool full;
    int32_t x, y; /* the pointer and the modifiers as of the last event; SDL knows only how they are now */
    SDL_Keymod held;
    char *dropped;
};

/* X11 has no high-DPI windows: there the desktop's text size is all that there is to go by. */
static double desktop_scale(void)
{
    float dpi = 0;
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 || SDL_GetDisplayDPI(0, NULL, &dpi, NULL) ||
        dpi < 115)
        return 1;
    return fmin(round((double)dpi / 24) / 4, 4);
}

static bool start_video(problem *p)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* SDL would carry on unseen, unless the user has asked for that. */
    const bool chosen = SDL_getenv("SDL_VIDEODRIVER") != NULL;
    const bool reachable = chosen || SDL_getenv("DISPLAY") || SDL_getenv("WAYLAND_DISPLAY");
    if (!reachable || SDL_Init(SDL_INIT_VIDEO) ||
        (!chosen && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0))
        return FAILED(
            p, "there is no display to open a window on; run it on a desktop, or use `wavefall render`");
    /* We draw every pixel ourselves, and shared memory is the shortest way to the screen. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ||
        strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

display *display_open(extent size, double scale, problem *p)
{
    display *d = calloc(1, sizeof *d);
    if (!(d || NO_MEMORY(p)) || !start_video(p)) {
        display_close(d);
        return NULL;
    }
    d->scale = scale > 0 ? scale : desktop_scale();
    if (!size.width) {
        SDL_Rect desktop = {0};
        SDL_GetDisplayUsableBounds(0, &desktop);
        const double grown = fmax(fmin(d->scale, fmin(desktop.w / 1280.0, desktop.h / 720.0)), 1);
        size = (extent){(uint32_t)(1280 * grown), (uint32_t)(720 * grown)};
    }
    d->window = SDL_CreateWindow("Wavefall", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)size.width,
                                 (int)size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!d->window) {
        describe(p, "cannot open a window: %s; try a smaller --size", SDL_GetError());
        display_close(d);
        return NULL;
    }
    SDL_SetWindowMinimumSize(d->window, SCREEN_MIN_WIDTH, SCREEN_MIN_HEIGHT);
    return d;
}

/* The window goes with the process. SDL wakes it through a second connection to the X server, and if a wake
 * is still on its way when the window is destroyed, Xlib exits with status 1. */
void display_close(display *d)
{
    if (d && d->window) {
        SDL_free(d->dropped);
        SDL_FreeSurface(d->own);
        SDL_HideWindow(d->window);
    }
    free(d);
}

static double pixels_per_point(const display *d)
{
    const SDL_Surface *surface = SDL_GetWindowSurface(d->window);
    int width;
    SDL_GetWindowSize(d->window, &width, NULL);
    return surface ? (double)surface->w / width : 1;
}

static int32_t modifiers(SDL_Keymod held)
{
    return (held & KMOD_CTRL ? WITH_CTRL : 0) | (held & KMOD_SHIFT ? WITH_SHIFT : 0);
}

/* Signs and digits come as text, since no one key makes them on every keyboard. With Ctrl there is no text.
 */
static display_result translate_key(const SDL_KeyboardEvent *key, ui_event *event)
{
    static const struct {
        SDL_Keycode code;
        int32_t key;
        bool repeats;
    } named[] = {
        {SDLK_UP, KEY_UP, true},          {SDLK_DOWN, KEY_DOWN, true},
        {SDLK_LEFT, KEY_LEFT, true},      {SDLK_RIGHT, KEY_RIGHT, true},
        {SDLK_HOME, KEY_HOME, false},     {SDLK_END, KEY_END, false},
        {SDLK_F10, KEY_MENU, false},      {SDLK_F11, KEY_FULL_SCREEN, false},
        {SDLK_RETURN, KEY_ENTER, false},  {SDLK_KP_ENTER, KEY_ENTER, false},
        {SDLK_ESCAPE, KEY_ESCAPE, false}, {SDLK_SPACE, ' ', false},
    };
    const SDL_Keycode code = key->keysym.sym == SDLK_KP_PLUS    ? '+'
                             : key->keysym.sym == SDLK_KP_MINUS ? '-'
                                                                : key->keysym.sym;
    const int32_t held = modifiers(key->keysym.mod);
    const bool letter = code >= 'a' && code <= 'z';
    event->kind = EVENT_KEY;
    if (letter ? !key->repeat : held & WITH_CTRL && code > ' ' && code < 0x7f)
        event->key = code | held;
    for (size_t i = 0; i < COUNT(named); i++)
        if (code == named[i].code && (named[i].repeats || !key->repeat))
            event->key = named[i].key;
    return event->key && !(key->keysym.mod & (KMOD_ALT | KMOD_GUI)) ? GOT_EVENT : GOT_NOTHING;
}

static display_result point(display *d, int32_t x, int32_t y, ui_event *event)
{
    d->x = x;
    d->y = y;
    event->x = (int32_t)(x * pixels_per_point(d));
    event->y = (int32_t)(y * pixels_per_point(d));
    event->key = modifiers(d->held);
    return GOT_EVENT;
}

display_result display_next(display *d, double seconds, ui_event *event)
{
    SDL_Event e;
    if (!(seconds > 0 ? SDL_WaitEventTimeout(&e, (int)ceil(1000 * fmin(seconds, 1))) : SDL_PollEvent(&e)))
        return GOT_NOTHING;
    *event = (ui_event){.seconds = seconds_now()};
    switch (e.type) {
    case SDL_QUIT:
        return GOT_QUIT;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        d->held = e.key.keysym.mod;
        return e.type == SDL_KEYDOWN ? translate_key(&e.key, event) : GOT_NOTHING;
    case SDL_TEXTINPUT:
        event->kind = EVENT_KEY;
        event->key = (uint8_t)*e.text.text;
        return event->key > ' ' && event->key < 'A' && !(d->held & KMOD_CTRL) ? GOT_EVENT : GOT_NOTHING;
    case SDL_MOUSEMOTION:
        return point(d, e.motion.x, e.motion.y, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        event->kind = e.type == SDL_MOUSEBUTTONUP ? EVENT_RELEASE : EVENT_PRESS;
        event->clicks = e.button.clicks;
        return e.button.button == SDL_BUTTON_LEFT ? point(d, e.button.x, e.button.y, event) : GOT_NOTHING;
    case SDL_MOUSEWHEEL:
        event->kind = EVENT_WHEEL;
        event->up = (double)e.wheel.preciseY;
        event->right = (double)e.wheel.preciseX;
        return point(d, d->x, d->y, event);
    case SDL_DROPFILE:
        SDL_free(d->dropped);
        d->dropped = e.drop.file;
        return GOT_DROP;
    case SDL_WINDOWEVENT:
        event->kind = EVENT_LEAVE;
        if (e.window.event == SDL_WINDOWEVENT_RESIZED && !d->full &&
            !(SDL_GetWindowFlags(d->window) & SDL_WINDOW_MAXIMIZED))
            return GOT_RESIZE;
        return e.window.event == SDL_WINDOWEVENT_LEAVE ? GOT_EVENT : GOT_REDRAW;
    default:
        return GOT_NOTHING;
    }
}

const char *display_dropped(const display *d)
{
    return d->dropped;
}

extent display_size(const display *d)
{
    int width, height;
    SDL_GetWindowSize(d->window, &width, &height);
    return (extent){(uint32_t)width, (uint32_t)height};
}

void display_fill_screen(display *d, bool full)
{
    if (full != d->full)
        SDL_SetWindowFullscreen(d->window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    d->full = full;
}

void display_wake(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

bool display_attach(display *d, painter *paint, bool *changed, problem *p)
{
    SDL_Surface *surface = SDL_GetWindowSurface(d->window);
    /* Without a window manager nothing enforces the least size, and then the window shows a part. */
    const int32_t width = surface ? MAX(surface->w, SCREEN_MIN_WIDTH) : 0,
                  height = surface ? MAX(surface->h, SCREEN_MIN_HEIGHT) : 0;
    const bool direct = surface && surface->format->format == SDL_PIXELFORMAT_RGB888 && width == surface->w &&
                        height == surface->h;
    if (d->own && (direct || d->own->w != width || d->own->h != height)) {
        SDL_FreeSurface(d->own);
        d->own = NULL;
    }
    if (surface && !direct)
        surface = d->own =
            d->own ? d->own : SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    if (!surface)
        return FAILED(p, "cannot draw in the window: %s; try a smaller one", SDL_GetError());

    const double room = fmin((double)width / SCREEN_MIN_WIDTH, (double)height / SCREEN_MIN_HEIGHT);
    const float scale = (float)fmin(d->scale * pixels_per_point(d), floor(4 * room) / 4);
    const canvas c = {surface->pixels, (size_t)surface->pitch / sizeof(colour), {0, 0, width, height}};
    *changed |= c.pixels != paint->canvas.pixels || width != paint->canvas.clip.w ||
                height != paint->canvas.clip.h || scale != paint->scale;
    paint->canvas = c;
    return scale == paint->scale || painter_set_scale(paint, scale) || NO_MEMORY(p);
}

void display_show(display *d, box changed)
{
    SDL_Surface *surface = SDL_GetWindowSurface(d->window);
    if (d->own)
        SDL_BlitSurface(d->own, NULL, surface, NULL);
    SDL_UpdateWindowSurfaceRects(d->window, &(SDL_Rect){changed.x, changed.y, changed.w, changed.h}, 1);
}

bool display_is_visible(const display *d)
{
    return !(SDL_GetWindowFlags(d->window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED));
}

double display_frame_seconds(const display *d)
{
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(d->window), &mode);
    /* A whole number of the display's frames, about a sixtieth of a second, so that scrolling is even. */
    return mode.refresh_rate >= 50 ? floor(mode.refresh_rate / 50.0) / mode.refresh_rate : 1 / 60.0;
}
