#include "measure_run.h"

#include <assert.h>
#include <math.h>

#include "common.h"

/* Returns the frame from which there is enough audio before the start, not counting what was lost. */
static int64_t warm_up_start(const wf_measure *measure, measure_bounds bounds, const gap_list *gaps)
{
    const int64_t needed = wf_measure_warm_up(measure);
    int64_t from = bounds.start, heard = 0;
    while (heard < needed && from > bounds.origin) {
        from = MAX(from - (needed - heard), bounds.origin);
        heard = bounds.start - from - gap_list_count_lost(gaps, (frame_span){from, bounds.start});
    }
    return from;
}

wf_status measure_run_open(measure_run *run, wf_engine *engine, const wf_measure_spec *spec,
                           measure_bounds bounds, const gap_list *gaps)
{
    assert(bounds.origin <= bounds.start);
    const int64_t priming_start = bounds.origin - llround(WF_PRIMING_S * spec->rate);
    *run = (measure_run){.primed_until = bounds.origin,
                         .start = bounds.start,
                         .position = CLAMP(bounds.earliest, priming_start, bounds.origin)};
    const wf_status status = wf_measure_create(engine, spec, &run->measure);
    if (status)
        return status;
    const int64_t from = warm_up_start(run->measure, bounds, gaps);
    if (from == bounds.origin)
        return WF_OK;
    run->position = from;
    return wf_measure_seek(run->measure, from - bounds.origin -
                                             gap_list_count_lost(gaps, (frame_span){bounds.origin, from}));
}

static wf_status add_part(measure_run *run, chunk part)
{
    const bool is_counted = run->position >= run->start;
    if (!part.samples) {
        if (is_counted)
            run->lost += part.frames;
        wf_measure_gap(run->measure);
        return WF_OK;
    }
    if (run->position < run->primed_until) {
        wf_measure_prime(run->measure, part.samples, part.frames);
        return WF_OK;
    }
    if (is_counted)
        run->heard += part.frames;
    if (!run->is_skimming)
        return wf_measure_add(run->measure, part.samples, part.frames);
    wf_measure_skim(run->measure, part.samples, part.frames);
    return WF_OK;
}

wf_status measure_run_add(measure_run *run, const gap_list *gaps, chunk c, uint32_t channels)
{
    while (c.frames > 0) {
        chunk part = gap_list_cut(gaps, run->position, c);
        if (run->position < run->primed_until)
            part.frames = MIN(part.frames, run->primed_until - run->position);
        if (run->position < run->start)
            part.frames = MIN(part.frames, run->start - run->position);
        const wf_status status = add_part(run, part);
        if (status)
            return status;
        run->position += part.frames;
        if (run->position == run->start && run->start > run->primed_until)
            wf_measure_clear(run->measure);
        c = (chunk){.samples = c.samples + part.frames * channels, .frames = c.frames - part.frames};
    }
    return WF_OK;
}
