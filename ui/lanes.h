/* How a plot is divided among channels. */
#ifndef WF_UI_LANES_H
#define WF_UI_LANES_H

#include <wavefall/stft.h>

#include "painter.h"
#include "units.h"

/* These give where a lane lies in a plot, and how many rows every lane gets. A bare plot has no gaps between
 * them. */
box lane_box(box plot, uint32_t lanes, uint32_t lane, int32_t gap);
uint32_t lane_rows(box plot, uint32_t lanes, int32_t gap);
int32_t lane_gap(const painter *p, box plot, uint32_t lanes);

/* Puts each lane's name in its corner, if there are several and they have room. */

void draw_lane_names(const painter *p, box plot, uint32_t lanes);

#endif
