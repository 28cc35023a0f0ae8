#include "wav.h"

#include <ctype.h>
#include <sndfile.h>
#include <string.h>

#include "common.h"
#include "tags.h"

enum { TAG_PCM = 1, TAG_FLOAT = 3, TAG_ALAW = 6, TAG_ULAW = 7, TAG_EXTENSIBLE = 0xfffe };
enum { RIFF_HEADER = 12, SHORTEST_FORMAT = 16 };
enum { EXTENSIBLE_FORMAT = 28 }; /* An extensible format chunk is read as far as this, where its tag ends. */

static uint64_t read_number(const wav_header *header, const uint8_t *bytes, size_t size)
{
    return header->big_endian ? big_endian(bytes, size) : little_endian(bytes, size);
}

static bool starts_with(const uint8_t *bytes, const char *id)
{
    return memcmp(bytes, id, strlen(id)) == 0;
}

static void read_format(wav_header *header, const uint8_t *chunk, size_t size)
{
    static const struct {
        uint64_t tag, bytes;
        int32_t subtype;
    } encodings[] = {
        {.tag = TAG_PCM, .bytes = 1, .subtype = SF_FORMAT_PCM_U8},
        {.tag = TAG_PCM, .bytes = 2, .subtype = SF_FORMAT_PCM_16},
        {.tag = TAG_PCM, .bytes = 3, .subtype = SF_FORMAT_PCM_24},
        {.tag = TAG_PCM, .bytes = 4, .subtype = SF_FORMAT_PCM_32},
        {.tag = TAG_FLOAT, .bytes = 4, .subtype = SF_FORMAT_FLOAT},
        {.tag = TAG_FLOAT, .bytes = 8, .subtype = SF_FORMAT_DOUBLE},
        {.tag = TAG_ALAW, .bytes = 1, .subtype = SF_FORMAT_ALAW},
        {.tag = TAG_ULAW, .bytes = 1, .subtype = SF_FORMAT_ULAW},
    };
    uint64_t tag = read_number(header, chunk, 2);
    if (tag == TAG_EXTENSIBLE && size >= EXTENSIBLE_FORMAT) {
        header->speakers = (uint32_t)read_number(header, chunk + 20, 4);
        tag = read_number(header, chunk + 24, 4) & 0xffff;
    }
    header->channels = (int64_t)read_number(header, chunk + 2, 2);
    header->rate = (int64_t)read_number(header, chunk + 4, 4);
    header->frame_bytes = (uint32_t)read_number(header, chunk + 12, 2);
    header->encoding = 0;
    for (size_t i = 0; i < COUNT(encodings); i++)
        if (encodings[i].tag == tag && encodings[i].bytes * (uint64_t)header->channels == header->frame_bytes)
            header->encoding = encodings[i].subtype | (header->big_endian ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE);
}

void speaker_layout(uint32_t mask, char layout[33])
{
    /* BS.1770 raises only channels between 60 and 120 degrees from the front. The back pair is there unless
     * there is a side pair too. The channels overhead follow these. */
    enum { SIDE_PAIR = 3 << 9 };
    const char *roles = mask & SIDE_PAIR ? "FFFLFFFFFSS" : "FFFLSSFFFSS";
    for (uint32_t bit = 0; bit < 32; bit++)
        if (mask >> bit & 1)
            *layout++ = (char)(bit < strlen(roles) ? roles[bit] : 'F');
    *layout = '\0';
}

/* When ffmpeg, sox, arecord and others cannot know the size, they write all ones, or just about 2 GB. */
static bool is_placeholder(uint64_t size)
{
    return size == UINT32_MAX || (size >= 0x7fff0000 && size <= 0x80000000);
}

bool wav_starts_here(byte_reader *r)
{
    if (bytes_await(r, RIFF_HEADER) < RIFF_HEADER)
        return false;
    const uint8_t *bytes = bytes_held(r);
    return starts_with(bytes + WAV_CHUNK_HEADER, "WAVE") &&
           (starts_with(bytes, "RIFF") || starts_with(bytes, "RIFX") || starts_with(bytes, "RF64"));
}

/* Reads a chunk that gives the format or RF64's sizes, and ignores any other. It consumes nothing. */
static void inspect_chunk(byte_reader *r, uint64_t size, wav_header *header)
{
    if (size < SHORTEST_FORMAT)
        return;
    const size_t wanted = MIN(size, EXTENSIBLE_FORMAT);
    if (bytes_await(r, WAV_CHUNK_HEADER + wanted) < WAV_CHUNK_HEADER + wanted)
        return;
    const uint8_t *contents = bytes_held(r) + WAV_CHUNK_HEADER;
    if (starts_with(bytes_held(r), "fmt "))
        read_format(header, contents, wanted);
    else if (starts_with(bytes_held(r), "ds64"))
        header->data_bytes = (int64_t)MIN(read_number(header, contents + 8, 8), UNDECLARED);
}

wav_result read_wav_header(byte_reader *r, wav_header *header)
{
    if (!wav_starts_here(r))
        return WAV_ABSENT;
    *header = (wav_header){
        .big_endian = starts_with(bytes_held(r), "RIFX"), .channels = -1, .data_bytes = UNDECLARED};
    bytes_skip(r, RIFF_HEADER);
    while (bytes_await(r, WAV_CHUNK_HEADER) >= WAV_CHUNK_HEADER) {
        const uint64_t size = read_number(header, bytes_held(r) + 4, 4);
        if (starts_with(bytes_held(r), "data")) {
            if (!is_placeholder(size))
                header->data_bytes = (int64_t)size;
            bytes_skip(r, WAV_CHUNK_HEADER);
            const bool has_format = header->channels >= 0;
            return has_format ? WAV_READ : WAV_BROKEN;
        }
        inspect_chunk(r, size, header);
        if (!bytes_skip(r, WAV_CHUNK_HEADER + size + size % 2))
            break;
    }
    return WAV_BROKEN;
}

uint64_t wav_chunk_length(const wav_header *header, const uint8_t *bytes, size_t count)
{
    const size_t padding = count > WAV_CHUNK_HEADER && bytes[0] == 0;
    if (count < WAV_CHUNK_HEADER)
        return 0;
    bytes += padding;
    const uint64_t tags = tag_length(bytes, count - padding);
    if (tags > 0 && !starts_with(bytes, "ID3 "))
        return padding + tags;
    for (size_t i = 0; i < 4; i++)
        if (!isalnum(bytes[i]) && bytes[i] != ' ' && bytes[i] != '_')
            return 0;
    const uint64_t size = read_number(header, bytes + 4, 4);
    const bool is_plausible = size < 1 << 24 || starts_with(bytes, "RIFF") || starts_with(bytes, "RF64");
    return is_plausible ? padding + WAV_CHUNK_HEADER + size : 0;
}
