#include "path.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

path path_of(const char *format, ...)
{
    path made;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(made.text, sizeof made.text, format, arguments) >= (int)sizeof made.text)
        *made.text = '\0';
    va_end(arguments);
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
    return strcasecmp(extension(name), wanted) == 0;
}

bool is_standard_stream(const char *name)
{
    return strncmp(name, "/dev/std", 8) == 0 || strncmp(name, "/dev/fd/", 8) == 0;
}

path folder_of(const char *name)
{
    const int length = (int)(base_name(name) - name);
    return length ? path_of("%.*s", MAX(length - 1, 1), name) : path_of(".");
}

path canonical(const char *name)
{
    path real;
    if (realpath(name, real.text))
        return real;
    return realpath(folder_of(name).text, real.text) ? path_of("%s/%s", real.text, base_name(name))
                                                     : path_of("%s", name);
}

bool write_failed(const char *name, error_text *error)
{
    const bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return FAILED(error, "cannot write %s: %s; %s", name, strerror(errno),
                  full              ? "make room or choose another disk"
                  : errno == ENOENT ? "make its folder first"
                                    : "choose another name or place");
}

bool is_writable(const char *name, error_text *error)
{
    struct stat file;
    const bool exists = stat(name, &file) == 0;
    if (exists && S_ISDIR(file.st_mode))
        errno = EISDIR;
    else if (exists ? access(name, W_OK) == 0 : errno == ENOENT && access(folder_of(name).text, W_OK) == 0)
        return true;
    return write_failed(name, error);
}

path dated_name(const char *folder, const char *suffix)
{
    /* A file is made a moment after it is named, so the names of one second are counted too. */
    static _Thread_local struct {
        time_t moment;
        uint32_t count;
    } last;
    const time_t moment = time(NULL);
    char date[32], again[16] = "";
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", localtime_r(&moment, &(struct tm){0}));
    last.count = moment == last.moment ? last.count : 0;
    last.moment = moment;
    path name;
    do {
        if (++last.count > 1)
            snprintf(again, sizeof again, "+%u", last.count);
        name = path_of("%s/wavefall-%s%s%s", canonical(folder).text, date, again, suffix);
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
    for (char *slash = partial.text; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(partial.text, 0777) && errno != EEXIST)
            return write_failed(partial.text, error);
        *slash = '/';
    }
    return true;
}

double free_bytes(int fd)
{
    struct statvfs disk;
    return fstatvfs(fd, &disk) || disk.f_blocks == 0 ? (double)INFINITY
                                                     : (double)disk.f_bavail * (double)disk.f_frsize;
}
