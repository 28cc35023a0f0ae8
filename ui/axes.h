/* The labels around a plot. */
#ifndef WF_UI_AXES_H
#define WF_UI_AXES_H

#include "painter.h"
#include "shades.h"
#include "ticks.h"

/* The row of labels below a plot is this many points high. */
enum { AXIS_HEIGHT = 22 };

typedef struct {
    bool shown; /* The pitch is drawn, and the frequency axis is a keyboard. */
    double a4_hz;
} tuning;

/* Returns the row of labels below a box. */
box axis_row_below(const painter *p, box b);
/* Puts a unit in that row. */
void draw_unit_below(const painter *p, box b, alignment side, const char *unit);

/* Returns the column of `b` that holds a position, which runs from 0 at its left to 1. */
int32_t x_at(box b, double position);

/* Returns the ticks that draw_frequency_axis labels on a lane of this height. */
ticks lane_ticks(const painter *p, const wf_axis *axis, tuning keys, int32_t height);
int32_t frequency_axis_width(const painter *p, const wf_axis *axis, tuning keys, int32_t height);
/* `b` is to the left of a lane and as tall. */
void draw_frequency_axis(const painter *p, box b, const wf_axis *axis, tuning keys);

/* `b` is below a plot and as wide. Labels stay within it. */
void draw_horizontal_axis(const painter *p, box b, const ticks *t);
/* Does the same for seconds, with `divide` as time_ticks or its like. Time zero gets the label `zero`, unless
 * that is NULL. */
void draw_time_axis(const painter *p, box b, double from_s, double to_s,
                    ticks (*divide)(double, double, double), const char *zero);

/* Puts ticks on one side of `b`, and labels next to them. An end label moves inward to stay within `b`. */
void draw_vertical_axis(const painter *p, box b, const ticks *t, alignment side);

/* Labels a level that rises up `b`, with the ticks on that side of it. */
void draw_level_axis(const painter *p, box b, double low_db, double high_db, alignment side);
ticks upright_level_ticks(const painter *p, int32_t height, double low_db, double high_db);

/* Draws an empty plot with a line at each tick. */
void draw_grid(const painter *p, box b, const ticks *across, const ticks *up);

/* Draws only those lines, over what is there. */
void draw_grid_over(const painter *p, box b, const ticks *across, const ticks *up, colour ink,
                    uint32_t opacity);

/* Draws a line around a plot whose background would merge with the page. */
void draw_plot_frame(const painter *p, box plot, colormap map);

/* Draws the bar at the left of `b`, with its labels beside it. */
void draw_colour_bar(const painter *p, box b, const shades *s);

#endif
