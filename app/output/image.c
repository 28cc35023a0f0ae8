#include "image.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

enum { REMEMBERED_BITS = 12 };

static uint8_t part(colour c, uint32_t which)
{
    return (uint8_t)(c >> (16 - 8 * which));
}

static uint32_t nearest(const colour *palette, colour wanted)
{
    uint32_t best = UINT32_MAX; /* the distance, then the index */
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t distance = 0;
        for (uint32_t which = 0; which < 3; which++) {
            const int32_t step = part(palette[i], which) - part(wanted, which);
            distance += (uint32_t)(step * step);
        }
        best = MIN(best, distance << 8 | i);
    }
    return best & 0xff;
}

/* `remembered` holds recent colours by their hash, each with its index in the low byte. */
static void index_row(uint8_t *indices, const colour *pixels, size_t count, const colour *palette,
                      uint32_t *remembered)
{
    for (size_t x = 0; x < count; x++) {
        uint32_t *entry = &remembered[pixels[x] * UINT32_C(0x9e3779b1) >> (32 - REMEMBERED_BITS)];
        if (*entry >> 8 != pixels[x])
            *entry = pixels[x] << 8 | nearest(palette, pixels[x]);
        indices[x] = (uint8_t)*entry;
    }
}

static void encode(png_structp png, png_infop info, const canvas *c, const colour *palette, uint8_t *row)
{
    const size_t width = (size_t)c->clip.w;
    uint32_t remembered[1 << REMEMBERED_BITS];
    png_set_IHDR(png, info, (uint32_t)c->clip.w, (uint32_t)c->clip.h, 8,
                 palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (palette) {
        png_color entries[256];
        for (size_t i = 0; i < COUNT(entries); i++)
            entries[i] = (png_color){part(palette[i], 0), part(palette[i], 1), part(palette[i], 2)};
        for (size_t i = 0, black = nearest(palette, 0); i < COUNT(remembered); i++)
            remembered[i] = (uint32_t)black;
        png_set_PLTE(png, info, entries, COUNT(entries));
        /* A spectrogram has no repeats to search for, but neighbours in time are alike. */
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
        png_set_compression_strategy(png, Z_RLE);
    }
    png_write_info(png, info);
    for (int32_t y = 0; y < c->clip.h; y++) {
        const colour *pixels = pixel_at(c, 0, y);
        if (palette)
            index_row(row, pixels, width, palette, remembered);
        else
            for (size_t i = 0; i < 3 * width; i++)
                row[i] = part(pixels[i / 3], (uint32_t)(i % 3));
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

/* Instead of libpng's own handler, which prints. */
static void give_up(png_structp png, const char *message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool try_to_encode(png_structp png, png_infop info, const canvas *c, const colour *palette,
                          uint8_t *row)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    encode(png, info, c, palette, row);
    return true;
}

bool write_png(draft *d, const canvas *c, const colour *palette, problem *p)
{
    uint8_t *row = malloc(3 * (size_t)c->clip.w);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, d->file);
    const bool sound = ((row && info) || NO_MEMORY(p)) &&
                       (try_to_encode(png, info, c, palette, row) || write_failed(d->name, p));
    png_destroy_write_struct(&png, &info);
    free(row);
    return sound;
}
