/* PCM that is read to its end, whatever its header claims. libsndfile converts it, and is only ever asked for
 * frames that have arrived, so it never blocks. */
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "descriptor.h"
#include "file.h"
#include "source.h"
#include "wav.h"

typedef struct {
    wav_header header;
    int64_t frames; /* A file has at least this many side by side. */
    int64_t first_byte, first_checkpoint;
    int64_t checkpoint; /* where the header says that the samples end and metadata may follow */
    bool is_whole;      /* The header's length has proved right, so nothing after it is a sample. */
    bool has_ended;
    SNDFILE *converter;
    byte_reader bytes;
} stream;

static sf_count_t endless(void *state)
{
    (void)state;
    return INT64_C(1) << 60;
}

static sf_count_t at_start(void *state)
{
    (void)state;
    return 0;
}

static sf_count_t stay(sf_count_t offset, int whence, void *state)
{
    (void)whence, (void)state;
    return offset;
}

static sf_count_t hand_over(void *to, sf_count_t count, void *state)
{
    byte_reader *bytes = &((stream *)state)->bytes;
    const size_t given = MIN((size_t)count, bytes_await(bytes, 0));
    memcpy(to, bytes_held(bytes), given);
    bytes_skip(bytes, given);
    return (sf_count_t)given;
}

static int64_t end_of_samples(const stream *st, const wav_header *header)
{
    return st->bytes.position + MIN(header->data_bytes, UNDECLARED - st->bytes.position);
}

static void join_next_wav(source *s, stream *st)
{
    const int64_t start = st->bytes.position;
    wav_header next;
    if (read_wav_header(&st->bytes, &next) == WAV_READ && next.rate == st->header.rate &&
        next.channels == st->header.channels && next.encoding == st->header.encoding) {
        st->checkpoint = end_of_samples(st, &next);
        return;
    }
    st->has_ended = true;
    error_set(&s->error,
              "its bytes from %lld on are a WAV in another format, and were not read; split it there",
              (long long)start);
}

/* What follows the samples is metadata, another WAV, or more samples than the header knew of. */
static void pass_checkpoint(source *s, stream *st)
{
    byte_reader *bytes = &st->bytes;
    const bool had_samples = st->header.data_bytes > 0;
    if (had_samples)
        bytes_skip(bytes, (uint64_t)(st->checkpoint - bytes->position));
    st->checkpoint = UNDECLARED;
    for (uint64_t length = 1; length > 0; bytes_skip(bytes, length)) {
        const size_t held = bytes_await(bytes, WAV_CHUNK_START);
        if (wav_starts_here(bytes)) {
            join_next_wav(s, st);
            return;
        }
        length = wav_chunk_length(&st->header, bytes_held(bytes), held);
        if (length > 0 && *bytes_held(bytes) == 0)
            length = 1; /* This is a byte of padding. */
        else if (length == 0 && held <= WAV_CHUNK_HEADER && had_samples)
            length = held;
    }
    st->has_ended = st->is_whole;
}

static int64_t read_stream(source *s, float *samples, int64_t frames)
{
    stream *st = s->state;
    const int64_t frame_bytes = st->header.frame_bytes;
    while (st->checkpoint - st->bytes.position < frame_bytes)
        pass_checkpoint(s, st);
    if (st->has_ended)
        return 0;
    const int64_t held = (int64_t)bytes_await(&st->bytes, (size_t)frame_bytes);
    if (st->bytes.error) {
        error_set(&s->error, "cannot read it: %s", strerror(st->bytes.error));
        return -1;
    }
    frames = MIN(frames, MIN(held, st->checkpoint - st->bytes.position) / frame_bytes);
    return frames > 0 ? sf_readf_float(st->converter, samples, frames) : 0;
}

static int64_t seek_stream(source *s, int64_t frame)
{
    stream *st = s->state;
    frame = MIN(frame, st->frames);
    const int64_t position = st->first_byte + frame * st->header.frame_bytes;
    descriptor_seek(s->fd, position);
    bytes_begin(&st->bytes, s->fd, &s->stopping);
    st->bytes.position = position;
    st->checkpoint = position > st->first_checkpoint ? UNDECLARED : st->first_checkpoint;
    st->has_ended = false;
    return frame;
}

static void close_stream(source *s)
{
    stream *st = s->state;
    if (st->converter)
        sf_close(st->converter);
    free(st);
}

static bool read_header(source *s, stream *st)
{
    static const int32_t subtypes[RAW_FORMATS] = {0, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32,
                                                  SF_FORMAT_FLOAT};
    const input_spec *spec = &s->spec;
    if (spec->raw) {
        st->header = (wav_header){spec->rate, spec->channels, spec->channels * MIN(spec->raw + 1, 4),
                                  subtypes[spec->raw] | SF_ENDIAN_LITTLE, .data_bytes = UNDECLARED};
        return true;
    }
    if (bytes_await(&st->bytes, 1) == 0)
        return FAILED(&s->error, "it is empty; send WAV, or PCM with --raw");
    const wav_result result = read_wav_header(&st->bytes, &st->header);
    if (result == WAV_ABSENT)
        return FAILED(&s->error, "a pipe must carry WAV, or PCM with --raw; give other formats as a file");
    if (result == WAV_BROKEN)
        return FAILED(&s->error,
                      "its WAV header is damaged or cut short; restore it, or check what wrote it");
    return st->header.encoding ||
           FAILED(&s->error, "a piped WAV must hold plain samples; give this one as a file");
}

/* Compares the length in a file's header with the file. */
static void find_length(source *s, stream *st)
{
    int64_t end = file_info_of_descriptor(s->fd).bytes;
    if (st->checkpoint <= end) {
        uint8_t next[WAV_CHUNK_START];
        const int64_t held = descriptor_read_at(s->fd, next, sizeof next, st->checkpoint);
        st->is_whole = held <= WAV_CHUNK_HEADER || wav_chunk_length(&st->header, next, (size_t)held) > 0;
        if (st->is_whole)
            end = st->checkpoint;
        else
            error_set(&s->error, "its header was never completed, so it was analysed to the end of the file");
    } else if (st->header.data_bytes != UNDECLARED) {
        error_set(&s->error, ENDS_EARLY);
    }
    s->format.frames = st->frames = (end - st->first_byte) / st->header.frame_bytes;
    s->format.seekable = true;
}

bool open_stream(source *s)
{
    static const source_ops ops = {.read = read_stream, .seek = seek_stream, .close = close_stream};
    static SF_VIRTUAL_IO io = {.get_filelen = endless, .seek = stay, .read = hand_over, .tell = at_start};
    if (s->spec.track > 1)
        return FAILED(&s->error, "it has only 1 audio track; choose another --track");
    stream *st = s->state = calloc(1, sizeof *st);
    if (!st)
        return NO_MEMORY(&s->error);
    s->ops = &ops;
    bytes_begin(&st->bytes, s->fd, &s->stopping);
    if (!read_header(s, st) || !set_format(s, st->header.rate, st->header.channels))
        return false;
    speaker_layout(st->header.speakers, s->format.layout);
    st->first_byte = st->bytes.position;
    st->checkpoint = st->first_checkpoint = end_of_samples(st, &st->header);
    if (!s->format.stream)
        find_length(s, st);
    SF_INFO info = {.samplerate = (int)s->format.rate,
                    .channels = (int)s->format.channels,
                    .format = SF_FORMAT_RAW | st->header.encoding};
    st->converter = sf_open_virtual(&io, SFM_READ, &info, st);
    return st->converter || NO_MEMORY(&s->error);
}
