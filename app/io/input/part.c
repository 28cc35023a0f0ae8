#include "part.h"

#include <assert.h>
#include <string.h>

#include "bytes.h"
#include "common.h"
#include "descriptor.h"
#include "file.h"
#include "ogg_pages.h"
#include "tags.h"

enum { HEADER_BYTES = 32, SEARCH_BYTES = 1 << 15 };

struct part_format {
    const char *signature; /* A question mark stands for any byte. */
    size_t signature_bytes;
    size_t key_at; /* A search looks for this byte of the signature first, so it should be a rare one. */
    bool (*confirms)(const uint8_t *header);           /* It is NULL if the signature is enough. */
    uint64_t (*declared_bytes)(const uint8_t *header); /* It is NULL if the header gives no length. */
    bool holds_other_formats;                          /* Their signatures may be part of its contents. */
    bool holds_own_format; /* Its own signature starts another part only after the last packet. */
};

static uint64_t aiff_bytes(const uint8_t *header)
{
    return 8 + big_endian(header + 4, 4);
}

static uint64_t wave64_bytes(const uint8_t *header)
{
    return little_endian(header + 16, 8);
}

static uint64_t au_bytes(const uint8_t *header)
{
    const uint64_t sample_bytes = big_endian(header + 8, 4);
    if (sample_bytes == 0 || sample_bytes == UINT32_MAX)
        return 0;
    return big_endian(header + 4, 4) + sample_bytes;
}

/* Blocks of metadata, and those of further channels, have the same signature. */
static bool is_first_wavpack_block(const uint8_t *header)
{
    enum { FLAGS_AT = 24, INITIAL_BLOCK = 0x800 };
    return little_endian(header + FLAGS_AT, 4) & INITIAL_BLOCK;
}

#define SIGNATURE(text) .signature = (text), .signature_bytes = sizeof(text) - 1

static const part_format formats[] = {
    {SIGNATURE("fLaC?\0\0\x22")},
    {SIGNATURE("OggS\0\2\0\0\0\0\0\0\0\0")},
    {SIGNATURE("wvpk?????\4\0?????\0\0\0\0"), .confirms = is_first_wavpack_block},
    {SIGNATURE("\x1a\x45\xdf\xa3?\x42\x86\x81\1"), .holds_other_formats = true},
    {SIGNATURE("FORM????AIF"), .declared_bytes = aiff_bytes},
    {SIGNATURE("riff\x2e\x91\xcf\x11\xa5\xd6"), .declared_bytes = wave64_bytes},
    {SIGNATURE(".snd\0\0??????\0\0\0"), .declared_bytes = au_bytes},
    {SIGNATURE("RIFF????WAVE")},
    {SIGNATURE("RF64????WAVE")},
    {SIGNATURE("caff\0\1\0\0desc")},
    {SIGNATURE("TTA1\1\0?\0?\0")},
    {SIGNATURE("\0\0\0?ftyp"), .key_at = 4, .holds_other_formats = true, .holds_own_format = true},
};

static bool matches(const part_format *format, const uint8_t header[HEADER_BYTES])
{
    assert(format->signature_bytes <= HEADER_BYTES);
    for (size_t i = 0; i < format->signature_bytes; i++)
        if (format->signature[i] != '?' && (uint8_t)format->signature[i] != header[i])
            return false;
    return !format->confirms || format->confirms(header);
}

/* Returns the first offset from `from` up to `to` that has the format's signature, or NO_OFFSET. */
static int64_t find_signature(int fd, const part_format *format, int64_t from, int64_t to)
{
    uint8_t bytes[SEARCH_BYTES + HEADER_BYTES];
    for (; from < to; from += SEARCH_BYTES) {
        const int64_t got = descriptor_read_at(fd, bytes, sizeof bytes, from);
        if (got <= HEADER_BYTES)
            break;
        const uint8_t *keys = bytes + format->key_at, *end = keys + MIN(got - HEADER_BYTES, to - from);
        for (const uint8_t *key = keys; key < end; key++) {
            key = memchr(key, format->signature[format->key_at], (size_t)(end - key));
            if (!key)
                break;
            if (matches(format, key - format->key_at))
                return from + (key - keys);
        }
    }
    return NO_OFFSET;
}

/* Reads the header at this offset, and returns its format or NULL. */
static const part_format *identify(int fd, int64_t offset, uint8_t header[HEADER_BYTES])
{
    if (descriptor_read_at(fd, header, HEADER_BYTES, offset) < HEADER_BYTES)
        return NULL;
    for (size_t i = 0; i < COUNT(formats); i++)
        if (matches(&formats[i], header))
            return &formats[i];
    return NULL;
}

bool part_starts_at(int fd, int64_t offset)
{
    uint8_t header[HEADER_BYTES];
    return identify(fd, offset, header) != NULL;
}

/* A declared length is believed only if padding, tags or another part follow it. */
static void apply_declared_length(file_part *part, int64_t start, uint64_t bytes)
{
    if (bytes <= HEADER_BYTES || bytes >= (uint64_t)(NO_OFFSET - start))
        return; /* The writer could not know the length, as with a pipe. */
    part->declared_end = start + (int64_t)bytes;
    if (part->declared_end >= part->end)
        return;
    const int64_t next = skip_padding_and_tags(part->fd, part->declared_end);
    part->has_successor = part_starts_at(part->fd, next);
    if (part->has_successor || next >= part->end)
        part->end = part->declared_end;
}

file_part part_at(int fd, int64_t first)
{
    file_part part = {
        .fd = fd, .first = first, .end = file_info_of_descriptor(fd).bytes, .declared_end = NO_OFFSET};
    const int64_t start = skip_tags(fd, first);
    uint8_t header[HEADER_BYTES];
    part.format = identify(fd, start, header);
    part.signature_end = MAX(start + 1, ogg_skip_first_pages(fd, start));
    if (part.format && part.format->declared_bytes)
        apply_declared_length(&part, start, part.format->declared_bytes(header));
    return part;
}

int64_t part_read(file_part *part, uint8_t *bytes, size_t count, int64_t offset)
{
    assert(offset >= 0);
    if (offset >= part->end - part->first)
        return 0;
    const int64_t from = part->first + offset;
    int64_t to = MIN(from + (int64_t)count, part->end);
    if (part->format && !part->format->holds_own_format) {
        const int64_t next = find_signature(part->fd, part->format, MAX(from, part->signature_end), to);
        if (next != NO_OFFSET) {
            part->has_successor = true;
            part->end = to = next;
        }
    }
    return descriptor_read_at(part->fd, bytes, (size_t)(to - from), from);
}

bool part_is_cut(const file_part *part)
{
    return part->declared_end != NO_OFFSET && part->declared_end > part->end;
}

int64_t part_find_next(const file_part *part, int64_t from)
{
    from = MAX(from, part->signature_end);
    int64_t next = NO_OFFSET;
    for (const part_format *format = formats; format < formats + COUNT(formats); format++) {
        if (part->format && part->format->holds_other_formats && format != part->format)
            continue;
        const int64_t found = find_signature(part->fd, format, from, next);
        next = MIN(next, found);
    }
    return next;
}
