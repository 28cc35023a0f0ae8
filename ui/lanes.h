/* How a plot is divided among channels. */
#ifndef WF_UI_LANES_H
#define WF_UI_LANES_H

#include <wavefall/stft.h>

#include "painter.h"
#include "units.h"

/* Where a lane lies in a plot, and how many rows every lane gets. A bare plot has no gaps between them. */
box lane_box(box plot, uint32_t lanes, uint32_t lane, int32_t gap);
uint32_t lane_rows(box plot, uint32_t lanes, int32_t gap);
int32_t lane_gap(const painter *p, box plot, uint32_t lanes);

/* The name of each lane, in its corner, if there are several and they have room. */
/* "2", "mid" and so on. */
label lane_name(wf_mix mix, uint32_t lane);

void draw_lane_names(const painter *p, box plot, uint32_t lanes);

#endif
