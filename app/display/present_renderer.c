/* The GPU keeps the last frame in a texture and moves the scrolling picture itself, so only the pixels that
 * have changed cost the CPU anything. */
#include <SDL_opengl.h>

#include "common.h"
#include "presenter.h"

typedef struct {
    presenter base;
    SDL_Renderer *renderer;
    SDL_Texture *frame, *spare; /* A texture cannot be copied onto itself, so these take turns. */
    box size;
} renderer_presenter;

static SDL_Rect rect_of(box b)
{
    return (SDL_Rect){b.x, b.y, b.w, b.h};
}

static int pitch_of(const canvas *c)
{
    return (int)(c->stride * sizeof(colour));
}

static bool replace_texture(renderer_presenter *self, SDL_Texture **texture)
{
    if (*texture)
        SDL_DestroyTexture(*texture);
    *texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                 self->size.w, self->size.h);
    return *texture != NULL;
}

static void move_pixels(renderer_presenter *self, pixel_move move)
{
    SDL_Texture *last = self->frame;
    const SDL_Rect from = rect_of(move.from), to = {move.to_x, from.y, from.w, from.h};
    self->frame = self->spare;
    self->spare = last;
    SDL_SetRenderTarget(self->renderer, self->frame);
    SDL_RenderCopy(self->renderer, last, NULL, NULL);
    SDL_RenderCopy(self->renderer, last, &from, &to);
    SDL_SetRenderTarget(self->renderer, NULL);
}

static bool show(presenter *base, const canvas *c)
{
    renderer_presenter *self = (renderer_presenter *)base;
    canvas_history *history = c->history;
    if (self->size.w != c->clip.w || self->size.h != c->clip.h) {
        self->size = c->clip;
        if (!replace_texture(self, &self->frame) || !replace_texture(self, &self->spare))
            return false;
    }
    if (history->move.from.w > 0)
        move_pixels(self, history->move);
    for (box b = damage_take(&history->changed); b.w > 0; b = damage_take(&history->changed)) {
        const SDL_Rect part = rect_of(b);
        SDL_UpdateTexture(self->frame, &part, pixel_at(c, b.x, b.y), pitch_of(c));
    }
    const SDL_Rect whole = rect_of(c->clip);
    SDL_RenderClear(self->renderer);
    SDL_RenderCopy(self->renderer, self->frame, NULL, &whole);
    SDL_RenderPresent(self->renderer);
    return true;
}

static bool read_back(presenter *base, const canvas *copy)
{
    renderer_presenter *self = (renderer_presenter *)base;
    SDL_SetRenderTarget(self->renderer, self->frame);
    const int result =
        SDL_RenderReadPixels(self->renderer, NULL, SDL_PIXELFORMAT_RGB888, copy->pixels, pitch_of(copy));
    SDL_SetRenderTarget(self->renderer, NULL);
    return result == 0;
}

static SDL_Point pixel_size(presenter *base)
{
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(((renderer_presenter *)base)->renderer, &size.x, &size.y);
    return size;
}

static void close_presenter(presenter *base)
{
    SDL_DestroyRenderer(((renderer_presenter *)base)->renderer);
    free(base);
}

/* Mesa falls back to these when it has no driver for the GPU, and SDL still calls the result accelerated. */
static bool is_emulated(void)
{
    static const char *const emulators[] = {"llvmpipe", "softpipe", "Software Rasterizer", "SwiftShader"};
    const GLubyte *(*get_string)(GLenum);
    *(void **)&get_string = SDL_GL_GetCurrentContext() ? SDL_GL_GetProcAddress("glGetString") : NULL;
    const char *name = get_string ? (const char *)get_string(GL_RENDERER) : NULL;
    for (size_t i = 0; name && i < COUNT(emulators); i++)
        if (strstr(name, emulators[i]))
            return true;
    return false;
}

/* The renderer does not wait for the screen's refresh. A frame that queued behind the last one would be shown
 * a whole refresh later. */
presenter *present_by_renderer(SDL_Window *window, bool even_if_emulated)
{
    renderer_presenter *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    self->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE);
    if (!self->renderer) {
        free(self);
        return NULL;
    }
    self->base = (presenter){.window = window,
                             .can_move = true,
                             .pixel_size = pixel_size,
                             .show = show,
                             .read_back = read_back,
                             .close = close_presenter};
    if (!even_if_emulated && is_emulated()) {
        close_presenter(&self->base);
        return NULL;
    }
    return &self->base;
}
