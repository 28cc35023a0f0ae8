#include "atomic_file.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "units.h"

static path hidden_name(const atomic_file *output)
{
    static atomic_uint names_made;
    return path_of("%s/.wavefall-%ld-%u", folder_of(output->target.text).text, (long)getpid(), names_made++);
}

/* A file without a name disappears when the process ends, even by a crash. FAT and NFS have no such files, so
 * there it gets a hidden name. */
static FILE *open_temporary(atomic_file *output)
{
    int fd = open(folder_of(output->target.text).text, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    output->is_unnamed = fd >= 0;
    while (fd < 0) {
        output->temporary = hidden_name(output);
        fd = open(output->temporary.text, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
        if (fd < 0 && errno != EEXIST)
            return NULL;
    }
    return fdopen(fd, "wb");
}

/* A link cannot replace a file, so an unnamed temporary file gets a hidden name first. */
static bool give_name(atomic_file *output, error_text *error)
{
    const path self = path_of("/proc/self/fd/%d", fileno(output->file));
    for (;;) {
        const path name = hidden_name(output);
        if (linkat(AT_FDCWD, self.text, AT_FDCWD, name.text, AT_SYMLINK_FOLLOW) == 0) {
            output->temporary = name;
            return true;
        }
        if (errno != EEXIST)
            return write_failed(output->name, error);
    }
}

static bool replace_target(const atomic_file *output, error_text *error)
{
    if (rename(output->temporary.text, output->target.text) != 0)
        return write_failed(output->name, error);
    return true;
}

bool atomic_file_open(atomic_file *output, const char *name, double least_bytes, error_text *error)
{
    *output = (atomic_file){.name = name, .target = canonical(name)};
    if (!is_writable(name, error))
        return false;
    struct stat old;
    const bool exists = stat(name, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || is_standard_stream(name))) {
        output->file = fopen(name, "abe");
        if (!output->file)
            return write_failed(name, error);
        return true;
    }

    output->file = open_temporary(output);
    if (!output->file)
        return write_failed(name, error);
    if (exists)
        fchmod(fileno(output->file), old.st_mode & 0777);

    const double room = free_bytes(fileno(output->file));
    if (least_bytes <= room)
        return true;
    error_set(error, "%s needs %s and its disk has %s free; make room or ask for less", name,
              bytes_label(least_bytes).text, bytes_label(room).text);
    return atomic_file_close(output, false, error);
}

bool atomic_file_write(atomic_file *output, const void *bytes, size_t count, error_text *error)
{
    assert(output->file);
    if (fwrite(bytes, 1, count, output->file) != count)
        return write_failed(output->name, error);
    return true;
}

bool atomic_file_close(atomic_file *output, bool ok, error_text *error)
{
    if (!output->file)
        return false;
    if (ok && output->is_unnamed)
        ok = give_name(output, error);
    const bool is_closed = fclose(output->file) == 0;
    output->file = NULL;
    if (ok && !is_closed)
        ok = write_failed(output->name, error);
    if (!*output->temporary.text)
        return ok;
    if (ok)
        ok = replace_target(output, error);
    if (!ok)
        unlink(output->temporary.text);
    return ok;
}
