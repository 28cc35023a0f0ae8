/* Reads plain WAV and raw PCM to the end, whatever a header claims. libsndfile converts the samples. It is
 * only asked for frames that have arrived, so it never blocks. */
#include <assert.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "descriptor.h"
#include "file.h"
#include "part.h"
#include "source.h"
#include "tags.h"
#include "wav.h"

typedef struct {
    wav_header header;
    int64_t frames; /* A file has at least this many frames in one run from `first_byte`. */
    int64_t first_byte, first_data_end;
    int64_t data_end;     /* The header says that the samples end at this byte, and metadata may follow. */
    bool has_true_length; /* The header's length has proved right, so nothing after it is a sample. */
    bool has_ended;
    SNDFILE *converter;
    byte_reader bytes;
} pcm_reader;

/* These four make libsndfile see the reader as an endless file of raw samples. */

static sf_count_t virtual_length(void *state)
{
    (void)state;
    return INT64_C(1) << 60;
}

static sf_count_t virtual_tell(void *state)
{
    (void)state;
    return 0;
}

static sf_count_t virtual_seek(sf_count_t offset, int whence, void *state)
{
    (void)whence, (void)state;
    return offset;
}

static sf_count_t virtual_read(void *to, sf_count_t count, void *state)
{
    byte_reader *bytes = &((pcm_reader *)state)->bytes;
    const size_t given = MIN((size_t)count, bytes_await(bytes, 0));
    memcpy(to, bytes_held(bytes), given);
    bytes_skip(bytes, given);
    return (sf_count_t)given;
}

static int64_t end_of_samples(const pcm_reader *pcm, const wav_header *header)
{
    return pcm->bytes.position + MIN(header->data_bytes, UNDECLARED - pcm->bytes.position);
}

static bool have_same_format(const wav_header *a, const wav_header *b)
{
    return a->rate == b->rate && a->channels == b->channels && a->encoding == b->encoding;
}

static void end_before_other_format(source *s, pcm_reader *pcm, int64_t offset)
{
    pcm->has_ended = true;
    error_set(&s->error,
              "its bytes from %lld on are audio in another format, and were not read; split it there",
              (long long)offset);
}

static void join_next_wav(source *s, pcm_reader *pcm)
{
    const int64_t start = pcm->bytes.position;
    wav_header next;
    const wav_result result = read_wav_header(&pcm->bytes, &next);
    if (result == WAV_READ && have_same_format(&next, &pcm->header)) {
        pcm->data_end = end_of_samples(pcm, &next);
        return;
    }
    end_before_other_format(s, pcm, start);
}

/* Moves past the declared end of the samples. What follows is metadata, another WAV, or more samples than the
 * header knew of. */
static void skip_metadata(source *s, pcm_reader *pcm)
{
    byte_reader *bytes = &pcm->bytes;
    const bool had_samples = pcm->header.data_bytes > 0;
    if (had_samples)
        bytes_skip(bytes, (uint64_t)(pcm->data_end - bytes->position));
    pcm->data_end = UNDECLARED;
    for (uint64_t length = 1; length > 0; bytes_skip(bytes, length)) {
        const size_t held = bytes_await(bytes, WAV_CHUNK_START);
        if (wav_starts_here(bytes)) {
            join_next_wav(s, pcm);
            return;
        }
        if (pcm->has_true_length && part_starts_at(s->fd, bytes->position)) {
            end_before_other_format(s, pcm, bytes->position);
            return;
        }
        length = wav_chunk_length(&pcm->header, bytes_held(bytes), held);
        if (pcm->has_true_length && padding_length(bytes_held(bytes), held) > 0)
            length = padding_length(bytes_held(bytes), held);
        else if (length > 0 && *bytes_held(bytes) == 0)
            length = 1; /* This is a byte of padding. */
        else if (length == 0 && held <= WAV_CHUNK_HEADER && had_samples)
            length = held;
    }
    pcm->has_ended = pcm->has_true_length;
}

static int64_t read_pcm(source *s, float *samples, int64_t frames)
{
    pcm_reader *pcm = s->state;
    const int64_t frame_bytes = pcm->header.frame_bytes;
    while (pcm->data_end - pcm->bytes.position < frame_bytes)
        skip_metadata(s, pcm);
    if (pcm->has_ended)
        return 0;
    const int64_t held = (int64_t)bytes_await(&pcm->bytes, (size_t)frame_bytes);
    if (pcm->bytes.error) {
        error_set(&s->error, "cannot read it: %s", strerror(pcm->bytes.error));
        return -1;
    }
    frames = MIN(frames, MIN(held, pcm->data_end - pcm->bytes.position) / frame_bytes);
    if (frames == 0)
        return 0;
    return sf_readf_float(pcm->converter, samples, frames);
}

static int64_t seek_pcm(source *s, int64_t frame)
{
    pcm_reader *pcm = s->state;
    frame = MIN(frame, pcm->frames);
    const int64_t position = pcm->first_byte + frame * pcm->header.frame_bytes;
    descriptor_seek(s->fd, position);
    bytes_begin(&pcm->bytes, s->fd, &s->stopping);
    pcm->bytes.position = position;
    pcm->data_end = position > pcm->first_data_end ? UNDECLARED : pcm->first_data_end;
    pcm->has_ended = false;
    return frame;
}

static void close_pcm(source *s)
{
    pcm_reader *pcm = s->state;
    if (pcm->converter)
        sf_close(pcm->converter);
    free(pcm);
}

static wav_header raw_header(const input_spec *spec)
{
    static const struct {
        int32_t subtype;
        uint32_t bytes;
    } encodings[RAW_FORMATS] = {
        [RAW_S16LE] = {.subtype = SF_FORMAT_PCM_16, .bytes = 2},
        [RAW_S24LE] = {.subtype = SF_FORMAT_PCM_24, .bytes = 3},
        [RAW_S32LE] = {.subtype = SF_FORMAT_PCM_32, .bytes = 4},
        [RAW_F32LE] = {.subtype = SF_FORMAT_FLOAT, .bytes = 4},
    };
    return (wav_header){.rate = spec->rate,
                        .channels = spec->channels,
                        .frame_bytes = spec->channels * encodings[spec->raw].bytes,
                        .encoding = encodings[spec->raw].subtype | SF_ENDIAN_LITTLE,
                        .data_bytes = UNDECLARED};
}

static bool read_header(source *s, pcm_reader *pcm)
{
    if (s->spec.raw) {
        pcm->header = raw_header(&s->spec);
        return true;
    }
    if (bytes_await(&pcm->bytes, 1) == 0)
        return FAILED(&s->error, "it is empty; send WAV, or PCM with --raw");
    const wav_result result = read_wav_header(&pcm->bytes, &pcm->header);
    if (result == WAV_ABSENT)
        return FAILED(&s->error, "a pipe must carry WAV, or PCM with --raw; give other formats as a file");
    if (result == WAV_BROKEN)
        return FAILED(&s->error,
                      "its WAV header is damaged or cut short; restore it, or check what wrote it");
    if (!pcm->header.encoding)
        return FAILED(&s->error, "a piped WAV must hold plain samples; give this one as a file");
    return true;
}

static bool starts_metadata_or_ends(const source *s, const wav_header *header, int64_t offset)
{
    uint8_t next[WAV_CHUNK_START];
    const int64_t held = descriptor_read_at(s->fd, next, sizeof next, offset);
    return held <= WAV_CHUNK_HEADER || wav_chunk_length(header, next, (size_t)held) > 0 ||
           part_starts_at(s->fd, offset);
}

/* Zeros after the declared end are silence if more samples follow them, or if the header declares none. */
static bool ends_as_declared(const source *s, const pcm_reader *pcm)
{
    if (starts_metadata_or_ends(s, &pcm->header, pcm->data_end))
        return true;
    return pcm->header.data_bytes > 0 &&
           starts_metadata_or_ends(s, &pcm->header, skip_padding(s->fd, pcm->data_end));
}

/* Compares the length in a file's header with the file. */
static void find_length(source *s, pcm_reader *pcm)
{
    int64_t end = file_info_of_descriptor(s->fd).bytes;
    if (pcm->data_end <= end) {
        pcm->has_true_length = ends_as_declared(s, pcm);
        if (pcm->has_true_length)
            end = pcm->data_end;
        else
            error_set(&s->error, "its header was never completed, so it was analysed to the end of the file");
    } else if (pcm->header.data_bytes != UNDECLARED) {
        error_set(&s->error, ENDS_EARLY);
    }
    s->format.frames = pcm->frames = (end - pcm->first_byte) / pcm->header.frame_bytes;
    s->format.seekable = true;
}

bool open_pcm(source *s)
{
    static const source_ops ops = {.read = read_pcm, .seek = seek_pcm, .close = close_pcm};
    static SF_VIRTUAL_IO io = {
        .get_filelen = virtual_length, .seek = virtual_seek, .read = virtual_read, .tell = virtual_tell};
    if (s->spec.track > 1)
        return FAILED(&s->error, "it has only 1 audio track; choose another --track");
    pcm_reader *pcm = calloc(1, sizeof *pcm);
    if (!pcm)
        return NO_MEMORY(&s->error);
    s->state = pcm;
    s->ops = &ops;
    bytes_begin(&pcm->bytes, s->fd, &s->stopping);
    if (!read_header(s, pcm))
        return false;
    if (!set_format(s, pcm->header.rate, pcm->header.channels))
        return false;
    assert(pcm->header.frame_bytes > 0);
    speaker_layout(pcm->header.speakers, s->format.layout);
    pcm->first_byte = pcm->bytes.position;
    pcm->data_end = pcm->first_data_end = end_of_samples(pcm, &pcm->header);
    if (!s->format.stream)
        find_length(s, pcm);
    SF_INFO info = {.samplerate = (int)s->format.rate,
                    .channels = (int)s->format.channels,
                    .format = SF_FORMAT_RAW | pcm->header.encoding};
    pcm->converter = sf_open_virtual(&io, SFM_READ, &info, pcm);
    if (!pcm->converter)
        return NO_MEMORY(&s->error);
    return true;
}
