#include "level_meters.h"

#include <math.h>

#include "units.h"

#define FALL_DB_PER_S 48.0f
#define HOLD_S 1.2f
#define NEARLY_CLIPPING_DB (-3.0f)

enum { MOST_LONG_BARS = 4 };
/* These are in points. */
enum { LONGEST_BAR = 260, CLIP_MARK = 5, SCALE_HEIGHT = 12 };

void level_meter_advance(level_meter *meter, const wf_meter *heard, float seconds)
{
    const float fall = FALL_DB_PER_S * seconds, peak = wf_meter_peak_db(heard);
    meter->peak_db = fmaxf(peak, meter->peak_db - fall);
    meter->rms_db = fmaxf(wf_meter_rms_db(heard), meter->rms_db - fall);
    meter->held_for_s += seconds;
    if (peak >= meter->held_db || meter->held_for_s > HOLD_S) {
        meter->held_db = meter->peak_db;
        meter->held_for_s = 0;
    }
    meter->has_clipped |= heard->clipped > 0;
}

static int32_t length_of(float db, int32_t full)
{
    return (int32_t)lroundf(CLAMP(1 + db / METER_DEPTH_DB, 0.0f, 1.0f) * (float)full);
}

/* The bar grows from the side that `cut` takes its strips from. */
static void draw_bar(const canvas *c, box bar, int32_t length, box (*cut)(box *, int32_t),
                     const level_meter *meter)
{
    const int32_t rms = length_of(fminf(meter->rms_db, meter->peak_db), length),
                  peak = length_of(meter->peak_db, length);
    const int32_t held = length_of(meter->held_db, length), mark = MIN(held, MAX(length / 128, 1));
    box rest = bar;
    fill(c, cut(&rest, rms), mix(theme.panel, theme.accent, 215));
    fill(c, cut(&rest, peak - rms), mix(theme.panel, theme.accent, 100));
    fill(c, rest, theme.raised);
    cut(&bar, held - mark);
    fill(c, cut(&bar, mark), meter->held_db > NEARLY_CLIPPING_DB ? theme.caution : theme.ink);
}

void draw_level_bar(const canvas *c, box bar, const level_meter *meter)
{
    draw_bar(c, bar, bar.w, cut_left, meter);
}

void draw_level_bar_scale(const painter *p, box b)
{
    const char *const full_scale = "0 dBFS";
    const int32_t end = b.x + b.w - text_width(p, FONT_SMALL, full_scale) - px(p, 4),
                  step_db = b.w < px(p, 200) ? 30 : 12;
    draw_text(p, b, ALIGN_RIGHT, FONT_SMALL, theme.dim, full_scale);
    for (int32_t db = -60; db < 0; db += step_db) {
        const label text = fixed(db, 0);
        const int32_t width = text_width(p, FONT_SMALL, text.text);
        const box place = {b.x + length_of((float)db, b.w) - width / 2, b.y, width, b.h};
        if (place.x >= b.x && place.x + width <= end)
            draw_text(p, place, ALIGN_LEFT, FONT_SMALL, theme.dim, text.text);
    }
}

int32_t level_meters_width(const painter *p, uint32_t channels, int32_t room)
{
    if (channels <= MOST_LONG_BARS)
        return CLAMP(room, 0, px(p, LONGEST_BAR));
    return CLAMP(room / (int32_t)channels, 0, px(p, 7)) * (int32_t)channels;
}

void draw_level_meters_scale(const painter *p, box b, uint32_t channels)
{
    if (channels == 0 || channels > MOST_LONG_BARS)
        return;
    cut_right(&b, px(p, CLIP_MARK + 2));
    draw_level_bar_scale(p, cut_bottom(&b, px(p, SCALE_HEIGHT)));
}

static colour clip_colour(const level_meter *meter)
{
    return meter->has_clipped ? theme.alarm : theme.raised;
}

static void draw_long_bars(const painter *p, box b, const level_meter *meters, uint32_t channels)
{
    cut_bottom(&b, px(p, SCALE_HEIGHT));
    const int32_t step = MIN(b.h / (int32_t)channels, px(p, 8));
    b = cut_bottom(&b, step * (int32_t)channels);
    for (uint32_t channel = 0; channel < channels; channel++) {
        box bar = cut_top(&b, step);
        bar.h -= MAX(step / 4, 1);
        fill(&p->canvas, cut_right(&bar, px(p, CLIP_MARK)), clip_colour(&meters[channel]));
        cut_right(&bar, px(p, 2));
        draw_level_bar(&p->canvas, bar, &meters[channel]);
    }
}

static void draw_upright_bars(const painter *p, box b, const level_meter *meters, uint32_t channels)
{
    const int32_t step = b.w / (int32_t)channels;
    for (uint32_t channel = 0; channel < channels; channel++) {
        box bar = cut_left(&b, step);
        bar.w -= MAX(step / 4, step > 1);
        fill(&p->canvas, cut_top(&bar, px(p, 3)), clip_colour(&meters[channel]));
        cut_top(&bar, px(p, 1));
        draw_bar(&p->canvas, bar, bar.h, cut_bottom, &meters[channel]);
    }
}

void draw_level_meters(const painter *p, box b, const level_meter *meters, uint32_t channels)
{
    if (channels > MOST_LONG_BARS)
        draw_upright_bars(p, b, meters, channels);
    else if (channels > 0 && b.w > px(p, 4 * CLIP_MARK))
        draw_long_bars(p, b, meters, channels);
}
