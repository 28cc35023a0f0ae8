/* Tests of single parts. Each file is a group. */
#ifndef WF_TESTS_UNIT_H
#define WF_TESTS_UNIT_H

#include <string.h>

#include "check.h"

#define assert_contains(text, part)                      \
    do {                                                 \
        if (!strstr(text, part))                         \
            fail_msg("\"%s\" lacks \"%s\"", text, part); \
    } while (0)

/* A folder to work in, which goes with all its files. */
int enter_scratch(void **state);
int leave_scratch(void **state);

int run_library_tests(void);
int run_argument_tests(void);
int run_curve_tests(void);
int run_measure_tests(void);
int run_merge_tests(void);
int run_instrument_tests(void);
int run_pitch_tests(void);
int run_ring_tests(void);
int run_capture_format_tests(void);
int run_device_lookup_tests(void);
int run_loss_detector_tests(void);
int run_recorder_tests(void);
int run_tick_tests(void);
int run_screen_tests(void);
int run_history_tests(void);

#endif
