/* Decides who reads a file: libsndfile, our own PCM stream or ffmpeg. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/paths.h"
#include "source.h"
#include "wav.h"

typedef enum { USE_DECODER, USE_STREAM, USE_NOTHING } reader;

/* libsndfile believes a WAV's header, so this compares it with the file. */
static reader inspect(source *s, byte_reader *bytes, int64_t size)
{
    wav_header header;
    const wav_result result = read_wav_header(bytes, &header);
    if (result == WAV_BROKEN) {
        describe(&s->trouble, "its WAV header is damaged or cut short; restore it from a copy");
        return USE_NOTHING;
    }
    if (result == WAV_ABSENT)
        return USE_DECODER;
    if (!set_format(s, header.rate, header.channels))
        return USE_NOTHING;
    wav_layout(&header, s->format.layout);
    const reader plain = header.encoding ? USE_STREAM : USE_DECODER;
    if (header.data_bytes == UNDECLARED)
        return plain;

    const int64_t beyond = size - bytes->position - header.data_bytes;
    uint8_t next[WAV_CHUNK_START];
    if (beyond < 0)
        describe(&s->trouble, ENDS_EARLY);
    if (beyond < (int64_t)sizeof next || pread(bytes->fd, next, sizeof next, size - beyond) != sizeof next ||
        wav_chunk_length(&header, next, sizeof next) > 0)
        return USE_DECODER;
    describe(&s->trouble, "its header was never completed, so it was analysed %s",
             header.encoding ? "to the end of the file" : "as far as the header says");
    return plain;
}

static reader choose_reader(source *s, int fd)
{
    struct stat file;
    if (fstat(fd, &file) || S_ISDIR(file.st_mode)) {
        describe(&s->trouble, "it is a folder; name the files in it");
        return USE_NOTHING;
    }
    s->format.stream |= !S_ISREG(file.st_mode);
    s->format.version.file = (int64_t)file.st_ino;
    s->format.version.bytes = file.st_size;
    s->format.version.changed_ns = file.st_mtim.tv_sec * INT64_C(1000000000) + file.st_mtim.tv_nsec;
    if (s->format.stream || s->spec.raw)
        return USE_STREAM;
    byte_reader *bytes = file.st_size > 0 ? calloc(1, sizeof *bytes) : NULL;
    if (!bytes) {
        describe(&s->trouble, file.st_size > 0 ? "out of memory" : "it is empty; check what wrote it");
        return USE_NOTHING;
    }
    bytes->fd = fd;
    bytes->stopping = &s->stopping;
    const reader chosen = inspect(s, bytes, file.st_size);
    free(bytes);
    lseek(fd, 0, SEEK_SET);
    return chosen;
}

bool open_file(source *s)
{
    const char *name = s->spec.path;
    s->format.stream = strcmp(name, "-") == 0;
    snprintf(s->format.name, NAME_SIZE, "%.255s", s->format.stream ? "Standard input" : base_name(name));
    if (s->format.stream && isatty(STDIN_FILENO))
        return FAILED(&s->trouble, "it is a terminal; pipe audio into it");
    const int fd =
        s->format.stream ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(name, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return FAILED(&s->trouble, "cannot open it: %s; check the path", strerror(errno));

    switch (choose_reader(s, fd)) {
    case USE_STREAM:
        return open_stream(s, fd, &s->stopping);
    case USE_DECODER:
        return open_decoder(s, fd) || (!s->ops && open_ffmpeg(s));
    default:
        close(fd);
        return false;
    }
}
