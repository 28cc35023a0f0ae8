/* Draws the meters: a table of the channels, and cards for level, loudness and tone. */
#ifndef WF_VIEWS_METERS_DRAW_H
#define WF_VIEWS_METERS_DRAW_H

#include "measurement.h"

void meters_draw(view *v, const painter *p, bool is_whole);

#endif
