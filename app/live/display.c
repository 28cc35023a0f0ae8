#include "display.h"

#include <SDL.h>

#include "clock.h"
#include "screen.h"

struct display {
    SDL_Window *window;
    SDL_Surface *own; /* drawn on instead of the window's, if that has other pixels than ours */
    double scale;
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

void display_close(display *d)
{
    if (d && d->window) {
        SDL_FreeSurface(d->own);
        SDL_DestroyWindow(d->window);
    }
    SDL_Quit();
    free(d);
}

static double pixels_per_point(const display *d)
{
    const SDL_Surface *surface = SDL_GetWindowSurface(d->window);
    int width;
    SDL_GetWindowSize(d->window, &width, NULL);
    return surface ? (double)surface->w / width : 1;
}

static display_result translate_key(const display *d, const SDL_KeyboardEvent *key, ui_event *event)
{
    const SDL_Keycode code = key->keysym.sym;
    if (key->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return code == SDLK_q && key->keysym.mod & KMOD_CTRL ? GOT_QUIT : GOT_NOTHING;
    if (code == SDLK_F11 && !key->repeat)
        SDL_SetWindowFullscreen(d->window, SDL_GetWindowFlags(d->window) & SDL_WINDOW_FULLSCREEN
                                               ? 0
                                               : SDL_WINDOW_FULLSCREEN_DESKTOP);
    const bool arrow = code == SDLK_UP || code == SDLK_DOWN;
    const bool plain = (code >= SDLK_a && code <= SDLK_z) || code == SDLK_SPACE || code == SDLK_RETURN ||
                       code == SDLK_ESCAPE;
    event->kind = EVENT_KEY;
    event->value = arrow ? (code == SDLK_UP ? KEY_UP : KEY_DOWN) : code == SDLK_KP_ENTER ? KEY_ENTER : code;
    return arrow || ((plain || code == SDLK_KP_ENTER) && !key->repeat) ? GOT_EVENT : GOT_NOTHING;
}

static display_result point(const display *d, int32_t x, int32_t y, ui_event *event)
{
    event->x = (int32_t)(x * pixels_per_point(d));
    event->y = (int32_t)(y * pixels_per_point(d));
    return GOT_EVENT;
}

display_result display_next(display *d, double seconds, ui_event *event)
{
    SDL_Event e;
    if (!(seconds > 0 ? SDL_WaitEventTimeout(&e, (int)ceil(1000 * fmin(seconds, 1))) : SDL_PollEvent(&e)))
        return GOT_NOTHING;
    *event = (ui_event){.seconds = seconds_now()};
    int x, y;
    switch (e.type) {
    case SDL_QUIT:
        return GOT_QUIT;
    case SDL_KEYDOWN:
        return translate_key(d, &e.key, event);
    case SDL_TEXTINPUT: /* no one key makes a question mark on every keyboard */
        event->kind = EVENT_KEY;
        event->value = '?';
        return strcmp(e.text.text, "?") == 0 ? GOT_EVENT : GOT_NOTHING;
    case SDL_MOUSEMOTION:
        return point(d, e.motion.x, e.motion.y, event);
    case SDL_MOUSEBUTTONDOWN:
        event->kind = EVENT_CLICK;
        return e.button.button == SDL_BUTTON_LEFT ? point(d, e.button.x, e.button.y, event) : GOT_NOTHING;
    case SDL_MOUSEWHEEL:
        event->kind = EVENT_WHEEL;
        event->value = e.wheel.y;
        SDL_GetMouseState(&x, &y);
        return point(d, x, y, event);
    case SDL_WINDOWEVENT:
        event->kind = EVENT_LEAVE;
        return e.window.event == SDL_WINDOWEVENT_LEAVE ? GOT_EVENT : GOT_REDRAW;
    default:
        return GOT_NOTHING;
    }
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
