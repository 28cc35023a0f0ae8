/* Opens a file or a pipe. Plain PCM goes to pcm.c, and any other format to decoder.c. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "descriptor.h"
#include "file.h"
#include "path.h"
#include "source.h"
#include "wav.h"

static bool open_by_container(source *s)
{
    byte_reader *bytes = malloc(sizeof *bytes);
    if (!bytes)
        return NO_MEMORY(&s->error);
    bytes_begin(bytes, s->fd, &s->stopping);
    wav_header header;
    const wav_result result = read_wav_header(bytes, &header);
    free(bytes);
    descriptor_seek(s->fd, 0);
    if (result == WAV_ABSENT)
        return open_decoder(s);
    if (result == WAV_BROKEN)
        return open_pcm(s); /* It meets the same damage, and describes it. */
    if (!set_format(s, header.rate, header.channels))
        return false;
    return header.encoding ? open_pcm(s) : open_decoder(s);
}

bool file_is_unchanged(source *s)
{
    if (s->format.version.bytes == 0 || file_version_holds(&s->format.version, s->fd))
        return true;
    s->has_changed = true;
    return FAILED(&s->error, "it has changed since it was opened; open it again");
}

static bool open_failed(source *s)
{
    return FAILED(&s->error, "cannot open it: %s; check the path", strerror(errno));
}

bool open_file(source *s)
{
    const bool is_stdin = strcmp(s->spec.path, "-") == 0;
    if (is_stdin) {
        snprintf(s->format.name, NAME_SIZE, "Standard input");
        if (stdin_is_terminal())
            return FAILED(&s->error, "it is a terminal; pipe audio into it");
        s->fd = descriptor_open_stdin();
    } else {
        snprintf(s->format.name, NAME_SIZE, "%.255s", base_name(s->spec.path));
        s->fd = descriptor_open_to_read(s->spec.path);
    }
    if (s->fd < 0)
        return open_failed(s);
    const file_info file = file_info_of_descriptor(s->fd);
    if (!file.exists)
        return open_failed(s);
    if (file.is_folder)
        return FAILED(&s->error, "it is a folder; name the files in it");
    s->format.stream = is_stdin || !file.is_regular;
    if (s->format.stream)
        return open_pcm(s);

    s->format.version = s->spec.version.bytes > 0 ? s->spec.version : file_version_of(s->fd);
    if (!file_is_unchanged(s))
        return false;
    if (s->spec.raw)
        return open_pcm(s);
    if (file.bytes == 0)
        return FAILED(&s->error, "it is empty; check what wrote it");
    return open_by_container(s);
}
