/* The labels around a plot. */
#ifndef WF_UI_AXES_H
#define WF_UI_AXES_H

#include "painter.h"
#include "shades.h"
#include "ticks.h"

typedef struct {
    bool shown; /* the pitch is drawn, and the frequency axis is a keyboard */
    double a4_hz;
} tuning;

/* The ticks that draw_frequency_axis labels on a lane of this height. */
ticks lane_ticks(const painter *p, const wf_axis *axis, tuning keys, int32_t height);

/* The row of `b` that holds a position counted from its bottom, and the column for one from its left. */
int32_t x_at(box b, double position);

/* The width that the frequency axis needs. */
int32_t frequency_axis_width(const painter *p, const wf_axis *axis, tuning keys, int32_t height);

/* `b` is to the left of a lane and as tall. */
void draw_frequency_axis(const painter *p, box b, const wf_axis *axis, tuning keys);

/* `b` is below a plot and as wide. Labels stay within it. */
void draw_horizontal_axis(const painter *p, box b, const ticks *t);

/* The same for seconds, with `divide` as time_ticks or its like. Time zero gets the label `zero`, if there is
 * one. */
void draw_time_axis(const painter *p, box b, double from_s, double to_s,
                    ticks (*divide)(double, double, double), const char *zero);

/* Labels for a level that rises up `b`, with their ticks on that side of it. */
void draw_level_axis(const painter *p, box b, double low_db, double high_db, alignment side);
ticks upright_level_ticks(const painter *p, int32_t height, double low_db, double high_db);

/* An empty plot with a line at each tick. */
void draw_grid(const painter *p, box b, const ticks *across, const ticks *up);

/* The bar at the left of `b`, with its labels beside it. */
void draw_colour_bar(const painter *p, box b, const shades *s);

#endif
