#include "wav.h"

#include <ctype.h>
#include <sndfile.h>
#include <string.h>

#include "common.h"
#include "tags.h"

enum { TAG_PCM = 1, TAG_FLOAT = 3, TAG_ALAW = 6, TAG_ULAW = 7, TAG_EXTENSIBLE = 0xfffe };

static uint64_t number(const wav_header *header, const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[header->big_endian ? i : size - 1 - i];
    return value;
}

static bool is(const uint8_t *bytes, const char *id)
{
    return memcmp(bytes, id, strlen(id)) == 0;
}

static void read_format(wav_header *header, const uint8_t *chunk, size_t size)
{
    static const struct {
        uint64_t tag, bytes;
        int32_t subtype;
    } encodings[] = {
        {TAG_PCM, 1, SF_FORMAT_PCM_U8}, {TAG_PCM, 2, SF_FORMAT_PCM_16},  {TAG_PCM, 3, SF_FORMAT_PCM_24},
        {TAG_PCM, 4, SF_FORMAT_PCM_32}, {TAG_FLOAT, 4, SF_FORMAT_FLOAT}, {TAG_FLOAT, 8, SF_FORMAT_DOUBLE},
        {TAG_ALAW, 1, SF_FORMAT_ALAW},  {TAG_ULAW, 1, SF_FORMAT_ULAW},
    };
    uint64_t tag = number(header, chunk, 2);
    if (tag == TAG_EXTENSIBLE && size >= 28) {
        header->speakers = (uint32_t)number(header, chunk + 20, 4);
        tag = number(header, chunk + 24, 4) & 0xffff;
    }
    header->channels = (int64_t)number(header, chunk + 2, 2);
    header->rate = (int64_t)number(header, chunk + 4, 4);
    header->frame_bytes = (uint32_t)number(header, chunk + 12, 2);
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

/* What ffmpeg, sox, arecord and others write when they cannot know: all ones, or just about 2 GB. */
static bool is_placeholder(uint64_t size)
{
    return size == UINT32_MAX || (size >= 0x7fff0000 && size <= 0x80000000);
}

bool wav_starts_here(byte_reader *r)
{
    return bytes_await(r, 12) >= 12 && is(bytes_held(r) + 8, "WAVE") &&
           (is(bytes_held(r), "RIFF") || is(bytes_held(r), "RIFX") || is(bytes_held(r), "RF64"));
}

wav_result read_wav_header(byte_reader *r, wav_header *header)
{
    if (!wav_starts_here(r))
        return WAV_ABSENT;
    *header = (wav_header){.big_endian = is(bytes_held(r), "RIFX"), .channels = -1, .data_bytes = UNDECLARED};
    for (uint64_t skip = 12; bytes_skip(r, skip) && bytes_await(r, 8) >= 8;) {
        const uint64_t size = number(header, bytes_held(r) + 4, 4);
        if (is(bytes_held(r), "data")) {
            if (!is_placeholder(size))
                header->data_bytes = (int64_t)size;
            bytes_skip(r, 8);
            return header->channels < 0 ? WAV_BROKEN : WAV_READ;
        }
        const size_t wanted = MIN(size, 28);
        if (size >= 16 && bytes_await(r, 8 + wanted) >= 8 + wanted) {
            if (is(bytes_held(r), "fmt "))
                read_format(header, bytes_held(r) + 8, wanted);
            else if (is(bytes_held(r), "ds64"))
                header->data_bytes = (int64_t)MIN(number(header, bytes_held(r) + 16, 8), UNDECLARED);
        }
        skip = 8 + size + size % 2;
    }
    return WAV_BROKEN;
}

uint64_t wav_chunk_length(const wav_header *header, const uint8_t *bytes, size_t count)
{
    const size_t padding = count > 8 && bytes[0] == 0;
    if (count < 8)
        return 0;
    bytes += padding;
    const uint64_t tags = tag_length(bytes, count - padding);
    if (tags > 0 && !is(bytes, "ID3 "))
        return padding + tags;
    for (size_t i = 0; i < 4; i++)
        if (!isalnum(bytes[i]) && bytes[i] != ' ' && bytes[i] != '_')
            return 0;
    const uint64_t size = number(header, bytes + 4, 4);
    return size < 1 << 24 || is(bytes, "RIFF") || is(bytes, "RF64") ? padding + 8 + size : 0;
}
