#include "pooling.h"

#include <stdlib.h>

#include "clock.h"
#include "engine.h"

/* The most that one piece reads, and transforms: a few milliseconds' work. */
enum { PIECE_SAMPLES = 1 << 19, PIECE_POINTS = 1 << 22 };

bool pooling_open(pooling *p, wf_engine *engine, const wf_stft_spec *spec, error_text *error)
{
    pooling_close(p);
    p->spec = *spec;
    const wf_status status = wf_stft_create(engine, spec, &p->stft);
    if (status)
        return engine_failed(status, error);
    p->height = wf_stft_column_size(p->stft);
    p->levels = malloc(2 * p->height * sizeof *p->levels);
    p->piece = p->levels + p->height;
    return p->levels || NO_MEMORY(error);
}

int64_t pooling_capacity(const wf_stft_spec *spec)
{
    return PIECE_SAMPLES / spec->channels + wf_stft_sizes_of(spec).reach + 2;
}

/* Shortens a piece to its frames before the next gap. If there are none, this returns how many to skip. */
static uint32_t avoid_gap(const gap_list *gaps, uint32_t reach, wf_grid *piece)
{
    const wf_grid frames = {piece->origin, piece->hop, 1};
    const frame_span gap = gap_list_next(gaps, wf_grid_first_sample(&frames, reach, 0));
    if (gap.from >= wf_grid_end_sample(piece, reach, 0))
        return 0;
    const int64_t before = wf_grid_ready(&frames, reach, gap.from);
    if (before <= 0)
        return (uint32_t)CLAMP(wf_grid_ready(&frames, reach, gap.to + reach - 1), 1, piece->frames);
    piece->frames = (uint32_t)before;
    return 0;
}

static void begin_column(pooling *p, int64_t column)
{
    p->column = column;
    p->frames = p->pooled = 0;
    for (size_t i = 0; i < p->height; i++)
        p->levels[i] = WF_FLOOR_DB;
}

bool pooling_run(pooling *p, reader *r, const wf_grid *grid, int64_t column, double deadline,
                 error_text *error)
{
    const wf_stft_spec *spec = &p->spec;
    const uint32_t reach = wf_stft_sizes_of(spec).reach;
    const int64_t most = 1 + MIN(PIECE_SAMPLES / spec->channels * WF_TICKS_PER_SAMPLE / grid->hop,
                                 PIECE_POINTS / spec->channels / spec->size);
    if (column != p->column || p->frames == 0 || p->frames >= grid->frames)
        begin_column(p, column);
    do {
        wf_grid piece = {grid->origin + (column * grid->frames + p->frames) * grid->hop, grid->hop,
                         (uint32_t)MIN(grid->frames - p->frames, most)};
        const int64_t to = wf_grid_end_sample(&piece, reach, 0);
        const wf_audio audio = reader_fetch(r, wf_grid_first_sample(&piece, reach, 0), to, deadline);
        if (audio.end < to && !r->ended)
            return *r->error.text && FAILED(error, "%s", r->error.text);
        const uint32_t skipped = p->skips_gaps ? avoid_gap(reader_gaps(r), reach, &piece) : 0;
        p->frames += skipped;
        if (skipped > 0)
            continue;
        const double began = seconds_now();
        const wf_status status = wf_stft_run(p->stft, &audio, &piece, 0, 1, p->piece);
        p->frame_cost_s = (seconds_now() - began) / piece.frames;
        if (status)
            return engine_failed(status, error);
        wf_pool_levels(spec->pool, p->levels, p->piece, p->height, (float)p->pooled / (float)piece.frames);
        p->pooled += piece.frames;
        p->frames += piece.frames;
    } while (p->frames < grid->frames && seconds_now() < deadline);
    return p->frames == grid->frames;
}

void pooling_close(pooling *p)
{
    wf_stft_destroy(p->stft);
    free(p->levels);
    *p = (pooling){0};
}
