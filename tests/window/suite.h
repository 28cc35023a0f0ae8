/* Tests of the real window, off screen. Each file is a group. */
#ifndef WF_TESTS_SUITE_H
#define WF_TESTS_SUITE_H

#include "check.h"
#include "scratch.h"
#include "window_driver.h"

int run_control_tests(void);
int run_drawing_tests(void);
int run_feedback_tests(void);
int run_focus_tests(void);
int run_gap_tests(void);
int run_history_tests(void);
int run_pane_tests(void);
int run_reading_tests(void);

/* Selects between two times, as they would be typed. */
static inline void select_times(driver *d, const char *times)
{
    PRESS(d, WITH_CTRL | 'g');
    driver_type(d, times);
    PRESS(d, KEY_ENTER);
}

#endif
