/* The plot of a spectrum: where frequencies and levels lie in it, and the curves and bars of the lanes. */
#ifndef WF_VIEWS_SPECTRUM_GRAPH_H
#define WF_VIEWS_SPECTRUM_GRAPH_H

#include "spectrum.h"

typedef struct {
    painter painter; /* It is clipped to the plot. */
    box plot;
    wf_axis axis;
    double low_db, high_db;
} spectrum_graph;

double graph_hz_at(const spectrum_graph *g, double x);
int32_t graph_x_of(const spectrum_graph *g, double hz);
float graph_y_of(const spectrum_graph *g, double db);

/* Where a pixel holds several points, the line spans them all, so no peak is lost. */
void graph_draw_curve(const spectrum_graph *g, const wf_curve *c, colour ink, uint32_t opacity,
                      uint32_t fill_opacity);

/* Draws every lane that has the axis's unit, with the chosen one on top. */
void graph_draw_lanes(const spectrum_graph *g, const spectrum *s);

/* Counts those lanes below `end`. */
int32_t count_lanes_on_axis(const spectrum *s, uint32_t end);

#endif
