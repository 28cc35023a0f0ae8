#include "path.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "text.h"

path path_of(const char *format, ...)
{
    path made;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof made.text)
        *made.text = '\0';
    return made;
}

const char *base_name(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

const char *extension(const char *name)
{
    const char *base = base_name(name), *dot = strrchr(base, '.');
    return dot && dot != base ? dot : base + strlen(base);
}

bool has_extension(const char *name, const char *wanted)
{
    return text_equal_any_case(extension(name), wanted);
}

bool is_standard_stream(const char *name)
{
    return strncmp(name, "/dev/std", 8) == 0 || strncmp(name, "/dev/fd/", 8) == 0;
}

path folder_of(const char *name)
{
    const int length = (int)(base_name(name) - name);
    if (length == 0)
        return path_of(".");
    return path_of("%.*s", MAX(length - 1, 1), name);
}

path canonical(const char *name)
{
    path real;
    if (realpath(name, real.text))
        return real;
    if (realpath(folder_of(name).text, real.text))
        return path_of("%s/%s", real.text, base_name(name));
    return path_of("%s", name);
}

static const char *remedy_for(int code)
{
    switch (code) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "make room or choose another disk";
    case ENOENT:
        return "make its folder first";
    default:
        return "choose another name or place";
    }
}

bool write_failed(const char *name, error_text *error)
{
    const int code = errno;
    return FAILED(error, "cannot write %s: %s; %s", name, strerror(code), remedy_for(code));
}

/* After false, errno has the reason. */
static bool may_write(const char *name)
{
    struct stat file;
    if (stat(name, &file) != 0)
        return errno == ENOENT && access(folder_of(name).text, W_OK) == 0;
    if (S_ISDIR(file.st_mode)) {
        errno = EISDIR;
        return false;
    }
    return access(name, W_OK) == 0;
}

bool is_writable(const char *name, error_text *error)
{
    if (!may_write(name))
        return write_failed(name, error);
    return true;
}

path dated_name(const char *folder, const char *suffix)
{
    /* A file is made a moment after it is named, so a name that was given out in this second may be free on
     * the disk. A count keeps such names apart. */
    static _Thread_local struct {
        time_t moment;
        uint32_t count;
    } last;
    const time_t moment = time(NULL);
    char date[32], number[16] = "";
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", localtime_r(&moment, &(struct tm){0}));
    if (moment != last.moment)
        last.count = 0;
    last.moment = moment;
    path name;
    do {
        last.count++;
        if (last.count > 1)
            snprintf(number, sizeof number, "+%u", last.count);
        name = path_of("%s/wavefall-%s%s%s", canonical(folder).text, date, number, suffix);
    } while (access(name.text, F_OK) == 0);
    return name;
}

path config_folder(void)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (config && *config == '/')
        return path_of("%s", config);
    if (home && *home)
        return path_of("%s/.config", home);
    return (path){0};
}

bool make_folders(const char *name, error_text *error)
{
    path partial = path_of("%s/", name);
    if (!*partial.text)
        return true;
    for (char *slash = strchr(partial.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool is_made = mkdir(partial.text, 0777) == 0;
        if (!is_made && errno != EEXIST)
            return write_failed(partial.text, error);
        *slash = '/';
    }
    return true;
}

double free_bytes(int fd)
{
    struct statvfs disk;
    if (fstatvfs(fd, &disk) != 0 || disk.f_blocks == 0)
        return (double)INFINITY;
    return (double)disk.f_bavail * (double)disk.f_frsize;
}

path path_from_typed(const char *typed)
{
    typed += strspn(typed, " ");
    size_t length = strlen(typed);
    while (length > 0 && typed[length - 1] == ' ')
        length--;
    if (length >= 2 && strchr("'\"", *typed) && typed[length - 1] == *typed) {
        typed++;
        length -= 2;
    }
    const char *home = getenv("HOME");
    if (home && length >= 2 && strncmp(typed, "~/", 2) == 0)
        return path_of("%s%.*s", home, (int)length - 1, typed + 1);
    return path_of("%.*s", (int)length, typed);
}
