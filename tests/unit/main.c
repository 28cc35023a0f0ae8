#include "suite.h"

/* test-unit [PATTERN] */
int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return run_library_tests() + run_pitch_tests() + run_ring_tests() + run_negotiation_tests() +
               run_recorder_tests() + run_tick_tests() + run_screen_tests() + run_history_tests() !=
           0;
}
