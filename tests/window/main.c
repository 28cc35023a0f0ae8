#include "suite.h"

/* test-window [PATTERN] */
int main(int argc, char **argv)
{
    driver_prepare(argc, argv);
    cmocka_set_message_output(CM_OUTPUT_TAP); /* The window silences stderr, where failures would be told. */
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const int failures = run_control_tests() + run_pane_tests() + run_drawing_tests() + run_reading_tests() +
                         run_history_tests() + run_gap_tests();
    return failures > 0;
}
