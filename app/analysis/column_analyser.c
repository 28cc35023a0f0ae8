#include "column_analyser.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"

/* A piece reads at most this many samples. Under a deadline it also transforms at most this many, which is a
 * few milliseconds' work. */
enum { PIECE_SAMPLES = 1 << 19, PIECE_POINTS = 1 << 22, HEAVY_POINTS = 8000000 };

uint32_t column_reach(const wf_stft_spec *spec, bool has_pitch)
{
    const uint32_t of_levels = wf_stft_sizes_of(spec).reach;
    const uint32_t of_pitch = has_pitch ? wf_pitch_reach(spec->rate) : 0;
    return MAX(of_levels, of_pitch);
}

int64_t column_reader_frames(const wf_stft_spec *spec, bool has_pitch)
{
    return PIECE_SAMPLES / spec->channels + column_reach(spec, has_pitch) + 2;
}

bool column_analyser_open(column_analyser *analyser, const wf_stft_spec *spec, bool has_pitch,
                          task_context *context)
{
    *analyser = (column_analyser){.spec = *spec,
                                  .lanes = wf_mix_lanes(spec->mix, spec->channels),
                                  .reach = column_reach(spec, has_pitch)};
    if (!task_check(context, wf_stft_create(context->engine, spec, &analyser->stft)))
        return false;
    if (has_pitch && !task_check(context, wf_pitch_create(spec->rate, &analyser->pitch)))
        return false;
    analyser->height = wf_stft_column_size(analyser->stft);
    analyser->pooled.levels = malloc(2 * analyser->height * sizeof(float));
    if (!analyser->pooled.levels)
        return NO_MEMORY(&context->status.error);
    analyser->pooled.piece = analyser->pooled.levels + analyser->height;
    return true;
}

void column_analyser_close(column_analyser *analyser)
{
    wf_stft_destroy(analyser->stft);
    wf_pitch_destroy(analyser->pitch);
    free(analyser->pooled.levels);
    *analyser = (column_analyser){0};
}

double column_analyser_points(const column_analyser *analyser, const wf_grid *grid)
{
    static const double windows[WF_MODE_COUNT] = {
        [WF_MODE_STANDARD] = 1, [WF_MODE_REASSIGNED] = 3, [WF_MODE_MULTIRES] = 6};
    const wf_stft_spec *spec = &analyser->spec;
    return windows[spec->mode] * spec->size * spec->channels * grid->frames;
}

bool column_analyser_is_heavy(const column_analyser *analyser, const wf_grid *grid,
                              const task_context *context)
{
    return isfinite(context->deadline) && grid->frames > 1 &&
           column_analyser_points(analyser, grid) > HEAVY_POINTS;
}

static void find_pitches(const column_analyser *analyser, const wf_audio *audio, int64_t centre,
                         float *pitches)
{
    if (analyser->pitch)
        wf_pitch_at(analyser->pitch, audio, analyser->spec.mix, centre, pitches);
    else
        memset(pitches, 0, analyser->lanes * sizeof *pitches);
}

/* Shortens a piece to its FFT frames before the next gap. If there are none, this returns how many to skip.
 */
static uint32_t avoid_gap(const gap_list *gaps, uint32_t reach, wf_grid *piece)
{
    const wf_grid singly = {.origin = piece->origin, .hop = piece->hop, .frames = 1};
    const frame_span gap = gap_list_next(gaps, wf_grid_first_sample(&singly, reach, 0));
    if (gap.from >= wf_grid_end_sample(piece, reach, 0))
        return 0;
    const int64_t before = wf_grid_ready(&singly, reach, gap.from);
    if (before <= 0)
        return (uint32_t)CLAMP(wf_grid_ready(&singly, reach, gap.to + reach - 1), 1, piece->frames);
    piece->frames = (uint32_t)before;
    return 0;
}

static wf_grid next_piece(const column_analyser *analyser, const wf_grid *grid, const task_context *context)
{
    const wf_stft_spec *spec = &analyser->spec;
    const uint32_t done = analyser->pooled.fft_frames_done;
    int64_t most = 1 + PIECE_SAMPLES / spec->channels * WF_TICKS_PER_SAMPLE / grid->hop;
    if (isfinite(context->deadline))
        most = MIN(most, 1 + PIECE_POINTS / spec->channels / spec->size);
    return (wf_grid){.origin = grid->origin + (analyser->pooled.column * grid->frames + done) * grid->hop,
                     .hop = grid->hop,
                     .frames = (uint32_t)MIN(grid->frames - done, most)};
}

/* Returns false if the piece's audio has not arrived, or on failure. */
static bool pool_piece(column_analyser *analyser, const wf_grid *grid, task_context *context)
{
    wf_grid piece = next_piece(analyser, grid, context);
    const int64_t to = wf_grid_end_sample(&piece, analyser->reach, 0);
    const wf_audio audio = store_reader_fetch(
        context->reader, wf_grid_first_sample(&piece, analyser->reach, 0), to, context->deadline);
    if (!task_check_reader(context) || (audio.end < to && !context->reader->has_ended))
        return false;
    if (analyser->skips_gaps) {
        const uint32_t skipped = avoid_gap(store_reader_gaps(context->reader), analyser->reach, &piece);
        analyser->pooled.fft_frames_done += skipped;
        if (skipped > 0)
            return true;
    }

    const double began = seconds_now();
    if (!task_check(context, wf_stft_run(analyser->stft, &audio, &piece, 0, 1, analyser->pooled.piece)))
        return false;
    analyser->pooled.fft_frame_cost_s = (seconds_now() - began) / piece.frames;
    wf_pool_levels(analyser->spec.pool, analyser->pooled.levels, analyser->pooled.piece, analyser->height,
                   (float)analyser->pooled.fft_frames_counted / (float)piece.frames);

    const int64_t middle = (int64_t)(grid->frames / 2) - analyser->pooled.fft_frames_done;
    if (middle >= 0 && middle < piece.frames) {
        const wf_grid singly = {.origin = piece.origin, .hop = piece.hop, .frames = 1};
        find_pitches(analyser, &audio, wf_grid_centre(&singly, middle), analyser->pooled.pitches);
    }
    analyser->pooled.fft_frames_counted += piece.frames;
    analyser->pooled.fft_frames_done += piece.frames;
    return true;
}

/* Returns whether the column is complete. */
static bool pool_column(column_analyser *analyser, const wf_grid *grid, int64_t column, task_context *context)
{
    if (column != analyser->pooled.column || analyser->pooled.fft_frames_done == 0) {
        analyser->pooled.column = column;
        analyser->pooled.fft_frames_done = analyser->pooled.fft_frames_counted = 0;
        for (size_t i = 0; i < analyser->height; i++)
            analyser->pooled.levels[i] = WF_FLOOR_DB;
    }
    assert(analyser->pooled.fft_frames_done < grid->frames);
    do {
        if (!pool_piece(analyser, grid, context))
            return false;
    } while (analyser->pooled.fft_frames_done < grid->frames && seconds_now() < context->deadline);
    if (analyser->pooled.fft_frames_done < grid->frames)
        return false;
    analyser->pooled.fft_frames_done = 0;
    return true;
}

int64_t column_analyser_run(column_analyser *analyser, const wf_grid *grid, column_span columns,
                            float *levels_db, float *pitches, task_context *context)
{
    assert(columns.first < columns.end);
    store_reader *reader = context->reader;
    const uint32_t reach = analyser->reach;
    const int64_t from = wf_grid_first_sample(grid, reach, columns.first);
    const int64_t fitting_end = wf_grid_ready(grid, reach, from + reader->capacity);
    const bool is_too_long = fitting_end <= columns.first && !store_reader_is_random_access(reader);

    if (is_too_long || analyser->skips_gaps || column_analyser_is_heavy(analyser, grid, context)) {
        if (!pool_column(analyser, grid, columns.first, context))
            return 0;
        memcpy(levels_db, analyser->pooled.levels, analyser->height * sizeof *levels_db);
        if (pitches)
            memcpy(pitches, analyser->pooled.pitches, analyser->lanes * sizeof *pitches);
        return 1;
    }

    if (!reader->store->buffer.history)
        columns.end = MIN(columns.end, fitting_end);
    const wf_audio audio =
        store_reader_fetch(reader, from, wf_grid_end_sample(grid, reach, columns.end - 1), context->deadline);
    if (!reader->has_ended)
        columns.end = MIN(columns.end, wf_grid_ready(grid, reach, audio.end));
    const int64_t count = columns.end - columns.first;
    if (!task_check_reader(context) || count <= 0)
        return 0;
    if (!task_check(context,
                    wf_stft_run(analyser->stft, &audio, grid, columns.first, (size_t)count, levels_db)))
        return 0;
    for (int64_t i = 0; pitches && i < count; i++)
        find_pitches(analyser, &audio, wf_grid_centre(grid, columns.first + i),
                     pitches + i * analyser->lanes);
    return count;
}
