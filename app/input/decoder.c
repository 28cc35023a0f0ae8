/* Files that libsndfile decodes. */
#include <errno.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "source.h"

/* This is SF_FORMAT_MPEG, which libsndfile lacks before 1.1. There it refuses an MP3, and ffmpeg reads it. */
enum { FORMAT_MPEG = 0x230000 };

typedef struct {
    FILE *file;
    int64_t size;
    int64_t origin; /* libsndfile sees the file from here on */
    bool hides_end;
    int error; /* errno of a failed read */
    SNDFILE *sound;
    SF_INFO info;
    int64_t position;
} decoder;

static sf_count_t length_of(void *state)
{
    const decoder *d = state;
    return d->size - d->origin;
}

static sf_count_t tell(void *state)
{
    const decoder *d = state;
    return ftello(d->file) - d->origin;
}

static sf_count_t move(sf_count_t offset, int whence, void *state)
{
    const decoder *d = state;
    offset += whence == SEEK_SET ? d->origin : 0;
    return (d->hides_end && whence == SEEK_END) || fseeko(d->file, offset, whence) ? -1 : tell(state);
}

static sf_count_t fetch(void *to, sf_count_t count, void *state)
{
    decoder *d = state;
    const size_t got = fread(to, 1, (size_t)count, d->file);
    if (ferror(d->file))
        d->error = errno;
    return (sf_count_t)got;
}

static bool start(decoder *d)
{
    static SF_VIRTUAL_IO io = {.get_filelen = length_of, .seek = move, .read = fetch, .tell = tell};
    d->info = (SF_INFO){0};
    d->sound = fseeko(d->file, d->origin, SEEK_SET) ? NULL : sf_open_virtual(&io, SFM_READ, &d->info, d);
    return d->sound != NULL;
}

static bool is_a(const decoder *d, int32_t container)
{
    return (d->info.format & SF_FORMAT_TYPEMASK) == container;
}

/* libsndfile decodes only the first of several Ogg streams. There are several if the last page is another's.
 */
static bool is_chained(const decoder *d)
{
    enum { SERIAL = 14, HEADER = 18, LONGEST_PAGE = 65307 };
    uint8_t first[HEADER], tail[LONGEST_PAGE];
    const int fd = fileno(d->file);
    if (!is_a(d, SF_FORMAT_OGG) || pread(fd, first, HEADER, 0) != HEADER)
        return false;
    for (ssize_t at = pread(fd, tail, sizeof tail, MAX(d->size - LONGEST_PAGE, 0)) - HEADER; at >= 0; at--)
        if (memcmp(tail + at, "OggS", sizeof "OggS") == 0)
            return memcmp(tail + at + SERIAL, first + SERIAL, HEADER - SERIAL) != 0;
    return false;
}

/* MP3s that were joined end to end keep the first one's length. Starts decoding again where that ran out. */
static bool resume(source *s, decoder *d)
{
    const int64_t used = tell(d);
    if (!d->hides_end || used <= 0 || length_of(d) - used < 2048)
        return false;
    sf_close(d->sound);
    d->origin += used;
    if (!start(d))
        return false;
    if (d->info.samplerate == (int)s->format.rate && d->info.channels == (int)s->format.channels)
        return true;
    describe(&s->trouble,
             "it goes on at another rate or with other channels, and only its first part was analysed");
    return false;
}

/* libsndfile mends a length that runs past the end of the file and skips bad Ogg pages. Only its log tells.
 */
static bool logged(const decoder *d, const char *line, const char *remark)
{
    char log[8192] = "";
    sf_command(d->sound, SFC_GET_LOG_INFO, log, sizeof log);
    const char *start = strstr(log, line), *found = start ? strstr(start, remark) : NULL;
    return found && found < strchrnul(start, '\n');
}

static int64_t damaged(source *s, const char *how)
{
    describe(&s->trouble, "it is damaged (%s); restore it from a copy", how);
    return -1;
}

/* When an MP3 breaks off, libsndfile forgets all that the same call had decoded, so those calls are kept
 * short. */
static int64_t read_frames(const decoder *d, float *samples, int64_t wanted)
{
    const int64_t step = d->hides_end ? 1152 : wanted;
    int64_t frames = 0;
    for (int64_t got = step; got == step && frames < wanted && !sf_error(d->sound); frames += got)
        got = sf_readf_float(d->sound, samples + frames * d->info.channels, MIN(step, wanted - frames));
    return frames;
}

static int64_t decode(source *s, float *samples, int64_t wanted)
{
    decoder *d = s->state;
    const int64_t frames = read_frames(d, samples, wanted);
    d->position += frames;
    const bool broken = sf_error(d->sound) != SF_ERR_NO_ERROR;
    if (d->error || (broken && tell(d) < length_of(d)))
        return damaged(s, d->error ? strerror(d->error) : sf_strerror(d->sound));
    if (broken)
        describe(&s->trouble, ENDS_EARLY);
    if (frames > 0)
        return frames;

    const bool lacking =
        d->info.frames == SF_COUNT_MAX ? is_a(d, SF_FORMAT_OGG) : d->position < d->info.frames;
    if (lacking && logged(d, "Ogg : Warning", "hole"))
        return damaged(s, "some of its pages are lost");
    if (lacking || logged(d, "SSND :", "(should be") || logged(d, "Last page lacks", "end-of-stream"))
        describe(&s->trouble, ENDS_EARLY);
    if (!resume(s, d))
        return 0;
    return d->position = read_frames(d, samples, wanted);
}

static bool seek(source *s, int64_t frame)
{
    decoder *d = s->state;
    if (sf_seek(d->sound, frame, SEEK_SET) == frame) {
        d->position = frame;
        return true;
    }
    sf_close(d->sound); /* a failed seek can leave a decoder anywhere */
    start(d);
    return false;
}

static void close_decoder(source *s)
{
    decoder *d = s->state;
    if (d->sound)
        sf_close(d->sound);
    fclose(d->file);
    free(d);
}

bool open_decoder(source *s, int fd)
{
    static const source_ops ops = {.read = decode, .seek = seek, .close = close_decoder};
    struct stat status;
    decoder *d = s->state = calloc(1, sizeof *d);
    if (!d || fstat(fd, &status) || !(d->file = fdopen(fd, "rb"))) {
        free(d);
        close(fd);
        return NO_MEMORY(&s->trouble);
    }
    d->size = status.st_size;
    if (start(d) && is_a(d, FORMAT_MPEG)) {
        /* Given a file's size, the MP3 decoder guesses a length and stops there. Without it, it reads to the
         * end. */
        sf_close(d->sound);
        d->hides_end = true;
        start(d);
    }
    if (!d->sound || is_chained(d)) {
        close_decoder(s);
        return false;
    }
    s->ops = &ops;
    static const char *const ogg_layouts[] = {"FFFSSL", "FFFSSFL",
                                              "FFFSSFFL"}; /* fewer channels weigh as in a WAV */
    if (is_a(d, SF_FORMAT_OGG) && d->info.channels >= 6 && d->info.channels <= 8)
        snprintf(s->format.layout, sizeof s->format.layout, "%s", ogg_layouts[d->info.channels - 6]);
    s->format.seekable = !d->hides_end;
    s->format.frames = d->info.frames > INT64_C(1) << 42 ? -1 : d->info.frames;
    return set_format(s, d->info.samplerate, d->info.channels);
}
