/* libpng frames the file. The pixels go through libdeflate, which is several times faster than zlib. */
#include "png_writer.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

#include "pages.h"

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
static void index_row(uint8_t *steps, const colour *pixels, size_t count, const colour *palette,
                      uint32_t *remembered)
{
    uint8_t before = 0;
    for (size_t x = 0; x < count; x++) {
        uint32_t *entry = &remembered[pixels[x] * UINT32_C(0x9e3779b1) >> (32 - REMEMBERED_BITS)];
        if (*entry >> 8 != pixels[x])
            *entry = pixels[x] << 8 | nearest(palette, pixels[x]);
        steps[x] = (uint8_t)(*entry - before);
        before = (uint8_t)*entry;
    }
}

/* Each row is a filter's number and then each byte's difference from the pixel before, since neighbours in
 * time are alike. */
static void filter_rows(uint8_t *row, const canvas *c, const colour *palette)
{
    const size_t width = (size_t)c->clip.w, depth = palette ? 1 : 3;
    uint32_t remembered[1 << REMEMBERED_BITS];
    for (size_t i = 0, black = palette ? nearest(palette, 0) : 0; i < COUNT(remembered); i++)
        remembered[i] = (uint32_t)black;
    for (int32_t y = 0; y < c->clip.h; y++, row += depth * width) {
        const colour *pixels = pixel_at(c, 0, y);
        *row++ = PNG_FILTER_VALUE_SUB;
        if (palette)
            index_row(row, pixels, width, palette, remembered);
        else
            for (size_t i = 0; i < 3 * width; i++)
                row[i] = (uint8_t)(part(pixels[i / 3], (uint32_t)(i % 3)) -
                                   (i < 3 ? 0 : part(pixels[i / 3 - 1], (uint32_t)(i % 3))));
    }
}

static void frame(png_structp png, png_infop info, const canvas *c, const colour *palette,
                  const uint8_t *packed, size_t bytes)
{
    png_set_IHDR(png, info, (uint32_t)c->clip.w, (uint32_t)c->clip.h, 8,
                 palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (palette) {
        png_color entries[256];
        for (size_t i = 0; i < COUNT(entries); i++)
            entries[i] = (png_color){part(palette[i], 0), part(palette[i], 1), part(palette[i], 2)};
        png_set_PLTE(png, info, entries, COUNT(entries));
    }
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", packed, bytes);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

/* Instead of libpng's own handler, which prints. */
static void give_up(png_structp png, const char *message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool write_packed(atomic_file *d, const canvas *c, const colour *palette, const uint8_t *packed,
                         size_t bytes)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    volatile bool written = false;
    if (info && !setjmp(png_jmpbuf(png))) {
        png_init_io(png, d->file);
        frame(png, info, c, palette, packed, bytes);
        written = true;
    }
    png_destroy_write_struct(&png, &info);
    return written;
}

bool write_png(atomic_file *d, const canvas *c, const colour *palette, error_text *error)
{
    const size_t bytes = (size_t)c->clip.h * (1 + (size_t)c->clip.w * (palette ? 1 : 3));
    const size_t room = libdeflate_zlib_compress_bound(NULL, bytes);
    struct libdeflate_compressor *packer = libdeflate_alloc_compressor(palette ? 1 : 6);
    uint8_t *rows = allocate_large(bytes + room);
    bool ok = (packer && rows) || NO_MEMORY(error);
    if (ok) {
        filter_rows(rows, c, palette);
        const size_t packed = libdeflate_zlib_compress(packer, rows, bytes, rows + bytes, room);
        ok = write_packed(d, c, palette, rows + bytes, packed) || write_failed(d->name, error);
    }
    libdeflate_free_compressor(packer);
    free(rows);
    return ok;
}
