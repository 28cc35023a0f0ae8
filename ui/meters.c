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

static meter meter_of(const scene *s, uint32_t channel)
{
    return channel < s->channels ? s->meters[channel] : SILENT_METER;
}

/* Every bar is empty above this part, and full below it. */
static box moving_part(const painter *p, box b, const scene *s)
{
    int32_t top = b.y + b.h, bottom = b.y;
    for (uint32_t c = 0; c < MAX(s->channels, 1); c++) {
        const meter m = meter_of(s, c);
        const int32_t held = below(b, &s->shades, m.held_db).y;
        top = MIN(top, MIN(held, below(b, &s->shades, m.peak_db).y));
        bottom = MAX(bottom, MAX(held + px(p, 2), below(b, &s->shades, fminf(m.rms_db, m.peak_db)).y));
    }
    return (box){b.x, top, b.w, bottom - top};
}

void draw_meters(const painter *p, box b, const scene *s, box *moving)
{
    const box now_moving = moving_part(p, b, s);
    canvas bars = p->canvas;
    bars.clip = box_overlap(box_union(*moving, now_moving), b);
    *moving = now_moving;
    for (uint32_t c = 0; c < MAX(s->channels, 1); c++) {
        const meter m = meter_of(s, c);
        const box bar = bar_box(p, b, s->channels, c), held = below(bar, &s->shades, m.held_db);
        fill(&bars, bar, PANEL);
        fill(&bars, below(bar, &s->shades, m.peak_db), mix(PANEL, ACCENT, 100));
        fill(&bars, below(bar, &s->shades, fminf(m.rms_db, m.peak_db)), mix(PANEL, ACCENT, 215));
        fill(&bars, (box){held.x, held.y, held.w, MIN(held.h, px(p, 2))},
             m.held_db > -3.0f ? CAUTION : BRIGHT);
        fill(&p->canvas, (box){bar.x, bar.y - px(p, 8), bar.w, px(p, 6)}, m.clipped ? ALARM : RAISED);
    }
}

void draw_meter_names(const painter *p, box b, uint32_t channels)
{
    for (uint32_t c = 0; c < channels && channels > 1 && channels <= 4; c++) {
        const label name = channels == 2 ? label_of("%c", "LR"[c]) : label_of("%u", c + 1);
        draw_text(p, bar_box(p, b, channels, c), ALIGN_CENTRE, FONT_SMALL, DIM, name.text);
    }
}
