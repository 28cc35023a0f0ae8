/* The analysis thread. It owns the input, the tapes, the recorder and the engine. The window tells it its
 * wishes and gets news back, and neither ever waits for the other. */
#ifndef WF_COMMANDS_ANALYSER_H
#define WF_COMMANDS_ANALYSER_H

#include "columns.h"
#include "gauge.h"
#include "generator.h"
#include "intake.h"
#include "playback.h"
#include "probe.h"
#include "saver.h"
#include "survey.h"

typedef struct {
    intake_news intake;
    wf_meter meters[WF_MAX_CHANNELS]; /* since the last news */
    bool has_overview;
    overview overview;
    column_news columns;
    survey_news survey;
    gauge_news gauges[GAUGES];
    scope_picture scope; /* no lanes unless it is new */
    play_news play;
    generator_news generator;
    save_news save;
    wf_device device;
    error_text gpu_failure;
    error_text skipped_gpus; /* It says why any GPU did not start. */
} news;

typedef struct analyser analyser;

/* Takes over the engine, and the input if the first wishes' one is already open. NULL without memory. */
analyser *analyser_start(const settings *s, wf_engine *engine, input *opened, const wishes *first);

void analyser_wish(analyser *a, const wishes *w);

/* Waits up to `seconds`, and is NULL if there is none. It stays valid, and no more comes, until it is
 * returned. */
const news *analyser_news(analyser *a, double seconds);
void analyser_return(analyser *a);

/* Completes any recording and saving. `last` gets their final state and the input's. */
void analyser_stop(analyser *a, news *last);

#endif
