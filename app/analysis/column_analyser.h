/* Turns a task's audio into columns of levels, with the pitch at each. A column that covers more audio than
 * can be had or analysed at once is pooled from pieces, over as many calls as that takes. */
#ifndef WF_ANALYSIS_COLUMN_ANALYSER_H
#define WF_ANALYSIS_COLUMN_ANALYSER_H

#include <wavefall/pitch.h>

#include "task_type.h"

/* These are the columns from `first` up to `end`. */
typedef struct {
    int64_t first, end;
} column_span;

/* A zeroed analyser is closed. */
typedef struct {
    wf_stft_spec spec;
    wf_stft *stft;
    wf_pitch *pitch; /* It is NULL unless the pitch is wanted. */
    uint32_t lanes, reach;
    size_t height;   /* A column has this many levels. */
    bool skips_gaps; /* It leaves out the FFT frames that hold any lost input. */

    /* This is the column that is being pooled from pieces. */
    struct {
        int64_t column;
        uint32_t fft_frames_done, fft_frames_counted;
        float *levels, *piece;
        float pitches[WF_MAX_CHANNELS];
        double fft_frame_cost_s;
    } pooled;
} column_analyser;

/* Returns how many frames around an FFT frame's centre its levels and pitch depend on. */
uint32_t column_reach(const wf_stft_spec *spec, bool has_pitch);

/* Returns the least capacity that its reader needs. */
int64_t column_reader_frames(const wf_stft_spec *spec, bool has_pitch);

bool column_analyser_open(column_analyser *analyser, const wf_stft_spec *spec, bool has_pitch,
                          task_context *context);
void column_analyser_close(column_analyser *analyser);

/* Returns the windowed samples that go into one column, as a measure of its cost. */
double column_analyser_points(const column_analyser *analyser, const wf_grid *grid);

/* Whether one column would take so long that it is pooled from pieces, to keep the deadline. */
bool column_analyser_is_heavy(const column_analyser *analyser, const wf_grid *grid,
                              const task_context *context);

/* Writes the first of these columns, as many as the audio and the deadline allow, and returns how many.
 * `pitches` gets one for each lane of each column, in Hz or zero. It may be NULL. */
int64_t column_analyser_run(column_analyser *analyser, const wf_grid *grid, column_span columns,
                            float *levels_db, float *pitches, task_context *context);

#endif
