/* libpng writes the file's structure. libdeflate compresses the pixels, several times faster than zlib. */
#include "png_writer.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

#include "pages.h"

enum { CACHE_BITS = 12 };

static uint8_t component(colour c, uint32_t which)
{
    return (uint8_t)(c >> (16 - 8 * which));
}

static uint32_t nearest_entry(const colour *palette, colour wanted)
{
    uint32_t best = UINT32_MAX; /* This holds the distance, and the index in its low byte. */
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t distance = 0;
        for (uint32_t which = 0; which < 3; which++) {
            const int32_t step = component(palette[i], which) - component(wanted, which);
            distance += (uint32_t)(step * step);
        }
        best = MIN(best, distance << 8 | i);
    }
    return best & 0xff;
}

/* Stores the differences between the palette indices of a row's pixels. `cache` holds recent colours by their
 * hash, each with its index in the low byte. */
static void index_row(uint8_t *steps, const colour *pixels, size_t count, const colour *palette,
                      uint32_t *cache)
{
    uint8_t before = 0;
    for (size_t x = 0; x < count; x++) {
        uint32_t *entry = &cache[pixels[x] * UINT32_C(0x9e3779b1) >> (32 - CACHE_BITS)];
        if (*entry >> 8 != pixels[x])
            *entry = pixels[x] << 8 | nearest_entry(palette, pixels[x]);
        steps[x] = (uint8_t)(*entry - before);
        before = (uint8_t)*entry;
    }
}

static void rgb_row(uint8_t *steps, const colour *pixels, size_t count)
{
    colour before = 0;
    for (size_t x = 0; x < count; x++) {
        for (uint32_t which = 0; which < 3; which++)
            *steps++ = (uint8_t)(component(pixels[x], which) - component(before, which));
        before = pixels[x];
    }
}

static size_t bytes_per_pixel(const colour *palette)
{
    return palette ? 1 : 3;
}

/* Each row is a filter's number and then each byte's difference from the pixel before, since neighbours in
 * time are alike. */
static void filter_rows(uint8_t *row, const canvas *c, const colour *palette)
{
    const size_t width = (size_t)c->clip.w, depth = bytes_per_pixel(palette);
    uint32_t cache[1 << CACHE_BITS];
    const uint32_t black = palette ? nearest_entry(palette, 0) : 0;
    for (size_t i = 0; i < COUNT(cache); i++)
        cache[i] = black;
    for (int32_t y = 0; y < c->clip.h; y++, row += depth * width) {
        const colour *pixels = pixel_at(c, 0, y);
        *row++ = PNG_FILTER_VALUE_SUB;
        if (palette)
            index_row(row, pixels, width, palette, cache);
        else
            rgb_row(row, pixels, width);
    }
}

static void write_chunks(png_structp png, png_infop info, const canvas *c, const colour *palette,
                         const uint8_t *compressed, size_t bytes)
{
    png_set_IHDR(png, info, (uint32_t)c->clip.w, (uint32_t)c->clip.h, 8,
                 palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (palette) {
        png_color entries[256];
        for (size_t i = 0; i < COUNT(entries); i++)
            entries[i] = (png_color){.red = component(palette[i], 0),
                                     .green = component(palette[i], 1),
                                     .blue = component(palette[i], 2)};
        png_set_PLTE(png, info, entries, COUNT(entries));
    }
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", compressed, bytes);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

/* This replaces libpng's own handler, which prints. */
static void on_libpng_error(png_structp png, const char *message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool write_compressed(atomic_file *output, const canvas *c, const colour *palette,
                             const uint8_t *compressed, size_t bytes, error_text *error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_libpng_error, NULL);
    png_infop info = png_create_info_struct(png);
    volatile bool is_written = false;
    if (info) {
        if (setjmp(png_jmpbuf(png)) == 0) {
            png_init_io(png, output->file);
            write_chunks(png, info, c, palette, compressed, bytes);
            is_written = true;
        }
    }
    png_destroy_write_struct(&png, &info);
    if (!is_written)
        return write_failed(output->name, error);
    return true;
}

bool write_png(atomic_file *output, const canvas *c, const colour *palette, error_text *error)
{
    const size_t bytes = (size_t)c->clip.h * (1 + (size_t)c->clip.w * bytes_per_pixel(palette));
    const size_t room = libdeflate_zlib_compress_bound(NULL, bytes);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(palette ? 1 : 6);
    uint8_t *rows = allocate_large(bytes + room);
    bool ok = false;
    if (compressor && rows) {
        filter_rows(rows, c, palette);
        const size_t compressed = libdeflate_zlib_compress(compressor, rows, bytes, rows + bytes, room);
        ok = write_compressed(output, c, palette, rows + bytes, compressed, error);
    } else {
        error_set(error, NO_MEMORY_TEXT);
    }
    libdeflate_free_compressor(compressor);
    free(rows);
    return ok;
}
