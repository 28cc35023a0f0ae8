#include "suite.h"

/* `test-window [PATTERN]` runs the tests. `test-window --threads` leaves out the groups that mostly compare
 * pixels and reference transforms. */
int main(int argc, char **argv)
{
    driver_prepare(argc, argv);
    cmocka_set_message_output(CM_OUTPUT_TAP); /* The window silences stderr, where failures would be told. */
    const bool is_threads_only = argc > 1 && strcmp(argv[1], "--threads") == 0;
    if (argc > 1 && !is_threads_only)
        cmocka_set_test_filter(argv[1]);
    int failures =
        run_pane_tests() + run_reading_tests() + run_gap_tests() + run_focus_tests() + run_feedback_tests();
    if (!is_threads_only)
        failures += run_control_tests() + run_drawing_tests() + run_history_tests();
    return failures > 0;
}
