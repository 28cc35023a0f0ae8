#include "gauge.h"

#include <math.h>

#include "clock.h"
#include "engine.h"

#define NUMBERS_EVERY_S 0.125
#define HOLD_EVERY_S 0.05 /* of audio */

#define CATCHING_UP_S 2.0 /* that a live one has for the past that it starts with */
#define BEHIND_S 0.2      /* and how far it may then fall behind */
#define SKIMMING_S 0.05
#define HYSTERESIS_DB 1.0 /* Channels that are about as loud do not take turns. */

enum { READ_SAMPLES = 1 << 17 };

void traces_free(traces *t)
{
    for (size_t lane = 0; lane < WF_MAX_CHANNELS; lane++) {
        wf_curve_free(&t->now[lane]);
        wf_curve_free(&t->held[lane]);
    }
    t->lanes = 0;
}

static uint32_t lanes_of(const gauge *g)
{
    return wf_mix_lanes(g->wish.spec.mix, g->wish.spec.channels);
}

static bool succeeds(gauge *g, wf_status status)
{
    return !status || engine_failed(status, &g->error);
}

static bool read_curve(gauge *g, uint32_t lane, wf_period period, wf_curve *curve)
{
    const gauge_wish *w = &g->wish;
    return succeeds(g, w->spec.parts & WF_MEASURE_TRACE
                           ? wf_measure_trace(g->run.measure, lane, period, w->smoothing, w->density, curve)
                           : wf_measure_bands(g->run.measure, lane, period, curve));
}

static void hold(gauge *g)
{
    for (uint32_t lane = 0; lane < lanes_of(g); lane++) {
        wf_curve now, *held = &g->held[lane];
        read_curve(g, lane, WF_RECENT, &now);
        if (now.count == held->count)
            wf_pool_levels(WF_POOL_MAX, now.db, held->db, now.count, 1);
        wf_curve_free(held);
        *held = now;
    }
}

static void read_traces(gauge *g, traces *t)
{
    const gauge_wish *w = &g->wish;
    *t = (traces){lanes_of(g), w->spec.parts & WF_MEASURE_TRACE ? 0 : w->spec.bands_per_octave,
                  .smoothed = w->smoothing > 0, .weighting = w->spec.weighting,
                  .noise_bins = w->density ? 0 : wf_measure_noise_bins(g->run.measure)};
    for (uint32_t lane = 0; lane < t->lanes; lane++)
        if (read_curve(g, lane, w->period, &t->now[lane]))
            succeeds(g, wf_curve_copy(&g->held[lane], &t->held[lane]));
}

/* A lane in dB SPL comes before one with only a response, and that before one with neither. */
static int calibration_rank(const gauge *g, uint32_t lane)
{
    return 2 * g->wish.calibrations.is_spl[lane] + (g->wish.calibrations.files[lane] != NULL);
}

static double uncalibrated_db(const gauge *g, const readings *r, uint32_t lane)
{
    return r->at[lane].level_db - g->wish.calibrations.corrections[lane].offset_db;
}

static void choose_lanes(gauge *g, readings *r)
{
    const bool *is_spl = g->wish.calibrations.is_spl;
    for (uint32_t lane = 0; lane < r->lanes; lane++) {
        if (uncalibrated_db(g, r, lane) > uncalibrated_db(g, r, g->loudest) + HYSTERESIS_DB)
            g->loudest = lane;
        const int advantage = calibration_rank(g, lane) - calibration_rank(g, g->featured);
        const bool is_comparable = advantage == 0 || (is_spl[lane] && is_spl[g->featured]);
        if (is_comparable ? r->at[lane].level_db > r->at[g->featured].level_db + HYSTERESIS_DB
                          : advantage > 0)
            g->featured = lane;
    }
    r->loudest = g->loudest;
    r->featured = g->featured;
}

static void read_numbers(gauge *g, readings *r)
{
    const wf_measure *m = g->run.measure;
    *r = (readings){.lanes = lanes_of(g), .loudness = wf_measure_loudness(m)};
    for (uint32_t lane = 0; lane < r->lanes; lane++) {
        r->at[lane].name = lane_name(g->wish.spec.mix, lane);
        r->at[lane].levels = wf_measure_levels(m, lane);
        r->at[lane].leq_db = wf_measure_level(m, lane, WF_OVERALL);
        r->at[lane].level_db = wf_measure_level(m, lane, g->wish.period);
    }
    choose_lanes(g, r);
    r->tone = wf_measure_tone(m, r->loudest, g->wish.period);
    r->bandwidth = wf_measure_bandwidth(m, r->featured);
}

/* Audio from an earlier input primes nothing. */
static int64_t earliest_frame(const timeline *line, int64_t start)
{
    if (line->mark_count == 0)
        return line->format.first;
    const mark *began = mark_at(line->marks, line->mark_count, ((double)start + 0.5) / line->format.rate);
    return MAX(line->first, llround(began->seconds * line->format.rate));
}

static wf_measure_spec calibrated_spec(const gauge_wish *w)
{
    wf_measure_spec spec = w->spec;
    spec.calibrations = w->calibrations.corrections;
    return spec;
}

static void begin(gauge *g, wf_engine *engine, const gauge_wish *w, tape *t)
{
    gauge_close(g);
    g->unread = true;
    if (!t || w->part.from >= w->part.to)
        return;
    const int64_t start = MAX(w->part.from, t->line.first);
    const wf_measure_spec spec = calibrated_spec(w);
    if (!succeeds(g, measure_run_open(&g->run, engine, &spec, earliest_frame(&t->line, start), start)))
        return;
    g->reader = reader_of(t, READ_SAMPLES / w->spec.channels);
    g->began_s = seconds_now();
    wf_engine_accelerate(engine);
}

/* A stream's oldest audio may leave the history before it is reached. */
static void skip_forgotten_audio(gauge *g)
{
    const timeline *line = &g->reader.tape->line;
    if (line->format.stream && g->run.position < line->first) {
        wf_measure_gap(g->run.measure);
        g->run.position = line->first;
    }
}

static bool add_chunk(gauge *g, chunk c)
{
    return succeeds(g, measure_run_add(&g->run, reader_gaps(&g->reader), c, g->wish.spec.channels));
}

/* Leaves the newest audio for the next reading. */
static void skim(gauge *g)
{
    const timeline *line = &g->reader.tape->line;
    const int64_t end = line->end - 1;
    const double deadline = seconds_now() + SKIMMING_S;
    const double elapsed_s = seconds_now() - g->began_s;
    const bool is_gaining = !g->has_caught_up && (double)g->run.heard > 2 * elapsed_s * line->format.rate;
    if ((double)(end - g->run.position) < BEHIND_S * line->format.rate || elapsed_s < CATCHING_UP_S ||
        is_gaining)
        return;
    g->thinned = g->run.is_skimming = true;
    while (g->run.position < end && seconds_now() < deadline)
        add_chunk(g, reader_take(&g->reader, g->run.position, end - g->run.position));
    g->run.is_skimming = false;
}

static bool is_live(const gauge *g)
{
    return g->reader.tape->line.format.stream && g->wish.part.to == INT64_MAX;
}

/* True if the deadline stopped it. */
static bool listen(gauge *g, double deadline)
{
    const timeline *line = &g->reader.tape->line;

    const int64_t end = MIN(g->wish.part.to, line->format.stream ? line->end : tape_limit(g->reader.tape));
    const int64_t most =
        g->wish.hold ? MAX((int64_t)(HOLD_EVERY_S * line->format.rate), g->wish.spec.size / 16) : INT64_MAX;
    bool first = true;
    for (; g->run.position < end; first = false) {
        const chunk c = first || seconds_now() < deadline
                            ? reader_take(&g->reader, g->run.position, MIN(end - g->run.position, most))
                            : (chunk){0};
        if (*g->reader.error.text)
            return FAILED(&g->error, "%s", g->reader.error.text);
        if (c.frames == 0 && (!g->reader.ended || !first))
            return true;
        if (c.frames == 0 || !add_chunk(g, c))
            break;
        g->unread = true;
        if (g->wish.hold)
            hold(g);
    }
    if (!is_live(g))
        g->unread = g->finished = succeeds(g, wf_measure_finish(g->run.measure));
    return false;
}

progress gauge_advance(gauge *g, wf_engine *engine, const gauge_wish *w, const shelf *tapes, gauge_news *out,
                       double deadline)
{
    const wf_measure_spec spec = calibrated_spec(w);
    if (w->part.serial != g->wish.part.serial)
        begin(g, engine, w, shelf_find(tapes, w->part.tape));
    else if (w->tuning != g->wish.tuning && g->run.measure)
        succeeds(g, wf_measure_retune(g->run.measure, &spec));
    g->unread |= w->tuning != g->wish.tuning || w->shown != g->wish.shown || w->period != g->wish.period ||
                 w->smoothing != g->wish.smoothing || w->density != g->wish.density;
    g->wish = *w;
    if (g->run.measure && !g->finished)
        skip_forgotten_audio(g);
    if (g->behind && is_live(g))
        skim(g);
    const bool busy = g->behind = g->run.measure && !g->finished && !*g->error.text && listen(g, deadline);
    g->has_caught_up |= !busy && g->run.heard > 0;
    const bool numbers = w->spec.parts & WF_MEASURE_LEVELS;
    const bool early = (numbers || busy) && !g->finished && seconds_now() - g->read_s < NUMBERS_EVERY_S;
    if (!w->shown || !(g->unread || *g->error.text) || early)
        return busy ? PROGRESS_BUSY : 0;

    traces_free(&out->traces);
    out->readings.lanes = 0;
    if (g->run.measure && g->run.heard > 0 && numbers)
        read_numbers(g, &out->readings);
    else if (g->run.measure && g->run.heard > 0)
        read_traces(g, &out->traces);
    out->serial = w->part.serial;
    out->tuning = w->tuning;
    out->seconds = g->run.heard ? (double)g->run.heard / w->spec.rate : 0;
    out->complete = !busy;
    out->thinned = g->thinned;
    out->error = g->error;
    g->unread = g->thinned = false;
    g->read_s = seconds_now();
    return PROGRESS_CHANGED | (busy ? PROGRESS_BUSY : 0);
}

void gauge_close(gauge *g)
{
    wf_measure_destroy(g->run.measure);
    reader_close(&g->reader);
    for (size_t lane = 0; lane < WF_MAX_CHANNELS; lane++)
        wf_curve_free(&g->held[lane]);
    *g = (gauge){0};
}
