/* Files that libsndfile decodes. */
#include <errno.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "source.h"

typedef struct {
    FILE *file;
    int64_t size;
    bool hides_end;
    int error; /* errno of a failed read */
    SNDFILE *sound;
    SF_INFO info;
    int64_t position;
} decoder;

static sf_count_t length_of(void *state)
{
    return ((decoder *)state)->size;
}

static sf_count_t tell(void *state)
{
    return ftello(((decoder *)state)->file);
}

static sf_count_t move(sf_count_t offset, int whence, void *state)
{
    const decoder *d = state;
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
    d->sound = fseeko(d->file, 0, SEEK_SET) ? NULL : sf_open_virtual(&io, SFM_READ, &d->info, d);
    return d->sound != NULL;
}

/* libsndfile mends a length that runs past the end of the file, and only its log tells. */
static bool was_cut(const decoder *d)
{
    char log[8192] = "";
    sf_command(d->sound, SFC_GET_LOG_INFO, log, sizeof log);
    const char *samples = strstr(log, "SSND :"), *remark = samples ? strstr(samples, "(should be") : NULL;
    return (remark && remark < strchr(samples, '\n')) || strstr(log, "end-of-stream") ||
           strstr(log, "End-Of-Stream");
}

static int64_t decode(source *s, float *samples, int64_t frames)
{
    decoder *d = s->state;
    frames = sf_readf_float(d->sound, samples, frames);
    d->position += frames;
    const bool broken = sf_error(d->sound) != SF_ERR_NO_ERROR;
    if (d->error || (broken && tell(d) < d->size)) {
        describe(&s->trouble,
                 "it is damaged after %.1f s (%s); restore it, or analyse the part before with --duration",
                 (double)d->position / d->info.samplerate,
                 d->error ? strerror(d->error) : sf_strerror(d->sound));
        return -1;
    }
    const bool short_of_header = d->info.frames != SF_COUNT_MAX && d->position < d->info.frames;
    if (broken || (frames == 0 && (short_of_header || was_cut(d))))
        describe(&s->trouble, ENDS_EARLY);
    return frames;
}

static bool seek(source *s, int64_t frame)
{
    decoder *d = s->state;
    if (d->hides_end)
        return false;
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
    if (start(d) && (d->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) {
        /* Given a file's size, the MP3 decoder guesses a length and stops there. Without it, it reads to the
         * end. */
        sf_close(d->sound);
        d->hides_end = true;
        start(d);
    }
    if (!d->sound) {
        close_decoder(s);
        return false;
    }
    s->ops = &ops;
    s->format.frames = d->info.frames > INT64_C(1) << 42 ? -1 : d->info.frames;
    return set_format(s, d->info.samplerate, d->info.channels);
}
