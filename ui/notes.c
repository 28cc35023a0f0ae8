#include "notes.h"

#include <math.h>

#include "ticks.h"

#define JOINED 1.12f /* Neighbouring pitches further apart than this ratio are different notes. */
#define IN_TUNE_CENTS 5

static float height_of(box lane, const wf_axis *axis, float hz)
{
    return (float)lane.y + (float)lane.h * (float)(1 - wf_axis_position(axis, (double)hz));
}

/* Halfway to a neighbour, if that is the same note. */
static float towards(const waterfall *w, uint32_t x, uint32_t lane, float hz)
{
    const float other = x < w->geometry.width ? waterfall_pitch(w, x, lane) : 0;
    return other < hz * JOINED && other > hz / JOINED ? (hz + other) / 2 : hz;
}

void draw_pitch_track(const painter *p, box plot, int32_t gap, const waterfall *w,
                      const theme_colours *colours)
{
    const geometry *g = &w->geometry;
    for (uint32_t lane = 0; lane < g->lanes; lane++) {
        canvas c = p->canvas;
        c.clip = lane_box(plot, g->lanes, lane, gap);
        /* An edge comes first, so that the line shows on the loudest colours. */
        for (int32_t edge = px(p, 1); edge >= 0; edge -= px(p, 1)) {
            for (uint32_t x = 0; x < g->width; x++) {
                const float hz = waterfall_pitch(w, x, lane);
                if (hz == 0)
                    continue;
                const float enters = height_of(c.clip, &g->axis, towards(w, x - 1, lane, hz));
                const float leaves = height_of(c.clip, &g->axis, towards(w, x + 1, lane, hz));
                for (int32_t side = -edge; side <= edge; side++)
                    stroke_column(&c, plot.x + (int32_t)x + side, enters, leaves,
                                  (edge ? 4.0f : 2.0f) * p->scale, edge ? colours->well : colours->accent,
                                  edge ? 110 : 255);
            }
        }
    }
}

/* The top of the rows above a note, which may be fractional. */
static int32_t edge_of(box b, const wf_axis *axis, double note, double a4_hz)
{
    const double position = wf_axis_position(axis, note_hz(note, a4_hz));
    return b.y + (int32_t)lround((1 - CLAMP(position, -1, 2)) * b.h);
}

/* Each key is centred on its pitch. */
void draw_keyboard(const painter *p, box b, const wf_axis *axis, double a4_hz)
{
    const theme_colours *dark = theme_of(THEME_DARK);
    const colour white = mix(dark->panel, dark->ink, 200);
    canvas c = p->canvas;
    c.clip = b;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t note = 0; note < NOTES; note++) {
            const int32_t top = edge_of(b, axis, note + 0.5, a4_hz),
                          bottom = edge_of(b, axis, note - 0.5, a4_hz);
            const bool clear =
                edge_of(b, axis, note - 2, a4_hz) - edge_of(b, axis, note + 2, a4_hz) >= px(p, 8);
            if (pass == 0)
                fill(&c, (box){b.x, top, b.w, bottom - top}, white);
            else if (clear && is_black_key(note)) {
                fill(&c, (box){b.x, (top + bottom) / 2, b.w, 1}, theme.dim);
                fill(&c, (box){b.x, top, b.w * 5 / 8, bottom - top}, dark->background);
            } else if (note % 12 == 0 || (clear && !is_black_key(note + 11) && !is_black_key(note)))
                fill(&c, (box){b.x, bottom, b.w, 1}, theme.dim);
        }
    }
}

void draw_tuner(const painter *p, box b, double hz, double a4_hz)
{
    const int32_t hair = px(p, 1);
    b = cut_top(&b, px(p, 62));
    fill(&p->canvas, b, theme.panel);
    b = box_inset(b, px(p, 4), px(p, 4));
    const box name = cut_top(&b, px(p, 24)), scale = box_inset(cut_top(&b, px(p, 14)), px(p, 4), px(p, 2));
    fill(&p->canvas, (box){scale.x, scale.y + scale.h / 2, scale.w, hair}, theme.rule);
    fill(&p->canvas, (box){scale.x + scale.w / 2, scale.y, hair, scale.h}, theme.dim);
    if (hz == 0) {
        draw_text(p, name, ALIGN_CENTRE, FONT_TITLE, theme.dim, "–");
        return;
    }
    const double cents = wf_nearest_note(hz, a4_hz).cents;
    const colour ink = fabs(cents) <= IN_TUNE_CENTS ? theme.accent : theme.ink;
    draw_text(p, name, ALIGN_CENTRE, name.w < px(p, 90) ? FONT_STRONG : FONT_TITLE, ink,
              note_label(hz, a4_hz).text);
    fill(&p->canvas,
         (box){scale.x + scale.w / 2 + (int32_t)lround(cents / 100 * scale.w) - hair, scale.y, 3 * hair,
               scale.h},
         ink);
    draw_text(p, b, ALIGN_CENTRE, FONT_SMALL, theme.dim, exact_hz_label(hz).text);
}
