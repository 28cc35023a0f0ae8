/* PCM that is read to its end, whatever its header claims. libsndfile converts it, and is only ever asked for
 * frames that have arrived, so it never blocks. */
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "source.h"
#include "wav.h"

typedef struct {
    wav_header header;
    int64_t first_byte;
    int64_t checkpoint; /* where the header says that the samples end and metadata may follow */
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

static void skip_metadata(stream *st)
{
    byte_reader *bytes = &st->bytes;
    for (uint64_t length = 1; length > 0; bytes_skip(bytes, length)) {
        const size_t held = bytes_await(bytes, WAV_CHUNK_START);
        length = held < WAV_CHUNK_START && st->header.data_bytes > 0
                     ? held
                     : wav_chunk_length(&st->header, bytes_held(bytes), held);
    }
    st->checkpoint = UNDECLARED;
}

static int64_t read_stream(source *s, float *samples, int64_t frames)
{
    stream *st = s->state;
    const int64_t frame_bytes = st->header.frame_bytes;
    if (st->checkpoint - st->bytes.position < frame_bytes) {
        bytes_skip(&st->bytes, (uint64_t)(st->checkpoint - st->bytes.position) * (st->header.data_bytes > 0));
        skip_metadata(st);
    }
    const int64_t held = (int64_t)bytes_await(&st->bytes, (size_t)frame_bytes);
    if (st->bytes.error) {
        describe(&s->trouble, "cannot read it: %s", strerror(st->bytes.error));
        return -1;
    }
    frames = MIN(frames, MIN(held, st->checkpoint - st->bytes.position) / frame_bytes);
    return frames > 0 ? sf_readf_float(st->converter, samples, frames) : 0;
}

static bool seek_stream(source *s, int64_t frame)
{
    stream *st = s->state;
    const int64_t position = st->first_byte + frame * st->header.frame_bytes;
    if (lseek(st->bytes.fd, position, SEEK_SET) < 0)
        return false;
    st->bytes.position = position;
    st->bytes.next = st->bytes.end = 0;
    st->checkpoint = position > st->checkpoint ? UNDECLARED : st->checkpoint;
    return true;
}

static void close_stream(source *s)
{
    stream *st = s->state;
    if (st->converter)
        sf_close(st->converter);
    close(st->bytes.fd);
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
        return FAILED(&s->trouble, "it is empty; send WAV, or PCM with --raw");
    const wav_result result = read_wav_header(&st->bytes, &st->header);
    if (result == WAV_ABSENT)
        return FAILED(&s->trouble, "a pipe must carry WAV, or PCM with --raw; give other formats as a file");
    if (result == WAV_BROKEN)
        return FAILED(&s->trouble, "its WAV header is damaged or cut short; check what wrote it");
    return st->header.encoding ||
           FAILED(&s->trouble, "a piped WAV must hold plain samples; give this one as a file");
}

bool open_stream(source *s, int fd, const atomic_bool *stopping)
{
    static const source_ops ops = {.read = read_stream, .seek = seek_stream, .close = close_stream};
    static SF_VIRTUAL_IO io = {.get_filelen = endless, .seek = stay, .read = hand_over, .tell = at_start};
    stream *st = s->state = calloc(1, sizeof *st);
    if (!st) {
        close(fd);
        return NO_MEMORY(&s->trouble);
    }
    s->ops = &ops;
    st->bytes.fd = fd;
    st->bytes.stopping = stopping;
    if (!read_header(s, st) || !set_format(s, st->header.rate, st->header.channels))
        return false;
    wav_layout(&st->header, s->format.layout);
    st->first_byte = st->bytes.position;
    st->checkpoint = st->first_byte + MIN(st->header.data_bytes, UNDECLARED - st->first_byte);

    struct stat file;
    s->format.seekable = !s->format.stream && fstat(fd, &file) == 0 && S_ISREG(file.st_mode);
    if (s->format.seekable)
        s->format.frames = (file.st_size - st->first_byte) / st->header.frame_bytes;
    SF_INFO info = {.samplerate = (int)s->format.rate,
                    .channels = (int)s->format.channels,
                    .format = SF_FORMAT_RAW | st->header.encoding};
    st->converter = sf_open_virtual(&io, SFM_READ, &info, st);
    return st->converter || NO_MEMORY(&s->trouble);
}
