/* The GPU keeps the last image in a texture and moves the scrolling picture itself, so only the pixels that
 * have changed cost the CPU anything. */
#include <SDL_opengl.h>
#include <assert.h>

#include "common.h"
#include "presenter.h"

/* An upload costs much the same whatever its size, and one into a texture that is being drawn on waits for
 * the GPU. So the many small changes of a refresh are packed into bands of one staging texture, and copied
 * from there. Only a large change is uploaded directly. The width is no power of two, whose rows would evict
 * each other from the cache. */
enum {
    STAGE_WIDTH = 1040,
    STAGE_HEIGHT = 512,
    BAND_HEIGHT = DAMAGE_TILE,
    MOST_PIECES = 2048,
    LARGE_PIXELS = 1 << 19
};

typedef struct {
    SDL_Texture *texture;
    SDL_Point next; /* The next piece goes here. */
    uint32_t count;
    struct {
        SDL_Rect from, to;
    } pieces[MOST_PIECES];
    colour pixels[STAGE_HEIGHT][STAGE_WIDTH];
} staging;

typedef struct {
    presenter base;
    SDL_Renderer *renderer;
    SDL_Texture *image, *spare; /* A texture cannot be copied onto itself, so these take turns. */
    box size;
    staging stage;
} renderer_presenter;

static bool replace_texture(renderer_presenter *self, SDL_Texture **texture)
{
    if (*texture)
        SDL_DestroyTexture(*texture);
    *texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                 self->size.w, self->size.h);
    return *texture != NULL;
}

static void copy_in_place(renderer_presenter *self, SDL_Texture *from, box part)
{
    const SDL_Rect rect = rect_of(part);
    if (part.w > 0 && part.h > 0)
        SDL_RenderCopy(self->renderer, from, &rect, &rect);
}

static void move_pixels(renderer_presenter *self, pixel_move move)
{
    SDL_Texture *last = self->image;
    const SDL_Rect from = rect_of(move.from), to = {.x = move.to_x, .y = from.y, .w = from.w, .h = from.h};
    self->image = self->spare;
    self->spare = last;
    SDL_SetRenderTarget(self->renderer, self->image);
    SDL_RenderCopy(self->renderer, last, &from, &to);
    box around = self->size;
    copy_in_place(self, last, cut_top(&around, to.y));
    copy_in_place(self, last, cut_bottom(&around, around.h - to.h));
    copy_in_place(self, last, cut_left(&around, to.x));
    copy_in_place(self, last, cut_right(&around, around.w - to.w));
}

static void flush_stage(renderer_presenter *self)
{
    staging *stage = &self->stage;
    if (stage->count == 0)
        return;
    SDL_UpdateTexture(stage->texture,
                      &(SDL_Rect){.x = 0, .y = 0, .w = STAGE_WIDTH, .h = stage->next.y + BAND_HEIGHT},
                      stage->pixels, sizeof stage->pixels[0]);
    SDL_SetRenderTarget(self->renderer, self->image);
    for (uint32_t i = 0; i < stage->count; i++)
        SDL_RenderCopy(self->renderer, stage->texture, &stage->pieces[i].from, &stage->pieces[i].to);
    stage->count = 0;
    stage->next = (SDL_Point){0};
}

/* OpenGL stores red first, and its drivers are slower to reorder the bytes than this is. */
VECTORISED static void stage_piece(staging *stage, const canvas *c, box piece)
{
    for (int32_t y = 0; y < piece.h; y++) {
        const colour *restrict from = pixel_at(c, piece.x, piece.y + y);
        colour *restrict to = &stage->pixels[stage->next.y + y][stage->next.x];
        for (int32_t x = 0; x < piece.w; x++)
            to[x] = __builtin_bswap32(from[x]) >> 8;
    }
}

static void stage_band(renderer_presenter *self, const canvas *c, box band)
{
    assert(band.h <= BAND_HEIGHT);
    staging *stage = &self->stage;
    while (band.w > 0) {
        const bool is_band_full = stage->next.x == STAGE_WIDTH;
        if (stage->count == MOST_PIECES || (is_band_full && stage->next.y + BAND_HEIGHT == STAGE_HEIGHT))
            flush_stage(self);
        else if (is_band_full)
            stage->next = (SDL_Point){.x = 0, .y = stage->next.y + BAND_HEIGHT};
        const box piece = cut_left(&band, MIN(band.w, STAGE_WIDTH - stage->next.x));
        stage_piece(stage, c, piece);
        stage->pieces[stage->count].from =
            (SDL_Rect){.x = stage->next.x, .y = stage->next.y, .w = piece.w, .h = piece.h};
        stage->pieces[stage->count++].to = rect_of(piece);
        stage->next.x += piece.w;
    }
}

static void upload(renderer_presenter *self, const canvas *c, box b)
{
    if (b.w * b.h >= LARGE_PIXELS) {
        const SDL_Rect part = rect_of(b);
        SDL_RenderFlush(self->renderer); /* SDL would run the queued copies into this texture afterwards. */
        SDL_UpdateTexture(self->image, &part, pixel_at(c, b.x, b.y), pitch_of(c));
        return;
    }
    while (b.h > 0)
        stage_band(self, c, cut_top(&b, MIN(b.h, BAND_HEIGHT)));
}

static bool show(presenter *base, const canvas *c)
{
    renderer_presenter *self = (renderer_presenter *)base;
    canvas_history *history = c->history;
    if (self->size.w != c->clip.w || self->size.h != c->clip.h) {
        self->size = c->clip;
        if (!replace_texture(self, &self->image))
            return false;
        if (!replace_texture(self, &self->spare))
            return false;
    }
    for (uint32_t i = 0; i < history->move_count; i++)
        move_pixels(self, history->moves[i]);
    for (box b = damage_take(&history->changed); b.w > 0; b = damage_take(&history->changed))
        upload(self, c, b);
    flush_stage(self);
    SDL_SetRenderTarget(self->renderer, NULL);
    const SDL_Rect whole = rect_of(c->clip);
    SDL_RenderClear(self->renderer);
    SDL_RenderCopy(self->renderer, self->image, NULL, &whole);
    SDL_RenderPresent(self->renderer);
    return true;
}

static bool read_back(presenter *base, const canvas *copy)
{
    renderer_presenter *self = (renderer_presenter *)base;
    SDL_SetRenderTarget(self->renderer, self->image);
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
    if (!SDL_GL_GetCurrentContext())
        return false;
    const GLubyte *(*get_string)(GLenum);
    *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    if (!get_string)
        return false;
    const char *name = (const char *)get_string(GL_RENDERER);
    for (size_t i = 0; name && i < COUNT(emulators); i++)
        if (strstr(name, emulators[i]))
            return true;
    return false;
}

/* The renderer does not wait for the screen's refresh. An image that queued behind the last one would be
 * shown a whole refresh later. */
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
    self->stage.texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_BGR888, SDL_TEXTUREACCESS_STATIC,
                                            STAGE_WIDTH, STAGE_HEIGHT);
    if (!self->stage.texture || (!even_if_emulated && is_emulated())) {
        close_presenter(&self->base);
        return NULL;
    }
    return &self->base;
}
