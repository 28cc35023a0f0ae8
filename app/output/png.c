#include "png.h"

#include <spng.h>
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

static int begin(spng_ctx *png, FILE *file, box size, const colour *palette)
{
    spng_set_png_file(png, file);
    spng_set_ihdr(png, &(struct spng_ihdr){.width = (uint32_t)size.w,
                                           .height = (uint32_t)size.h,
                                           .bit_depth = 8,
                                           .color_type = palette ? SPNG_COLOR_TYPE_INDEXED
                                                                 : SPNG_COLOR_TYPE_TRUECOLOR});
    if (palette) {
        struct spng_plte entries = {.n_entries = 256};
        for (size_t i = 0; i < 256; i++)
            entries.entries[i] =
                (struct spng_plte_entry){part(palette[i], 0), part(palette[i], 1), part(palette[i], 2), 255};
        spng_set_plte(png, &entries);
        /* A spectrogram has no repeats to search for, but neighbours in time are alike. */
        spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB);
        spng_set_option(png, SPNG_IMG_COMPRESSION_STRATEGY, Z_RLE);
    }
    return spng_encode_image(png, NULL, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
}

bool write_png(draft *d, const canvas *c, const colour *palette, problem *p)
{
    const size_t width = (size_t)c->clip.w, row_bytes = palette ? width : 3 * width;
    uint32_t remembered[1 << REMEMBERED_BITS];
    for (size_t i = 0, black = palette ? nearest(palette, 0) : 0; i < COUNT(remembered); i++)
        remembered[i] = (uint32_t)black;
    uint8_t *row = malloc(row_bytes);
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    int result = row && png ? begin(png, d->file, c->clip, palette) : SPNG_EMEM;
    for (int32_t y = 0; !result; y++) {
        const colour *pixels = pixel_at(c, 0, y);
        if (palette)
            index_row(row, pixels, width, palette, remembered);
        else
            for (size_t i = 0; i < row_bytes; i++)
                row[i] = part(pixels[i / 3], (uint32_t)(i % 3));
        result = spng_encode_row(png, row, row_bytes);
    }
    const bool sound = result == SPNG_EOI || (result < 0 ? write_failed(d->name, p) : NO_MEMORY(p));
    spng_ctx_free(png);
    free(row);
    return sound;
}
