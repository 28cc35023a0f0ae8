/* Opens a file or a pipe, and chooses its reader: our own for plain PCM, and FFmpeg's libraries for the rest.
 */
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
    if (result == WAV_READ && !set_format(s, header.rate, header.channels))
        return false;
    const bool is_compressed = result == WAV_ABSENT || (result == WAV_READ && !header.encoding);
    return is_compressed ? open_decoder(s) : open_stream(s);
}

bool file_is_unchanged(source *s)
{
    if (s->format.version.bytes == 0 || file_version_holds(&s->format.version, s->fd))
        return true;
    s->has_changed = true;
    return FAILED(&s->error, "it has changed since it was opened; open it again");
}

bool open_file(source *s)
{
    const char *name = s->spec.path;
    const bool is_stdin = strcmp(name, "-") == 0;
    snprintf(s->format.name, NAME_SIZE, "%.255s", is_stdin ? "Standard input" : base_name(name));
    if (is_stdin && stdin_is_terminal())
        return FAILED(&s->error, "it is a terminal; pipe audio into it");
    s->fd = is_stdin ? descriptor_open_stdin() : descriptor_open_to_read(name);
    const file_info file = s->fd >= 0 ? file_info_of_descriptor(s->fd) : (file_info){0};
    if (!file.exists)
        return FAILED(&s->error, "cannot open it: %s; check the path", strerror(errno));
    if (file.is_folder)
        return FAILED(&s->error, "it is a folder; name the files in it");
    s->format.stream = is_stdin || !file.is_regular;
    if (s->format.stream)
        return open_stream(s);

    s->format.version = s->spec.version.bytes > 0 ? s->spec.version : file_version_of(s->fd);
    if (!file_is_unchanged(s))
        return false;
    if (s->spec.raw)
        return open_stream(s);
    if (file.bytes == 0)
        return FAILED(&s->error, "it is empty; check what wrote it");
    return open_by_container(s);
}
