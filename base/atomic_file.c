#include "atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "units.h"

static path hidden_name(const atomic_file *d)
{
    static atomic_uint drafts;
    return path_of("%s/.wavefall-%ld-%u", folder_of(d->target.text).text, (long)getpid(), drafts++);
}

/* A file without a name goes with the process, however that ends. FAT and NFS have no such files. */
static FILE *open_temporary(atomic_file *d)
{
    int fd = open(folder_of(d->target.text).text, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    d->is_unnamed = fd >= 0;
    while (fd < 0) {
        d->temporary = hidden_name(d);
        fd = open(d->temporary.text, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
        if (fd < 0 && errno != EEXIST)
            return NULL;
    }
    return fdopen(fd, "wb");
}

/* A link cannot replace a file, so an unnamed draft gets a hidden name first. */
static bool give_name(atomic_file *d)
{
    const path self = path_of("/proc/self/fd/%d", fileno(d->file));
    for (;;) {
        const path name = hidden_name(d);
        if (linkat(AT_FDCWD, self.text, AT_FDCWD, name.text, AT_SYMLINK_FOLLOW) == 0) {
            d->temporary = name;
            return true;
        }
        if (errno != EEXIST)
            return false;
    }
}

bool atomic_file_open(atomic_file *d, const char *name, double least_bytes, error_text *error)
{
    *d = (atomic_file){.name = name, .target = canonical(name)};
    if (!is_writable(name, error))
        return false;
    struct stat old;
    const bool exists = stat(name, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || is_standard_stream(name))) {
        d->file = fopen(name, "abe");
        return d->file || write_failed(name, error);
    }

    d->file = open_temporary(d);
    if (!d->file)
        return write_failed(name, error);
    if (exists)
        fchmod(fileno(d->file), old.st_mode & 0777);

    const double room = free_bytes(fileno(d->file));
    if (least_bytes <= room)
        return true;
    error_set(error, "%s needs %s and its disk has %s free; make room or ask for less", name,
              bytes_label(least_bytes).text, bytes_label(room).text);
    return atomic_file_close(d, false, error);
}

bool atomic_file_write(atomic_file *d, const void *bytes, size_t count, error_text *error)
{
    return fwrite(bytes, 1, count, d->file) == count || write_failed(d->name, error);
}

bool atomic_file_close(atomic_file *d, bool ok, error_text *error)
{
    if (!d->file)
        return false;
    if (ok && d->is_unnamed && !give_name(d))
        ok = write_failed(d->name, error);
    const bool closed = fclose(d->file) == 0, direct = !*d->temporary.text;
    d->file = NULL;
    if (ok && (!closed || (!direct && rename(d->temporary.text, d->target.text))))
        ok = write_failed(d->name, error);
    if (!ok && !direct)
        unlink(d->temporary.text);
    return ok;
}
