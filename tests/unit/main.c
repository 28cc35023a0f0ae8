#include "suite.h"

/* `test-unit [PATTERN]` runs the tests, and `test-unit --threads` only the groups that are about threads. */
int main(int argc, char **argv)
{
    static int (*const threaded[])(void) = {run_ring_tests, run_recorder_tests};
    static int (*const others[])(void) = {
        run_library_tests,       run_argument_tests,      run_curve_tests, run_measure_tests,
        run_merge_tests,         run_pitch_tests,         run_store_tests, run_capture_format_tests,
        run_device_lookup_tests, run_loss_detector_tests, run_tick_tests,  run_layout_tests,
        run_scrolling_tests};
    const bool is_threads_only = argc > 1 && strcmp(argv[1], "--threads") == 0;
    if (argc > 1 && !is_threads_only)
        cmocka_set_test_filter(argv[1]);
    int failures = 0;
    for (size_t i = 0; i < COUNT(threaded); i++)
        failures += threaded[i]();
    for (size_t i = 0; i < COUNT(others) && !is_threads_only; i++)
        failures += others[i]();
    return failures > 0;
}
