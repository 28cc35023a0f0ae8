/* wavefall measure */
#include <math.h>

#include "automatic.h"
#include "batch/batch.h"
#include "batch/measure_json.h"
#include "batch/measure_table.h"
#include "command.h"
#include "output/json.h"

static bool is_channel_in_mix(wf_mix chosen, uint32_t channel)
{
    if (chosen.kind == WF_MIX_CHANNEL)
        return channel == chosen.channel + 1;
    return wf_mix_keeps_channels(chosen) || channel <= 2;
}

static bool check(command_line *line, error_text *error)
{
    const settings *s = &line->settings;
    for (uint32_t channel = 1; channel <= WF_MAX_CHANNELS; channel++)
        if (is_calibration_given(s, channel) && !is_channel_in_mix(s->mix, channel))
            return FAILED(error,
                          "--channel leaves out channel %u, so its calibration does nothing; leave that out",
                          channel);
    if (s->mix.kind == WF_MIX_MAX)
        return FAILED(error, "measure reads each channel; leave out --channel max");
    if (setting_is_auto(s, SETTING(fft)) || setting_is_auto(s, SETTING(freq)) || s->fft.seconds > 0)
        return FAILED(error, "measure takes --fft as a number of samples and --freq in Hz; give those");
    if (s->bands == 0)
        return FAILED(error, "measure always gives bands; choose --bands 1, 3, 6, 12, 24 or 48");
    return check_batch_options(line, "measure", error);
}

static bool make_request(const batch_pass *pass, const calibration_list *calibrations,
                         measure_request *request, error_text *error)
{
    const settings *s = pass->settings;
    *request =
        (measure_request){.spec = measure_spec_for(s, &pass->format),
                          .options = {.period = WF_OVERALL, .has_curves = true, .details_every_lane = true}};
    wf_measure_spec *spec = &request->spec;
    spec->parts = WF_MEASURE_LEVELS | WF_MEASURE_LOUDNESS | WF_MEASURE_BANDS | WF_MEASURE_TONE |
                  WF_MEASURE_BANDWIDTH | WF_MEASURE_PITCH;
    spec->low_hz = isnan(s->freq.low) ? 0 : fmax(s->freq.low, 1e-3);
    spec->high_hz = fmax(s->freq.high, 0);
    if (!check_calibrated_channels(s, spec->channels, error))
        return false;
    if (!calibration_of_lanes(calibrations, ANY_SOURCE, spec->mix, spec->channels, &request->calibrations))
        return FAILED(error,
                      "mid and side need the same calibration on both channels; choose another --channel");
    return true;
}

static bool measure(batch_pass *pass, size_t index, const void *calibrations, char **result,
                    error_text *error)
{
    (void)index;
    measure_request request;
    if (!pass_open(pass, error) || !make_request(pass, calibrations, &request, error))
        return false;
    task *measuring = task_open(&pass->tasks, &measure_task);
    if (!measuring)
        return NO_MEMORY(error);
    task_start(measuring, pass_range(pass), &request);
    if (!pass_finish(pass, error))
        return false;

    cJSON *json = measure_json(pass, &request, task_result(measuring));
    *result = pass->settings->json ? json_line(json) : measure_table(json);
    if (!*result)
        return NO_MEMORY(error);
    return true;
}

static int run(const command_line *line)
{
    const settings *s = &line->settings;
    calibration_list calibrations = {0};
    error_text error = {0};
    int status = EXIT_FAILED;
    if (apply_calibration_options(s, ANY_SOURCE, &calibrations, &error))
        status = run_batch(
            line, (batch_job){.work = measure, .context = &calibrations, .has_json_errors = s->json});
    else
        print_diagnostic("%s", error.text);
    calibration_list_free(&calibrations);
    return status;
}

const subcommand measure_command = {
    .name = "measure",
    .arguments = "INPUT... [--json]",
    .summary = "levels, tone, bands and loudness; needs no display",
    .groups = OPTIONS_INPUT | OPTIONS_FREQUENCY | OPTIONS_READINGS | OPTIONS_JSON,
    .check = check,
    .run = run,
};
