/* wavefall measure */
#include <math.h>

#include "batch.h"
#include "engine.h"
#include "findings.h"
#include "output/json.h"
#include "output_conflicts.h"
#include "subcommands.h"

enum { ANY_SOURCE = 0 }; /* The options calibrate all inputs alike. */

static bool read_through(pass *ps, measure_run *run, error_text *error)
{
    wf_status status = WF_OK;
    while (!status && !ps->ended) {
        if (!pass_pull(ps, error))
            return false;
        const int64_t end = end_for(ps->settings, &ps->format, ps->audio.end);
        while (!status && run->position < end) {
            chunk c = {.frames = end - run->position};
            c.samples = wf_audio_run(&ps->audio, run->position, &c.frames);
            status = measure_run_add(run, &ps->store.gaps, c, ps->format.channels);
        }
    }
    if (!status)
        status = wf_measure_finish(run->measure);
    return !status || engine_failed(status, error);
}

static bool measure(pass *ps, size_t index, const void *calibrations, char **result, error_text *error)
{
    (void)index;
    const settings *s = ps->settings;
    if (!pass_open(ps, error))
        return false;
    wf_measure_spec spec = measure_spec_for(s, &ps->format);
    spec.parts = WF_MEASURE_LEVELS | WF_MEASURE_LOUDNESS | WF_MEASURE_BANDS | WF_MEASURE_TONE |
                 WF_MEASURE_BANDWIDTH | WF_MEASURE_PITCH;
    spec.low_hz = isnan(s->freq.low) ? 0 : fmax(s->freq.low, 1e-3);
    spec.high_hz = fmax(s->freq.high, 0);
    if (!calibration_check_channels(s, spec.channels, error))
        return false;
    lane_calibrations lanes;
    if (!calibration_of_lanes(calibrations, ANY_SOURCE, spec.mix, spec.channels, &lanes))
        return FAILED(error,
                      "mid and side need the same calibration on both channels; choose another --channel");
    spec.calibrations = lanes.corrections;
    if (!pass_begin(ps, 0, error))
        return false;
    measure_run run;
    const wf_status status = measure_run_open(&run, ps->desk->engine, &spec, 0, ps->start);
    bool ok = (!status || engine_failed(status, error)) && read_through(ps, &run, error);
    if (ok) {
        cJSON *findings = findings_of(ps, &run, &lanes);
        *result = s->json ? json_line(findings) : findings_table(findings);
        ok = *result || NO_MEMORY(error);
    }
    wf_measure_destroy(run.measure);
    return ok;
}

int run_measure(const arguments *a)
{
    const settings *s = &a->settings;
    calibration_list calibrations = {0};
    error_text error = {0};
    int status = check_outputs(a, NULL, 0, &error);
    if (!status && !calibration_apply_options(&calibrations, ANY_SOURCE, s, &error))
        status = EXIT_FAILED;
    if (status)
        print_message("%s", error.text);
    else
        status = run_batch(a, (batch_job){measure, &calibrations, s->json && a->file_count > 0});
    calibration_list_free(&calibrations);
    return status;
}
