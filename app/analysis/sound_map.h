/* A coarse spectrogram, which tells when and at which frequencies something happens. */
#ifndef WF_ANALYSIS_SOUND_MAP_H
#define WF_ANALYSIS_SOUND_MAP_H

#include <wavefall/stft.h>

#include "gaps.h"

enum { MAP_COLUMNS = 256, MAP_ROWS = 64 };

typedef struct {
    wf_grid grid;
    wf_axis axis;
    uint32_t columns;
    float levels_db[MAP_COLUMNS][MAP_ROWS];
    float backgrounds_db[MAP_ROWS], peaks_db[MAP_ROWS];
    float peak_db;
} sound_map;

/* The spec gives the mix, the rate and the band. */
wf_status sound_map_make(sound_map *map, wf_engine *engine, wf_stft_spec spec, const wf_audio *audio,
                         frame_span span);

/* Returns the frame within a span at which the sound stands out most from its background. */
int64_t sound_map_highlight(const sound_map *map, frame_span within);

/* Returns the part of the band that has anything but noise and the faintest traces. */
wf_axis sound_map_band(const sound_map *map);

#endif
