#include "survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <wavefall/curve.h>

/* The loudest bin within the frequencies, or next to them if they hold none. Where that is a summit, a
 * parabola through it and its neighbours finds the top between the bins. */
static void find_peak(survey *s, const survey_wish *w)
{
    const wf_stft_spec *spec = &s->pooling.spec;
    const size_t bins = spec->size / 2 + 1;
    const double bin_hz = spec->rate / spec->size;
    const size_t last = MIN((size_t)(w->high_hz / bin_hz), bins - 1),
                 first = MIN((size_t)ceil(w->low_hz / bin_hz), last);
    const float *best = s->pooling.levels + first;
    for (size_t lane = 0; lane < s->pooling.height; lane += bins)
        for (size_t bin = first; bin <= last; bin++)
            best = s->pooling.levels[lane + bin] > *best ? &s->pooling.levels[lane + bin] : best;

    const size_t bin = (size_t)(best - s->pooling.levels) % bins;
    const wf_summit top =
        bin > 0 && bin + 1 < bins ? wf_summit_of(best[-1], best[0], best[1]) : (wf_summit){0, *best};
    s->news.peak_hz = ((double)bin + (double)top.offset) * bin_hz;
    s->news.peak_db = top.height;
}

static bool begin_stage(survey *s, wf_engine *engine, wf_stft_spec spec)
{
    spec.pool = s->stage == SURVEY_PEAK ? WF_POOL_MAX : WF_POOL_MEAN;
    spec.rows = s->stage == SURVEY_PEAK ? 0 : spec.rows;
    spec.mode = s->stage == SURVEY_PEAK ? WF_MODE_STANDARD : spec.mode;
    const bool is_open = pooling_open(&s->pooling, engine, &spec, &s->news.error);
    s->pooling.skips_gaps = true;
    return is_open;
}

static void begin(survey *s, wf_engine *engine, const survey_wish *w, const wf_stft_spec *spec, tape *t)
{
    survey_close(s);
    s->serial = w->part.serial;
    const int64_t from = t ? MAX(w->part.from, t->line.first) : w->part.to;
    if (from >= w->part.to)
        return;
    s->stage = SURVEY_PEAK;
    s->grid = wf_grid_of_span((double)from, (double)(w->part.to - from), spec->max_hop);
    s->reader = reader_of(t, pooling_capacity(spec));
    begin_stage(s, engine, *spec);
}

progress survey_advance(survey *s, wf_engine *engine, const survey_wish *w, const wf_stft_spec *spec,
                        const shelf *tapes, double deadline)
{
    if (w->part.serial != s->serial)
        begin(s, engine, w, spec, shelf_find(tapes, w->part.tape));
    if (s->stage == SURVEY_IDLE)
        return 0;
    bool finished = *s->news.error.text;
    while (!finished && pooling_run(&s->pooling, &s->reader, &s->grid, 0, deadline, &s->news.error)) {
        finished = s->stage == SURVEY_AVERAGE;
        if (!finished) {
            find_peak(s, w);
            s->stage = SURVEY_AVERAGE;
            finished = !begin_stage(s, engine, *spec);
        }
    }
    if (!finished)
        return PROGRESS_BUSY;
    s->stage = SURVEY_IDLE;
    s->news.serial = s->serial;
    s->news.height = *s->news.error.text ? 0 : s->pooling.height;
    reader_close(&s->reader);
    return PROGRESS_CHANGED;
}

void survey_report(const survey *s, survey_news *out)
{
    if (out->serial == s->news.serial)
        return;
    free(out->average);
    *out = s->news;
    out->average = out->height ? malloc(out->height * sizeof *out->average) : NULL;
    if (out->average)
        memcpy(out->average, s->pooling.levels, out->height * sizeof *out->average);
}

void survey_close(survey *s)
{
    reader_close(&s->reader);
    pooling_close(&s->pooling);
    *s = (survey){0};
}
