/* Runs a measurement for the spectrum or meters view, and reads it as often as the eye can follow. */
#ifndef WF_COMMANDS_GAUGE_H
#define WF_COMMANDS_GAUGE_H

#include "measure_run.h"
#include "reader.h"
#include "shelf.h"
#include "wishes.h"

typedef struct {
    uint32_t serial, tuning; /* zero if there is no new reading */
    double seconds;          /* that have been measured */
    bool complete;
    bool thinned; /* it could not keep up, and left frames out */
    error_text error;
    traces traces;
    readings readings;
} gauge_news;

/* All zeros is an idle one. */
typedef struct {
    gauge_wish wish;
    reader reader;
    measure_run run;
    bool finished, unread, behind, thinned, has_caught_up;
    uint32_t loudest, featured;
    double began_s, read_s;
    wf_curve held[WF_MAX_CHANNELS];
    error_text error;
} gauge;

progress gauge_advance(gauge *g, wf_engine *engine, const gauge_wish *w, const shelf *tapes, gauge_news *out,
                       double deadline);
void gauge_close(gauge *g);

void traces_free(traces *t);

#endif
