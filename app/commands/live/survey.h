/* Measures a selection with the view's analysis: its loudest point, and its average spectrum. */
#ifndef WF_COMMANDS_SURVEY_H
#define WF_COMMANDS_SURVEY_H

#include "pooling.h"
#include "shelf.h"
#include "wishes.h"

typedef struct {
    uint32_t serial; /* of the last wish that is answered */
    double peak_hz;
    float peak_db;
    size_t height;
    float *average; /* mean power in dB, on the view's lanes and rows */
    error_text error;
} survey_news;

/* All zeros is an idle one. */
typedef struct {
    uint32_t serial;
    enum { SURVEY_IDLE, SURVEY_PEAK, SURVEY_AVERAGE } stage;
    wf_grid grid;
    reader reader;
    pooling pooling;
    survey_news news; /* its average is the pooling's */
} survey;

progress survey_advance(survey *s, wf_engine *engine, const survey_wish *w, const wf_stft_spec *spec,
                        const shelf *tapes, double deadline);

/* `out` gets an average of its own, to be freed. */
void survey_report(const survey *s, survey_news *out);

void survey_close(survey *s);

#endif
