/* Works out one column a piece at a time, for those that cover more audio than can be had or analysed at
 * once. */
#ifndef WF_COMMANDS_POOLING_H
#define WF_COMMANDS_POOLING_H

#include <wavefall/stft.h>

#include "reader.h"

/* A plan, with the column that it is working on. All zeros is a closed one. */
typedef struct {
    wf_stft *stft;
    wf_stft_spec spec;
    size_t height;
    float *levels, *piece;
    int64_t column;
    uint32_t frames;     /* This many of that column's are done. */
    uint32_t pooled;     /* This many of those count. */
    bool skips_gaps;     /* It leaves out the frames that hold any lost input. */
    double frame_cost_s; /* in the last piece */
} pooling;

bool pooling_open(pooling *p, wf_engine *engine, const wf_stft_spec *spec, error_text *error);

/* The capacity that its reader needs. */
int64_t pooling_capacity(const wf_stft_spec *spec);

/* Goes on until the deadline. True when the column is in `levels`; false also after a failure. */
bool pooling_run(pooling *p, reader *r, const wf_grid *grid, int64_t column, double deadline,
                 error_text *error);

void pooling_close(pooling *p);

#endif
