/* Shows a canvas through SDL's window surface, without a GPU. */
#include "presenter.h"
#include "x11.h"

enum { RECTS_AT_ONCE = 128 };

static SDL_Point pixel_size(presenter *self)
{
    const SDL_Surface *surface = SDL_GetWindowSurface(self->window);
    if (!surface)
        return (SDL_Point){0};
    return (SDL_Point){.x = surface->w, .y = surface->h};
}

static canvas direct_canvas(presenter *self)
{
    const SDL_Surface *surface = SDL_GetWindowSurface(self->window);
    if (!surface || surface->format->format != SDL_PIXELFORMAT_RGB888)
        return (canvas){0};
    return (canvas){.pixels = surface->pixels,
                    .stride = (size_t)surface->pitch / sizeof(colour),
                    .clip = {.w = surface->w, .h = surface->h}};
}

static void convert(const canvas *c, box b, SDL_Surface *surface)
{
    uint8_t *target = surface->pixels;
    target += (ptrdiff_t)b.y * surface->pitch + (ptrdiff_t)b.x * surface->format->BytesPerPixel;
    SDL_ConvertPixels(b.w, b.h, SDL_PIXELFORMAT_RGB888, pixel_at(c, b.x, b.y), pitch_of(c),
                      surface->format->format, target, surface->pitch);
}

static bool show(presenter *self, const canvas *c)
{
    canvas_history *history = c->history;
    SDL_Surface *surface = SDL_GetWindowSurface(self->window);
    if (!surface)
        return false;
    for (uint32_t i = 0; i < history->move_count; i++)
        x11_move_pixels(self->window, history->moves[i]);
    SDL_Rect rects[RECTS_AT_ONCE];
    int count = 0;
    for (box b = damage_take(&history->changed); b.w > 0; b = damage_take(&history->changed)) {
        b = box_overlap(b, (box){.w = surface->w, .h = surface->h});
        if (c->pixels != surface->pixels && b.w > 0 && b.h > 0)
            convert(c, b, surface);
        rects[count++] = rect_of(b);
        if (count == RECTS_AT_ONCE) {
            SDL_UpdateWindowSurfaceRects(self->window, rects, count);
            count = 0;
        }
    }
    SDL_UpdateWindowSurfaceRects(self->window, rects, count);
    return true;
}

static void close_presenter(presenter *self)
{
    free(self);
}

presenter *present_by_surface(SDL_Window *window, bool is_x11)
{
    presenter *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    /* Otherwise SDL would put the surface through OpenGL, which is emulated wherever this is used. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    *self = (presenter){.window = window,
                        .can_move = is_x11,
                        .pixel_size = pixel_size,
                        .direct_canvas = direct_canvas,
                        .show = show,
                        .close = close_presenter};
    return self;
}
