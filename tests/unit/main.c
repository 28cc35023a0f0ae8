#include <dirent.h>
#include <unistd.h>

#include "suite.h"

int enter_scratch(void **state)
{
    char *folder = *state = strdup("/tmp/wavefall-XXXXXX");
    if (!folder || !mkdtemp(folder) || chdir(folder))
        abort();
    return 0;
}

int leave_scratch(void **state)
{
    DIR *folder = opendir(*state);
    for (const struct dirent *file; (file = readdir(folder));)
        unlinkat(dirfd(folder), file->d_name, 0);
    closedir(folder);
    const int failed = chdir("/") || rmdir(*state);
    free(*state);
    return failed;
}

/* test-unit [PATTERN] */
int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return run_library_tests() + run_argument_tests() + run_curve_tests() + run_measure_tests() +
               run_merge_tests() + run_instrument_tests() + run_pitch_tests() + run_ring_tests() +
               run_capture_format_tests() + run_device_lookup_tests() + run_loss_detector_tests() +
               run_recorder_tests() + run_tick_tests() + run_screen_tests() + run_history_tests() !=
           0;
}
