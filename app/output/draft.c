#include "draft.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "units.h"

bool draft_open(draft *d, const char *name, double least_bytes, problem *p)
{
    static atomic_uint drafts;
    *d = (draft){.name = name, .target = canonical(name)};
    if (!is_writable(name, p))
        return false;
    struct stat old;
    const bool exists = stat(name, &old) == 0;
    /* /dev/stdout may lead to a file, which is then not ours to replace. */
    if (exists &&
        (!S_ISREG(old.st_mode) || strncmp(name, "/dev/std", 8) == 0 || strncmp(name, "/dev/fd/", 8) == 0))
        return (d->file = fopen(name, "abe")) || write_failed(name, p);

    do
        d->temporary =
            path_of("%s/.wavefall-%ld-%u", folder_of(d->target.text).text, (long)getpid(), drafts++);
    while (!(d->file = fopen(d->temporary.text, "wbxe")) && errno == EEXIST);
    if (!d->file)
        return write_failed(name, p);
    if (exists)
        fchmod(fileno(d->file), old.st_mode & 0777);

    const double room = free_bytes(fileno(d->file));
    if (least_bytes <= room)
        return true;
    describe(p, "%s needs %s and its disk has %s free; make room or ask for less", name,
             bytes_label(least_bytes).text, bytes_label(room).text);
    return draft_close(d, false, p);
}

bool draft_write(draft *d, const void *bytes, size_t count, problem *p)
{
    return fwrite(bytes, 1, count, d->file) == count || write_failed(d->name, p);
}

bool draft_close(draft *d, bool ok, problem *p)
{
    if (!d->file)
        return false;
    const bool closed = fclose(d->file) == 0, direct = !*d->temporary.text;
    d->file = NULL;
    if (ok && (!closed || (!direct && rename(d->temporary.text, d->target.text))))
        ok = write_failed(d->name, p);
    if (!ok && !direct)
        unlink(d->temporary.text);
    return ok;
}
