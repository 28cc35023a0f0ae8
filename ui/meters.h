/* Level meters: RMS inside peak, a held maximum and a clip mark. */
#ifndef WF_UI_METERS_H
#define WF_UI_METERS_H

#include <wavefall/meter.h>

#include "scene.h"

#define SILENT_METER ((meter){WF_FLOOR_DB, WF_FLOOR_DB, WF_FLOOR_DB, 0, false})

/* Shows `seconds` more audio. The bars rise at once and fall slowly enough to read. */
void meter_advance(meter *m, const wf_meter *heard, float seconds);

int32_t meters_width(const painter *p, uint32_t channels);

/* The bars fill `b` and share the colour bar's range; the clip marks go above it. Above and below `moving`
 * the canvas has bars that are still right. It is updated for the next refresh. */
void draw_meters(const painter *p, box b, const scene *s, box *moving);

/* `b` is below the bars. */
void draw_meter_names(const painter *p, box b, uint32_t channels);

#endif
