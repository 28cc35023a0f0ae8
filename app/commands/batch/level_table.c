#include "level_table.h"

#include <assert.h>
#include <math.h>

#include "automatic.h"
#include "column_task.h"
#include "focus_task.h"
#include "output/table.h"
#include "panes/figure_draw.h"
#include "readings.h"

/* About this many levels are worked out and written at a time. */
enum { BATCH_LEVELS = 1 << 19, FEWEST_BATCH_COLUMNS = 8 };

static bool choose_bins(const settings *s, const wf_axis *axis, table *t, error_text *error)
{
    const double first = ceil(fmax(s->freq.low, 0) / t->bin_hz - 1e-9);
    const double last = floor(axis->high_hz / t->bin_hz + 1e-9);
    t->first_bin = (uint32_t)first;
    t->bins = (uint32_t)(last - first + 1);
    if (t->bins == 0)
        return FAILED(error, "its bins are %g Hz apart and --freq holds none; widen it or raise --fft",
                      t->bin_hz);
    return true;
}

/* Counts the FFT frames whose centres lie from the grid's origin to this sample frame, which is included. */
static int64_t fft_frames_until(const wf_grid *grid, int64_t end)
{
    return MAX(wf_grid_ready(grid, 0, end), 0);
}

/* Returns zero if that cannot be known. */
static double expected_fft_frames(const batch_pass *pass, const wf_grid *grid, const table *t)
{
    if (pass->store.expected_end >= 0)
        return (double)fft_frames_until(grid, pass->store.expected_end);
    return pass->format.urgent ? pass->settings->duration_s / t->frame_s : 0;
}

/* Writes as many FFT frames as the audio so far allows. */
static bool write_ready(batch_pass *pass, task *columns, const table_format *format, table *t,
                        error_text *error)
{
    column_request request = *(const column_request *)task_request(columns);
    const int64_t last = fft_frames_until(&request.grid, pass->store.end);
    while (t->frames < last) {
        request.right = MIN(t->frames + request.width, last);
        task_adjust(columns, &request);
        if (!pass_run_tasks(pass, error) || !pass_collect(pass, error))
            return false;
        const column_result *result = task_result(columns);
        if (!result || result->count == 0)
            break;
        assert(result->entries[0].first == t->frames);
        if (!format->write(t, result->levels_db, result->count, error))
            return false;
        t->frames += (int64_t)result->count;
    }
    return true;
}

static bool write_table(batch_pass *pass, const column_request *request, const table_format *format, table *t,
                        error_text *error)
{
    task *columns = task_open(&pass->tasks, &column_task);
    if (!columns)
        return NO_MEMORY(error);
    task_start(columns, pass_range(pass), request);
    if (!format->begin(t, error))
        return false;
    if (pass->stores.current && !write_ready(pass, columns, format, t, error))
        return false;
    while (!pass->has_ended)
        if (!pass_advance(pass, error) || !write_ready(pass, columns, format, t, error))
            return false;
    if (t->frames == 0)
        return FAILED(error, "--time holds no frame's centre; widen it or lower --hop");
    return !format->end || format->end(t, error);
}

/* An automatic size is the one that a figure of the usual size would have on a linear scale. */
static bool resolve_size(batch_pass *pass, settings *s, error_text *error)
{
    auto_values chosen = fixed_auto_values();
    chosen.fft = focus_guess(pass->format.rate).size;
    s->scale = WF_SCALE_LINEAR;
    settings_resolve(s, &chosen, pass->format.rate);
    if (!setting_is_auto(s, SETTING(fft)))
        return true;
    task *focusing = task_open(&pass->tasks, &focus_task);
    if (!focusing)
        return NO_MEMORY(error);
    const focus_request request = focus_request_for(s, pass->format.rate, USUAL_FIGURE_SIZE);
    task_start(focusing, pass_range(pass), &request);
    const focus_result *result = NULL;
    while (!result || !result->is_found) {
        if (!pass_advance(pass, error) || !pass_collect(pass, error))
            return false;
        result = task_result(focusing);
    }
    s->fft.size = result->found.size;
    task_close(focusing);
    return true;
}

bool render_level_table(batch_pass *pass, const char *output, error_text *error)
{
    settings resolved = *pass->settings;
    const settings *s = &resolved;
    if (!pass_open(pass, error) || !resolve_size(pass, &resolved, error))
        return false;
    const double rate = pass->format.rate;
    const int64_t hop = hop_for(s), first = CEIL_DIV(pass->store.first, hop) * hop;
    const label only_lane = lane_name(s->mix, 0);
    table t = {
        .lanes = wf_mix_lanes(s->mix, pass->format.channels),
        .lane_name = s->mix.kind == WF_MIX_ALL ? NULL : only_lane.text,
        .stride = s->fft.size / 2 + 1,
        .bin_hz = rate / s->fft.size,
        .first_s = (double)first / rate,
        .frame_s = (double)hop / rate,
    };
    const column_request request = {.spec = stft_spec_for(s, &pass->format),
                                    .grid = wf_grid_of_hop(first, hop),
                                    .width = MAX(BATCH_LEVELS / (t.lanes * t.stride), FEWEST_BATCH_COLUMNS)};
    if (!choose_bins(s, &request.spec.axis, &t, error))
        return false;

    const table_format *format = table_format_for(output);
    const double least_bytes =
        expected_fft_frames(pass, &request.grid, &t) * t.lanes * t.bins * format->least_bytes;
    const bool ok = atomic_file_open(&t.atomic_file, output, least_bytes, error) &&
                    write_table(pass, &request, format, &t, error);
    return atomic_file_close(&t.atomic_file, ok, error);
}
