#include "cursor.h"
#include "notes.h"
#include "overlays.h"
#include "spectrum.h"
#include "timeline.h"
#include "views.h"

static void draw_frame(const painter *p, const layout *l, const scene *s)
{
    const geometry *g = &s->waterfall.geometry;
    for (uint32_t lane = 0; lane < g->lanes; lane++)
        draw_frequency_axis(p, lane_box(l->frequencies, g->lanes, lane, lane_gap(p, l->plot, g->lanes)),
                            &g->axis, s->tuning);
    draw_spectrum_axis(p, under(p, l->spectrum), &s->shades);
    draw_colour_bar(p, l->colour_bar, &s->shades);
    draw_unit(p, l->frequencies, ALIGN_RIGHT, s->tuning.shown ? "Note" : "Hz");
    draw_unit(p, l->colour_bar, ALIGN_LEFT, "dBFS");
}

static void draw_audio(const painter *p, const layout *l, const scene *s, const redraw *r)
{
    const int32_t x = r->x, y = r->y;
    const waterfall *w = &s->waterfall;
    const uint32_t lanes = w->geometry.lanes;
    const bool pointing = box_holds(l->plot, x, y);
    const double at = s->playing ? waterfall_x(w, s->playhead_s) : pointing ? x - l->plot.x : -1;
    const int32_t column = s->streaming && !s->paused  ? l->plot.w - 1
                           : at >= 0 && at < l->plot.w ? (int32_t)at
                                                       : -1;
    if (lanes == 0)
        fill(&p->canvas, l->plot, WELL);
    const bool is_live = s->streaming && !s->paused;
    if (!is_live || !spectrum_can_rest(r->spectrum, l->spectrum))
        draw_spectrum(p, l->spectrum, s, column, r->spectrum);
    if (lanes == 0)
        return;

    draw_waterfall(&p->canvas, l->plot, lane_gap(p, l->plot, lanes), w, &s->shades);
    if (s->tuning.shown)
        draw_pitch_track(p, l->plot, lane_gap(p, l->plot, lanes), w);
    if (s->tuning.shown && column >= 0)
        draw_tuner(p, l->spectrum, (double)waterfall_pitch(w, (uint32_t)column, 0), s->tuning.a4_hz);
    const box measures = draw_overlays(p, l->plot, s);
    draw_lane_names(p, l->plot, lanes);
    const bool is_axis_fixed = is_live && !s->clock;
    if (r->is_whole || !is_axis_fixed) {
        fill(&p->canvas, under(p, l->plot), BACKGROUND);
        draw_timeline(p, under(p, l->plot), s);
    }
    if (pointing)
        draw_cursor(p, l->plot, measures, s, x, y);
}

const view_ops spectrogram_view = {draw_frame, draw_audio};
