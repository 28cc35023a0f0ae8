#include "scratch.h"

#include <ftw.h>
#include <glob.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int enter_scratch(void **state)
{
    char *folder = *state = strdup("/tmp/wavefall-XXXXXX");
    if (!folder || !mkdtemp(folder) || chdir(folder))
        abort();
    return 0;
}

static int remove_entry(const char *name, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(name);
}

int leave_scratch(void **state)
{
    const int failed = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

void write_wav(const char *name, uint32_t rate, uint32_t channels, const float *samples, int64_t frames,
               int64_t length)
{
    SF_INFO info = {
        .samplerate = (int)rate, .channels = (int)channels, .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    SNDFILE *file = sf_open(name, SFM_WRITE, &info);
    for (int64_t done = 0; done < length; done += frames)
        if (sf_writef_float(file, samples, MIN(frames, length - done)) <= 0)
            abort();
    sf_close(file);
}

path last_file(const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return (path){""};
    const path name = path_of("%s", found.gl_pathv[found.gl_pathc - 1]);
    globfree(&found);
    return name;
}
