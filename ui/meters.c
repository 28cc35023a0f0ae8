#include "meters.h"

#include <math.h>

#define FALL_DB_PER_S 48.0f
#define HOLD_S 1.2f

void meter_advance(meter *m, const wf_meter *heard, float seconds)
{
    const float fall = FALL_DB_PER_S * seconds, peak = wf_meter_peak_db(heard);
    m->peak_db = fmaxf(peak, m->peak_db - fall);
    m->rms_db = fmaxf(wf_meter_rms_db(heard), m->rms_db - fall);
    m->held_for_s += seconds;
    if (peak >= m->held_db || m->held_for_s > HOLD_S) {
        m->held_db = m->peak_db;
        m->held_for_s = 0;
    }
    m->clipped |= heard->clipped > 0;
}

static int32_t pitch(const painter *p, uint32_t channels)
{
    return px(p, channels <= 4 ? 12 : channels <= 12 ? 6 : channels <= 32 ? 3 : 2);
}

int32_t meters_width(const painter *p, uint32_t channels)
{
    return pitch(p, channels) * (int32_t)MAX(channels, 1);
}

static box bar_box(const painter *p, box b, uint32_t channels, uint32_t channel)
{
    const int32_t step = pitch(p, channels);
    return (box){b.x + step * (int32_t)channel, b.y, step - MAX(step / 4, 1), b.h};
}

/* The part of `bar` below a level. */
static box below(box bar, const shades *range, float db)
{
    const float share = (db - range->low_db) / (range->high_db - range->low_db);
    return cut_bottom(&bar, (int32_t)lroundf(CLAMP(share, 0.0f, 1.0f) * (float)bar.h));
}

box draw_meters(const painter *p, box b, const scene *s)
{
    const int32_t above = px(p, 8);
    for (uint32_t c = 0; c < MAX(s->channels, 1); c++) {
        const meter m = c < s->channels ? s->meters[c] : SILENT_METER;
        const box bar = bar_box(p, b, s->channels, c), held = below(bar, &s->shades, m.held_db);
        fill(&p->canvas, bar, PANEL);
        fill(&p->canvas, below(bar, &s->shades, m.peak_db), mix(PANEL, ACCENT, 100));
        fill(&p->canvas, below(bar, &s->shades, fminf(m.rms_db, m.peak_db)), mix(PANEL, ACCENT, 215));
        fill(&p->canvas, (box){held.x, held.y, held.w, MIN(held.h, px(p, 2))},
             m.held_db > -3.0f ? CAUTION : BRIGHT);
        fill(&p->canvas, (box){bar.x, bar.y - above, bar.w, px(p, 6)}, m.clipped ? ALARM : RAISED);
    }
    return (box){b.x, b.y - above, b.w, b.h + above};
}

void draw_meter_names(const painter *p, box b, uint32_t channels)
{
    for (uint32_t c = 0; c < channels && channels > 1 && channels <= 4; c++) {
        const label name = channels == 2 ? label_of("%c", "LR"[c]) : label_of("%u", c + 1);
        draw_text(p, bar_box(p, b, channels, c), ALIGN_CENTRE, FONT_SMALL, DIM, name.text);
    }
}
