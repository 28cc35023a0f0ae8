#include "display.h"

#include <SDL_syswm.h>

#include "clock.h"
#include "desktop.h"
#include "keyboard.h"
#include "pages.h"
#include "path.h"
#include "wayland.h"
#include "x11.h"

struct display {
    display_spec spec;
    desktop desktop;
    presenter *presenter;
    SDL_Window *window;
    wayland_window wayland;
    bool is_disconnected, is_full_screen;

    canvas canvas;
    canvas_history history;
    colour *own_pixels; /* The canvas has these unless it is the screen's own memory. */
    double pixels_per_point;

    keyboard keyboard;
    SDL_Point pointer; /* It is as of the last event. SDL itself knows only where it is now. */
    char *dropped;
    char *text; /* The last event has this. */
    SDL_Cursor *pointers[POINTER_SHAPES];
    pointer_shape pointer_shape;
};

static void on_x11_disconnect(void *context)
{
    display *d = context;
    d->is_disconnected = true;
    d->spec.on_disconnect(d->spec.context);
}

display *display_open(const display_spec *spec, error_text *error)
{
    display *d = calloc(1, sizeof *d);
    if (!d) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    d->spec = *spec;
    if (desktop_connect(&d->desktop, error)) {
        if (spec->scale > 0)
            d->desktop.scale = spec->scale;
        d->presenter = desktop_open_window(&d->desktop, spec->size, error);
    }
    if (!d->presenter) {
        free(d);
        return NULL;
    }
    d->window = d->presenter->window;
    if (spec->title && *spec->title)
        SDL_SetWindowTitle(d->window, path_of("%s – Wavefall", spec->title).text);
    d->wayland = wayland_window_of(d->window);
    d->history.screen_can_move = d->presenter->can_move;
    if (d->desktop.is_x11)
        x11_handle_errors(on_x11_disconnect, d);
    return d;
}

/* The window itself goes with the process. Destroying it would wait for a server that may no longer answer.
 */
void display_close(display *d)
{
    if (!d)
        return;
    wayland_window_close(&d->wayland);
    if (d->is_disconnected) /* Closing it would use the display. */
        free(d->presenter);
    else
        d->presenter->close(d->presenter);
    canvas_history_free(&d->history);
    SDL_free(d->dropped);
    SDL_free(d->text);
    free(d->own_pixels);
    free(d);
}

void display_wait(double seconds)
{
    SDL_WaitEventTimeout(NULL, (int)ceil(1000 * fmax(seconds, 0)));
}

static display_result point(display *d, SDL_Point at, ui_event *event)
{
    d->pointer = at;
    event->x = (int32_t)(at.x * d->pixels_per_point);
    event->y = (int32_t)(at.y * d->pixels_per_point);
    event->modifiers = keyboard_modifiers(&d->keyboard);
    return GOT_EVENT;
}

static display_result translate_button(display *d, const SDL_MouseButtonEvent *button, ui_event *event)
{
    if (button->button != SDL_BUTTON_LEFT)
        return GOT_IGNORED;
    event->kind = button->type == SDL_MOUSEBUTTONUP ? EVENT_RELEASE : EVENT_PRESS;
    event->clicks = button->clicks;
    return point(d, (SDL_Point){button->x, button->y}, event);
}

static display_result translate_window_event(display *d, uint8_t kind, ui_event *event)
{
    if (kind == SDL_WINDOWEVENT_LEAVE) {
        event->kind = EVENT_LEAVE;
        return GOT_EVENT;
    }
    const bool has_own_size = !d->is_full_screen && !(SDL_GetWindowFlags(d->window) & SDL_WINDOW_MAXIMIZED);
    return kind == SDL_WINDOWEVENT_RESIZED && has_own_size ? GOT_RESIZE : GOT_REDRAW;
}

static void set_text(display *d, char *text, ui_event *event)
{
    SDL_free(d->text);
    event->text = d->text = text;
}

static display_result translate_key(display *d, const SDL_Event *e, ui_event *event)
{
    event->kind = EVENT_KEY;
    event->key = keyboard_translate(&d->keyboard, e);
    event->modifiers = keyboard_modifiers(&d->keyboard);
    if (e->type == SDL_TEXTINPUT)
        set_text(d, SDL_strdup(e->text.text), event);
    else if (event->key == (WITH_CTRL | 'v'))
        set_text(d, SDL_GetClipboardText(), event);
    return event->key || event->text ? GOT_EVENT : GOT_IGNORED;
}

display_result display_next(display *d, ui_event *event)
{
    SDL_Event e;
    const bool has_event = SDL_PollEvent(&e);
    const x11_report report = has_event ? x11_read_event(&e) : X11_NOTHING;
    if (wayland_is_disconnected(&d->wayland) || report == X11_WINDOW_DESTROYED) {
        d->is_disconnected = true;
        return GOT_DISCONNECTED;
    }
    if (!has_event)
        return GOT_NOTHING;
    if (report == X11_PIXELS_MISSING)
        return GOT_REDRAW;
    *event = (ui_event){.seconds = seconds_now()};
    switch (e.type) {
    case SDL_QUIT:
        return GOT_QUIT;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
    case SDL_TEXTINPUT:
        return translate_key(d, &e, event);
    case SDL_TEXTEDITING:
        event->kind = EVENT_COMPOSE;
        set_text(d, SDL_strdup(e.edit.text), event);
        return event->text ? GOT_EVENT : GOT_IGNORED;
    case SDL_MOUSEMOTION:
        return point(d, (SDL_Point){e.motion.x, e.motion.y}, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(d, &e.button, event);
    case SDL_MOUSEWHEEL:
        event->kind = EVENT_WHEEL;
        event->up = (double)e.wheel.preciseY;
        event->right = (double)e.wheel.preciseX;
        return point(d, d->pointer, event);
    case SDL_DROPFILE:
        SDL_free(d->dropped);
        d->dropped = e.drop.file;
        return GOT_DROP;
    case SDL_WINDOWEVENT:
        return translate_window_event(d, e.window.event, event);
    default:
        return GOT_IGNORED;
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

void display_set_clipboard(const char *text)
{
    SDL_SetClipboardText(text);
}

void display_set_text_area(display *d, box area)
{
    const double scale = d->pixels_per_point;
    SDL_SetTextInputRect(&(SDL_Rect){(int)(area.x / scale), (int)(area.y / scale), (int)(area.w / scale),
                                     (int)(area.h / scale)});
}

void display_set_pointer(display *d, pointer_shape shape)
{
    static const SDL_SystemCursor cursors[POINTER_SHAPES] = {[POINTER_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
                                                             [POINTER_SIDEWAYS] = SDL_SYSTEM_CURSOR_SIZEWE,
                                                             [POINTER_UP_AND_DOWN] = SDL_SYSTEM_CURSOR_SIZENS,
                                                             [POINTER_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL};
    if (shape == d->pointer_shape)
        return;
    d->pointer_shape = shape;
    if (!d->pointers[shape]) /* SDL keeps its cursors, and frees them when it quits. */
        d->pointers[shape] = SDL_CreateSystemCursor(cursors[shape]);
    if (d->pointers[shape])
        SDL_SetCursor(d->pointers[shape]);
}

label display_portal_name(const display *d)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!d->desktop.is_x11 || !SDL_GetWindowWMInfo(d->window, &info))
        return (label){""};
    return label_of("x11:%lx", info.info.x11.window);
}

void display_fill_screen(display *d, bool full)
{
    if (full != d->is_full_screen)
        SDL_SetWindowFullscreen(d->window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    d->is_full_screen = full;
}

/* Returns a canvas without pixels if there is no memory. */
static canvas choose_canvas(display *d, box size)
{
    const canvas direct =
        d->presenter->direct_canvas ? d->presenter->direct_canvas(d->presenter) : (canvas){0};
    const bool is_direct = direct.pixels && direct.clip.w == size.w && direct.clip.h == size.h;
    if (is_direct || size.w != d->canvas.clip.w || size.h != d->canvas.clip.h) {
        free(d->own_pixels);
        d->own_pixels = NULL;
    }
    if (is_direct)
        return direct;
    if (!d->own_pixels)
        d->own_pixels = allocate_image((size_t)size.w * (size_t)size.h * sizeof *d->own_pixels);
    return (canvas){.pixels = d->own_pixels, .stride = (size_t)size.w, .clip = size};
}

bool display_attach(display *d, painter *paint, bool *changed, error_text *error)
{
    const SDL_Point pixels = d->presenter->pixel_size(d->presenter);
    /* Without a window manager nothing enforces the least size. A smaller window then shows a part. */
    const box size = {.w = MAX(pixels.x, SCREEN_MIN_WIDTH), .h = MAX(pixels.y, SCREEN_MIN_HEIGHT)};
    canvas fresh = choose_canvas(d, size);
    fresh.history = &d->history;
    const bool is_new =
        fresh.pixels != d->canvas.pixels || size.w != d->canvas.clip.w || size.h != d->canvas.clip.h;
    paint->canvas = d->canvas = fresh;
    if (!fresh.pixels || (is_new && !canvas_history_resize(&d->history, size.w, size.h)))
        return NO_MEMORY(error);

    d->pixels_per_point = fmax((double)pixels.x / display_size(d).width, 1);
    /* A fractional scale gives a whole number of pixels, so the ratio is only nearly the scale. */
    const double wanted = round(120 * d->desktop.scale * d->pixels_per_point) / 120;
    const double room = fmin((double)size.w / SCREEN_MIN_WIDTH, (double)size.h / SCREEN_MIN_HEIGHT);
    const float scale = (float)fmin(wanted, floor(4 * room) / 4);
    *changed |= is_new || scale != paint->scale;
    if (scale != paint->scale && !painter_set_scale(paint, scale))
        return NO_MEMORY(error);
    return true;
}

bool display_show(display *d, error_text *error)
{
    wayland_request_frame(&d->wayland);
    if (!d->presenter->show(d->presenter, &d->canvas))
        return FAILED(error, "cannot draw in the window: %s; try a smaller one", SDL_GetError());
    canvas_history_shown(&d->history);
    return true;
}

canvas display_copy(display *d)
{
    const box size = d->canvas.clip;
    canvas copy = {.pixels = calloc((size_t)size.w * (size_t)size.h, sizeof(colour)),
                   .stride = (size_t)size.w,
                   .clip = size};
    if (!copy.pixels)
        return copy;
    const bool is_read = d->presenter->read_back && d->presenter->read_back(d->presenter, &copy);
    const canvas *drawn = is_read ? &copy : &d->canvas;
    for (int32_t y = 0; y < size.h; y++)
        for (int32_t x = 0; x < size.w; x++)
            *pixel_at(&copy, x, y) = *pixel_at(drawn, x, y) & 0xffffff;
    return copy;
}

bool display_is_visible(const display *d)
{
    return !(SDL_GetWindowFlags(d->window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) &&
           !wayland_is_hidden(&d->wayland);
}

double display_refresh_seconds(const display *d)
{
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(d->window), &mode);
    /* This is a whole number of the screen's refreshes, about a sixtieth of a second, so scrolling is even.
     */
    return mode.refresh_rate >= 50 ? floor(mode.refresh_rate / 50.0) / mode.refresh_rate : 1 / 60.0;
}
