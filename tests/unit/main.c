#include "suite.h"

/* test-unit [PATTERN] */
int main(int argc, char **argv)
{
    static int (*const groups[])(void) = {
        run_library_tests,        run_argument_tests,      run_curve_tests,         run_measure_tests,
        run_merge_tests,          run_pitch_tests,         run_ring_tests,          run_store_tests,
        run_capture_format_tests, run_device_lookup_tests, run_loss_detector_tests, run_recorder_tests,
        run_tick_tests,           run_layout_tests,        run_scrolling_tests};
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    int failures = 0;
    for (size_t i = 0; i < COUNT(groups); i++)
        failures += groups[i]();
    return failures > 0;
}
