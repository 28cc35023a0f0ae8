/* Tests of single parts. Each file is a group. */
#ifndef WF_TESTS_UNIT_H
#define WF_TESTS_UNIT_H

#include <string.h>

#include "check.h"
#include "scratch.h"

int run_library_tests(void);
int run_argument_tests(void);
int run_curve_tests(void);
int run_measure_tests(void);
int run_merge_tests(void);
int run_store_tests(void);
int run_pitch_tests(void);
int run_ring_tests(void);
int run_capture_format_tests(void);
int run_device_lookup_tests(void);
int run_loss_detector_tests(void);
int run_recorder_tests(void);
int run_tick_tests(void);
int run_layout_tests(void);
int run_scrolling_tests(void);

#endif
