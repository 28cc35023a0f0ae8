/* Every back end runs this one suite. Each file is a group, whose tests get the back end under test as their
 * state. */
#ifndef WF_TESTS_SUITE_H
#define WF_TESTS_SUITE_H

#include "check.h"
#include "reference.h"

typedef struct {
    wf_engine_spec spec;
    wf_engine *engine;
    uint32_t smallest, largest; /* The tests keep to this range of FFT sizes. */
} subject;

int open_subject(void **state);
int close_subject(void **state);

/* Plans, runs and returns `count` columns, in memory that was NaN before. */
float *analyse(wf_engine *engine, const wf_stft_spec *spec, const wf_audio *audio, wf_grid grid,
               int64_t first, size_t count);

/* Does the same, and compares the columns with the reference. */
void check_analysis(wf_engine *engine, const wf_stft_spec *spec, const wf_audio *audio, wf_grid grid,
                    int64_t first, size_t count);

int run_level_tests(void);
int run_picture_tests(void);
int run_mode_tests(void);
int run_power_tests(void);
int run_histogram_tests(void);
int run_stream_tests(void);
int run_complex_tests(void);

#endif
