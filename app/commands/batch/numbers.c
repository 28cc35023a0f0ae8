/* Every bin of every frame, to .npy or .csv. */
#include <math.h>
#include <stdlib.h>

#include "output/table.h"
#include "pass.h"

enum { BATCH_LEVELS = 1 << 20 };

static bool choose_bins(const pass *ps, table *t, error_text *error)
{
    const double first = ceil(fmax(ps->settings->freq.low, 0) / t->bin_hz - 1e-9);
    const double last = floor(ps->spec.axis.high_hz / t->bin_hz + 1e-9);
    t->first_bin = (uint32_t)first;
    t->bins = (uint32_t)(last - first + 1);
    return t->bins > 0 ||
           FAILED(error, "its bins are %g Hz apart and --freq holds none; widen it or raise --fft",
                  t->bin_hz);
}

/* The frames whose centres lie from the grid's origin to sample `end`, which is included. */
static int64_t frames_until(const wf_grid *grid, int64_t end)
{
    return MAX(wf_grid_ready(grid, 0, end), 0);
}

static bool write_frames(pass *ps, const table_format *format, table *t, const wf_grid *grid,
                         error_text *error)
{
    const size_t column = wf_stft_column_size(ps->stft), batch = MAX(BATCH_LEVELS / column, 8);
    float *levels = malloc(batch * column * sizeof *levels);
    bool ok = levels || NO_MEMORY(error);
    while (ok && !ps->ended) {
        ok = pass_pull(ps, error);
        const int64_t ready =
            pass_ready(ps, grid, frames_until(grid, end_for(ps->settings, &ps->format, ps->audio.end)));
        while (ok && t->frames < ready) {
            const size_t count = MIN((size_t)(ready - t->frames), batch);
            ok = pass_analyse(ps, grid, t->frames, count, levels, error) &&
                 format->write(t, levels, count, error);
            t->frames += (int64_t)count;
        }
    }
    free(levels);
    return ok && (t->frames > 0 || FAILED(error, "--time holds no frame's centre; widen it or lower --hop"));
}

bool render_table(pass *ps, const char *output, error_text *error)
{
    const settings *s = ps->settings;
    const table_format *format = table_format_for(output);
    const int64_t hop = hop_for(s), first = CEIL_DIV(ps->start + ps->format.first, hop) * hop;
    const wf_grid grid = wf_grid_of_hop(first - ps->format.first, hop);
    const label only_lane = lane_name(s->mix, 0);
    table t = {
        .lanes = wf_mix_lanes(s->mix, ps->format.channels),
        .lane_name = s->mix.kind == WF_MIX_ALL ? NULL : only_lane.text,
        .stride = s->fft / 2 + 1,
        .bin_hz = (double)ps->format.rate / s->fft,
        .first_s = (double)first / ps->format.rate,
        .frame_s = (double)hop / ps->format.rate,
    };
    if (!choose_bins(ps, &t, error))
        return false;
    const double frames = ps->expected_end >= 0 ? (double)frames_until(&grid, ps->expected_end)
                          : ps->format.urgent   ? s->duration_s / t.frame_s
                                                : 0;
    const bool ok =
        atomic_file_open(&t.atomic_file, output, frames * t.lanes * t.bins * format->least_bytes, error) &&
        pass_plan(ps, 0, error) && format->begin(&t, error) && write_frames(ps, format, &t, &grid, error) &&
        (!format->end || format->end(&t, error));
    return atomic_file_close(&t.atomic_file, ok, error);
}
