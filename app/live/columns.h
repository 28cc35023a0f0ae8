/* The analysis thread's output side: works out the columns of the window's view, newest first. */
#ifndef WF_APP_COLUMNS_H
#define WF_APP_COLUMNS_H

#include "analyser.h"

/* All zeros but the engine is one without a view. */
typedef struct {
    wf_engine *engine;
    uint32_t serial;
    wf_stft *stft;
    problem trouble;
    int64_t done_first, done_end;
    int64_t newest_end; /* where the last newest column ended */
    double column_cost_s;
} columns;

/* Adds what it can before the deadline to `out`. Returns whether that was anything. */
bool columns_advance(columns *c, const view *v, const wf_audio *audio, bool ended, column_news *out,
                     double deadline);

void columns_close(columns *c);

#endif
