#include "painter.h"

#include <SDL_ttf.h>

#include "common.h"
#include "shaped_text.h"
#include "thread.h"

extern const unsigned char regular_font[], medium_font[];
extern const size_t regular_font_size, medium_font_size;

enum { CACHED_LINES = 512, LONGEST_LINE = 1024 };

static const int32_t font_sizes[FONTS] = {[FONT_SMALL] = 11, [FONT_BODY] = 13,  [FONT_STRONG] = 13,
                                          [FONT_TITLE] = 17, [FONT_LARGE] = 28, [FONT_FIGURE] = 48};

typedef struct {
    char *text;
    font font;
    bool is_shaped; /* The built-in font lacks some of it. */
    int32_t width, height, baseline;
    uint8_t *mask; /* It is made when the line is first drawn. */
} text_line;

struct typesetter {
    TTF_Font *fonts[FONTS];
    text_shaper *shaper;           /* It is opened when a line first needs it. */
    text_line cache[CACHED_LINES]; /* A line's hash gives its place, where it replaces any other. */
};

/* SDL_ttf has one FreeType library, and only different faces of it may be used at once. */
static mutex library = MUTEX_INITIALIZER;

static bool is_strong(font f)
{
    return f >= FONT_STRONG;
}

static bool open_fonts(const painter *p)
{
    if (TTF_Init() != 0)
        return false;
    for (font f = 0; f < FONTS; f++) {
        SDL_RWops *file = is_strong(f) ? SDL_RWFromConstMem(medium_font, (int)medium_font_size)
                                       : SDL_RWFromConstMem(regular_font, (int)regular_font_size);
        p->type->fonts[f] = TTF_OpenFontRW(file, true, px(p, font_sizes[f]));
        if (!p->type->fonts[f])
            return false;
        TTF_SetFontHinting(p->type->fonts[f], TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return true;
}

bool painter_set_scale(painter *p, float scale)
{
    painter_close(p);
    p->scale = scale;
    p->type = calloc(1, sizeof *p->type);
    if (!p->type)
        return false;
    mutex_lock(&library);
    const bool is_open = open_fonts(p);
    mutex_unlock(&library);
    return is_open;
}

static void forget(text_line *line)
{
    free(line->text);
    free(line->mask);
    *line = (text_line){0};
}

void painter_close(painter *p)
{
    if (!p->type)
        return;
    for (size_t i = 0; i < CACHED_LINES; i++)
        forget(&p->type->cache[i]);
    text_shaper_close(p->type->shaper);
    mutex_lock(&library);
    for (font f = 0; f < FONTS; f++)
        TTF_CloseFont(p->type->fonts[f]);
    TTF_Quit();
    mutex_unlock(&library);
    free(p->type);
    p->type = NULL;
}

painter painter_within(const painter *p, box b)
{
    painter inside = *p;
    inside.canvas.clip = box_overlap(b, p->canvas.clip);
    return inside;
}

int32_t px(const painter *p, int32_t points)
{
    return (int32_t)lroundf((float)points * p->scale);
}

/* Bytes that are not UTF-8 count as lacking too, or as some other character. */
static bool font_lacks_any(TTF_Font *face, const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        const unsigned char lead = *c++;
        if (lead < 0x80)
            continue;
        uint32_t code = lead & (lead < 0xe0 ? 0x1f : 0x0f);
        while ((*c & 0xc0) == 0x80)
            code = code << 6 | (*c++ & 0x3f);
        if (!TTF_GlyphIsProvided32(face, code))
            return true;
    }
    return false;
}

static shaped_size shape(const painter *p, font f, const char *text)
{
    return text_shaper_set(p->type->shaper, text, px(p, font_sizes[f]), is_strong(f));
}

static void measure_anew(const painter *p, text_line *line, font f, const char *text)
{
    typesetter *type = p->type;
    forget(line);
    *line = (text_line){.text = strdup(text), .font = f, .baseline = TTF_FontAscent(type->fonts[f])};
    if (font_lacks_any(type->fonts[f], text)) {
        if (!type->shaper)
            type->shaper = text_shaper_open();
        line->is_shaped = type->shaper != NULL;
    }
    if (!line->is_shaped) {
        TTF_SizeUTF8(type->fonts[f], text, &line->width, &line->height);
        return;
    }
    const shaped_size size = shape(p, f, text);
    line->width = size.width;
    line->height = size.height;
    line->baseline = size.baseline;
}

static text_line *measure(const painter *p, font f, const char *text)
{
    uint32_t hash = f;
    for (const char *c = text; *c; c++)
        hash = hash * 31 + (uint8_t)*c;
    text_line *line = &p->type->cache[hash % CACHED_LINES];
    if (!line->text || line->font != f || strcmp(line->text, text) != 0)
        measure_anew(p, line, f, text);
    return line;
}

int32_t text_width(const painter *p, font f, const char *text)
{
    return measure(p, f, text)->width;
}

int32_t text_caret_x(const painter *p, font f, const char *text, size_t index)
{
    if (measure(p, f, text)->is_shaped) {
        shape(p, f, text);
        return text_shaper_caret_x(p->type->shaper, index);
    }
    char before[LONGEST_LINE];
    SDL_utf8strlcpy(before, text, MIN(index + 1, sizeof before));
    return text_width(p, f, before);
}

static void render_shaped(const painter *p, text_line *line)
{
    line->mask = calloc((size_t)line->width, (size_t)line->height);
    if (!line->mask)
        return;
    shape(p, line->font, line->text);
    text_shaper_render(p->type->shaper, line->mask, line->width, line->height);
}

static void render(const painter *p, text_line *line)
{
    if (line->is_shaped) {
        render_shaped(p, line);
        return;
    }
    /* In this mode a pixel's palette index is its coverage. */
    SDL_Surface *drawn = TTF_RenderUTF8_Shaded(p->type->fonts[line->font], line->text,
                                               (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    if (!drawn)
        return;
    line->width = drawn->w;
    line->height = drawn->h;
    line->mask = malloc((size_t)line->width * (size_t)line->height);
    for (ptrdiff_t y = 0; line->mask && y < line->height; y++)
        memcpy(line->mask + y * line->width, (const uint8_t *)drawn->pixels + y * drawn->pitch,
               (size_t)line->width);
    SDL_FreeSurface(drawn);
}

static text_line *shorten(const painter *p, font f, const char *text, int32_t width)
{
    char shorter[LONGEST_LINE + sizeof "…"];
    const size_t guess = strlen(text) * (size_t)MAX(width, 0) / (size_t)text_width(p, f, text) + 4;
    for (size_t length = SDL_utf8strlcpy(shorter, text, MIN(guess, LONGEST_LINE));;) {
        memcpy(shorter + length, "…", sizeof "…");
        text_line *line = measure(p, f, shorter);
        if (line->width <= width || length == 0)
            return line;
        length = SDL_utf8strlcpy(shorter, text, length);
    }
}

void draw_text(const painter *p, box b, alignment align, font f, colour ink, const char *text)
{
    text_line *line = measure(p, f, text);
    if (line->width > MAX(b.w, 0))
        line = shorten(p, f, text, b.w);
    if (!line->mask && line->text && line->width > 0)
        render(p, line);
    if (!line->mask || line->width > b.w + 1)
        return;

    box place = {b.x + (b.w - line->width) * (int32_t)align / 2, b.y + (b.h - line->height) / 2, line->width,
                 line->height};
    if (line->is_shaped) { /* Other fonts have other heights, so it is put on the built-in font's baseline. */
        TTF_Font *face = p->type->fonts[f];
        place.y = b.y + (b.h - TTF_FontHeight(face)) / 2 + TTF_FontAscent(face) - line->baseline;
    }
    stencil(&p->canvas, place, line->mask, ink);
}

void draw_upright_text(const painter *p, box b, font f, colour ink, const char *text)
{
    text_line *line = measure(p, f, text);
    if (!line->mask && line->text && line->width > 0)
        render(p, line);
    if (!line->mask || line->width > b.h)
        return;
    const box place = {b.x + (b.w - line->height) / 2, b.y + (b.h - line->width) / 2, line->height,
                       line->width};
    uint8_t *turned = malloc((size_t)place.w * (size_t)place.h);
    if (!turned)
        return;
    for (ptrdiff_t y = 0; y < place.h; y++)
        for (ptrdiff_t x = 0; x < place.w; x++)
            turned[y * place.w + x] = line->mask[x * line->width + line->width - 1 - y];
    stencil(&p->canvas, place, turned, ink);
    free(turned);
}

enum { CHIP_PADDING = 6 };

int32_t chip_width(const painter *p, const char *text)
{
    return text_width(p, FONT_SMALL, text) + 2 * px(p, CHIP_PADDING);
}

void draw_chip(const painter *p, box b, alignment side, colour ink, const char *text)
{
    const int32_t padding = px(p, CHIP_PADDING), width = MIN(chip_width(p, text), b.w);
    const box chip = {side == ALIGN_RIGHT ? b.x + b.w - width : b.x, b.y, width, px(p, CHIP_HEIGHT)};
    if (b.h >= chip.h) {
        fill(&p->canvas, chip, theme.background);
        draw_text(p, box_inset(chip, padding, 0), ALIGN_LEFT, FONT_SMALL, ink, text);
    }
}

void draw_panel(const painter *p, box b, colour border)
{
    const int32_t hair = px(p, 1);
    fill_rounded(&p->canvas, b, 7 * p->scale, border, 255);
    fill_rounded(&p->canvas, box_inset(b, hair, hair), 6 * p->scale, theme.panel, 255);
}
