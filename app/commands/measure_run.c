#include "measure_run.h"

#include <math.h>

#include "common.h"

wf_status measure_run_open(measure_run *run, wf_engine *engine, const wf_measure_spec *spec, int64_t earliest,
                           int64_t start)
{
    const int64_t priming_start = start - llround(WF_PRIMING_S * spec->rate);
    *run = (measure_run){.start = start, .position = CLAMP(earliest, priming_start, start)};
    return wf_measure_create(engine, spec, &run->measure);
}

static wf_status add_part(measure_run *run, chunk part)
{
    const bool is_early = run->position < run->start;
    if (!part.samples) {
        run->lost += is_early ? 0 : part.frames;
        wf_measure_gap(run->measure);
        return WF_OK;
    }
    if (is_early) {
        wf_measure_prime(run->measure, part.samples, part.frames);
        return WF_OK;
    }
    run->heard += part.frames;
    if (!run->is_skimming)
        return wf_measure_add(run->measure, part.samples, part.frames);
    wf_measure_skim(run->measure, part.samples, part.frames);
    return WF_OK;
}

wf_status measure_run_add(measure_run *run, const gap_list *gaps, chunk c, uint32_t channels)
{
    wf_status status = WF_OK;
    while (c.frames > 0 && !status) {
        chunk part = gap_list_cut(gaps, run->position, c);
        if (run->position < run->start)
            part.frames = MIN(part.frames, run->start - run->position);
        status = add_part(run, part);
        run->position += part.frames;
        c = (chunk){c.samples + part.frames * channels, c.frames - part.frames};
    }
    return status;
}
