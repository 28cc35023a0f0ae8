#include "sound_map.h"

#include <math.h>

#include "array.h"
#include "common.h"

enum { MAP_FFT = 512 };

#define FAINT_DB 55.0f      /* What is this far below the peak is a faint trace. */
#define ABOVE_NOISE_DB 9.0f /* A row with sound in it peaks this far above one that has only noise. */

static void summarise_rows(sound_map *map)
{
    map->peak_db = WF_FLOOR_DB;
    for (size_t row = 0; row < MAP_ROWS; row++) {
        float levels_db[MAP_COLUMNS];
        for (size_t column = 0; column < map->columns; column++)
            levels_db[column] = map->levels_db[column][row];
        sort_floats(levels_db, map->columns);
        map->backgrounds_db[row] = levels_db[map->columns / 2];
        map->peaks_db[row] = levels_db[map->columns - 1];
        if (row > 0) /* The lowest row may hold DC. */
            map->peak_db = fmaxf(map->peak_db, map->peaks_db[row]);
    }
}

wf_status sound_map_make(sound_map *map, wf_engine *engine, wf_stft_spec spec, const wf_audio *audio,
                         frame_span span)
{
    /* The FFT frames stay within the span, since a cut would show at every frequency. */
    const int64_t inner = MAX(span.to - span.from - MAP_FFT, 1);
    map->columns = (uint32_t)CLAMP(inner / MAP_FFT, 1, MAP_COLUMNS);
    map->grid =
        wf_grid_of_span((double)span.from + MAP_FFT / 2.0, (double)inner / map->columns, MAP_FFT / 2.0);
    spec.size = MAP_FFT;
    spec.channels = audio->channels;
    spec.rows = MAP_ROWS;
    spec.axis.scale = WF_SCALE_LINEAR;
    if (spec.mix.kind == WF_MIX_ALL)
        spec.mix.kind = WF_MIX_MAX;
    map->axis = spec.axis;

    wf_stft *stft;
    wf_status status = wf_stft_create(engine, &spec, &stft);
    if (!status)
        status = wf_stft_run(stft, audio, &map->grid, 0, map->columns, &map->levels_db[0][0]);
    if (!status)
        summarise_rows(map);
    wf_stft_destroy(stft);
    return status;
}

int64_t sound_map_highlight(const sound_map *map, frame_span within)
{
    int64_t best = (within.from + within.to) / 2;
    float most_db = 0;
    for (uint32_t column = 0; column < map->columns; column++) {
        const int64_t frame = wf_grid_centre(&map->grid, column);
        for (size_t row = 0; row < MAP_ROWS && frame >= within.from && frame < within.to; row++) {
            const float above_db =
                map->levels_db[column][row] - fmaxf(map->backgrounds_db[row], map->peak_db - FAINT_DB);
            if (above_db > most_db) {
                most_db = above_db;
                best = frame;
            }
        }
    }
    return best;
}

/* A row has sound if something happens in it, or if it is steadily well above the usual row. */
wf_axis sound_map_band(const sound_map *map)
{
    float sorted_db[MAP_ROWS];
    for (size_t row = 0; row < MAP_ROWS; row++)
        sorted_db[row] = map->peaks_db[row];
    sort_floats(sorted_db, MAP_ROWS);
    const float least_db = fmaxf(sorted_db[MAP_ROWS / 8] + ABOVE_NOISE_DB, map->peak_db - FAINT_DB);

    uint32_t first = MAP_ROWS, end = 0;
    for (uint32_t row = 0; row < MAP_ROWS; row++) {
        const bool has_event = map->peaks_db[row] >
                               fmaxf(map->backgrounds_db[row] + 2 * ABOVE_NOISE_DB, map->peak_db - FAINT_DB);
        if (has_event || map->peaks_db[row] > least_db) {
            first = MIN(first, row);
            end = row + 1;
        }
    }
    wf_axis band = map->axis;
    if (first < end) {
        band.low_hz = wf_axis_hz(&map->axis, (double)first / MAP_ROWS);
        band.high_hz = wf_axis_hz(&map->axis, (double)end / MAP_ROWS);
    }
    return band;
}
