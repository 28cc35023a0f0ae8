/* Level meters, each with its RMS inside its peak, a held maximum and a clip mark. */
#ifndef WF_UI_LEVEL_METERS_H
#define WF_UI_LEVEL_METERS_H

#include <wavefall/meter.h>
#include <wavefall/stft.h>

#include "painter.h"

/* A meter's bar starts this far below full scale. */
#define METER_DEPTH_DB 72.0f

typedef struct {
    float peak_db, rms_db, held_db;
    float held_for_s;
    bool has_clipped; /* It stays set until the user clears it. */
} level_meter;

#define SILENT_METER ((level_meter){.peak_db = WF_FLOOR_DB, .rms_db = WF_FLOOR_DB, .held_db = WF_FLOOR_DB})

/* Shows this many more seconds of audio. The bars rise at once, and fall slowly enough to be read. */
void level_meter_advance(level_meter *meter, const wf_meter *heard, float seconds);

/* Draws a bar that grows to the right. */
void draw_level_bar(const canvas *c, box bar, const level_meter *meter);
/* Labels such bars. `b` is below or above them and as wide. */
void draw_level_bar_scale(const painter *p, box b);

/* These are for a toolbar. A few channels get long bars and a scale, and more get a short upright bar each.
 */
int32_t level_meters_width(const painter *p, uint32_t channels, int32_t room);
void draw_level_meters_scale(const painter *p, box b, uint32_t channels);
void draw_level_meters(const painter *p, box b, const level_meter *meters, uint32_t channels);

#endif
