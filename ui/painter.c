#include "painter.h"

#include <SDL_ttf.h>

#include "common.h"
#include "thread.h"

extern const unsigned char regular_font[], medium_font[];
extern const size_t regular_font_size, medium_font_size;

enum { CACHED = 512, LONGEST = 512 };

typedef struct {
    char *text;
    font font;
    int32_t width, height;
    uint8_t *mask; /* made when it is first drawn */
} line;

struct typesetter {
    TTF_Font *fonts[FONTS];
    line cache[CACHED]; /* by hash; a new line replaces the one in its place */
};

/* SDL_ttf has one FreeType library, and only different faces of it may be used at once. */
static mutex library = MUTEX_INITIALIZER;

bool painter_set_scale(painter *p, float scale)
{
    static const int32_t sizes[FONTS] = {11, 13, 13, 17, 48};
    painter_close(p);
    p->scale = scale;
    p->type = calloc(1, sizeof *p->type);
    if (!p->type)
        return false;
    mutex_lock(&library);
    bool opened = TTF_Init() == 0;
    for (font f = 0; f < FONTS && opened; f++) {
        SDL_RWops *file = f >= FONT_STRONG ? SDL_RWFromConstMem(medium_font, (int)medium_font_size)
                                           : SDL_RWFromConstMem(regular_font, (int)regular_font_size);
        opened = (p->type->fonts[f] = TTF_OpenFontRW(file, true, px(p, sizes[f]))) != NULL;
        if (opened)
            TTF_SetFontHinting(p->type->fonts[f], TTF_HINTING_LIGHT_SUBPIXEL);
    }
    mutex_unlock(&library);
    return opened;
}

static void forget(line *l)
{
    free(l->text);
    free(l->mask);
    *l = (line){0};
}

void painter_close(painter *p)
{
    if (!p->type)
        return;
    for (size_t i = 0; i < CACHED; i++)
        forget(&p->type->cache[i]);
    mutex_lock(&library);
    for (font f = 0; f < FONTS; f++)
        TTF_CloseFont(p->type->fonts[f]);
    TTF_Quit();
    mutex_unlock(&library);
    free(p->type);
    p->type = NULL;
}

int32_t px(const painter *p, int32_t points)
{
    return (int32_t)lroundf((float)points * p->scale);
}

static line *measure(const painter *p, font f, const char *text)
{
    uint32_t hash = f;
    for (const char *c = text; *c; c++)
        hash = hash * 31 + (uint8_t)*c;
    line *l = &p->type->cache[hash % CACHED];
    if (!l->text || l->font != f || strcmp(l->text, text) != 0) {
        forget(l);
        l->text = strdup(text);
        l->font = f;
        TTF_SizeUTF8(p->type->fonts[f], text, &l->width, &l->height);
    }
    return l;
}

int32_t text_width(const painter *p, font f, const char *text)
{
    return measure(p, f, text)->width;
}

static void render(const painter *p, line *l)
{
    /* In this mode a pixel's palette index is its coverage. */
    SDL_Surface *drawn = TTF_RenderUTF8_Shaded(p->type->fonts[l->font], l->text,
                                               (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    if (!drawn)
        return;
    l->width = drawn->w;
    l->height = drawn->h;
    l->mask = malloc((size_t)l->width * (size_t)l->height);
    for (ptrdiff_t y = 0; l->mask && y < l->height; y++)
        memcpy(l->mask + y * l->width, (const uint8_t *)drawn->pixels + y * drawn->pitch, (size_t)l->width);
    SDL_FreeSurface(drawn);
}

static line *shorten(const painter *p, font f, const char *text, int32_t width)
{
    char shorter[LONGEST + sizeof "…"];
    const size_t guess = strlen(text) * (size_t)MAX(width, 0) / (size_t)text_width(p, f, text) + 4;
    for (size_t length = SDL_utf8strlcpy(shorter, text, MIN(guess, LONGEST));;) {
        memcpy(shorter + length, "…", sizeof "…");
        line *l = measure(p, f, shorter);
        if (l->width <= width || length == 0)
            return l;
        length = SDL_utf8strlcpy(shorter, text, length);
    }
}

void draw_text(const painter *p, box b, alignment align, font f, colour ink, const char *text)
{
    line *l = measure(p, f, text);
    if (l->width > MAX(b.w, 0))
        l = shorten(p, f, text, b.w);
    if (!l->mask && l->text && l->width > 0)
        render(p, l);
    if (l->mask && l->width <= b.w + 1)
        stencil(&p->canvas,
                (box){b.x + (b.w - l->width) * (int32_t)align / 2, b.y + (b.h - l->height) / 2, l->width,
                      l->height},
                l->mask, ink);
}

void draw_chip(const painter *p, box b, alignment side, colour ink, const char *text)
{
    const int32_t padding = px(p, 6), width = MIN(text_width(p, FONT_SMALL, text) + 2 * padding, b.w);
    const box chip = {side == ALIGN_RIGHT ? b.x + b.w - width : b.x, b.y, width, px(p, CHIP_HEIGHT)};
    if (b.h >= chip.h) {
        fill(&p->canvas, chip, BACKGROUND);
        draw_text(p, box_inset(chip, padding, 0), ALIGN_LEFT, FONT_SMALL, ink, text);
    }
}

void draw_panel(const painter *p, box b, colour border)
{
    const int32_t hair = px(p, 1);
    fill_rounded(&p->canvas, b, 7 * p->scale, border, 255);
    fill_rounded(&p->canvas, box_inset(b, hair, hair), 6 * p->scale, PANEL, 255);
}
