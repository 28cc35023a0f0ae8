/* The scope: a triggered waveform, and for stereo a goniometer with the correlation. */
#include "scope.h"

#include <math.h>
#include <stdlib.h>
#include <wavefall/scope.h>

#include "axes.h"
#include "navigation.h"
#include "wave.h"

#define USUAL_SPAN_S 0.02
#define TRIGGER_S 0.1 /* A trigger is looked for in this much, which holds two periods of 20 Hz. */

enum { GONIOMETER_SAMPLES = 4096 };
/* These are in points. */
enum { AXIS_WIDTH = 46, CORRELATION_HEIGHT = 50, SMALLEST_GONIOMETER = 70 };

static bool open_view(view *v, error_text *error)
{
    return view_open_task(v, &samples_task, &((scope *)v->state)->samples, error);
}

static void close_view(view *v)
{
    task_close(((scope *)v->state)->samples);
}

static double span_samples(const view *v)
{
    const scope *s = v->state;
    const double span_s = s->span_s > 0 ? s->span_s : USUAL_SPAN_S;
    return CLAMP(span_s * timeline_rate(v->context->timeline), 16, MOST_SAMPLES / 2.0);
}

static void update(view *v, const painter *p)
{
    (void)p;
    scope *s = v->state;
    const timeline *t = v->context->timeline;
    if (!v->is_shown || s->store != t->store.id) {
        task_stop(s->samples);
        s->taken.lanes = 0;
    }
    s->store = t->store.id;
    if (v->is_shown && s->store != 0)
        samples_task_ask(
            s->samples, s->store,
            &(samples_request){.end = timeline_moment(t), .count = MOST_SAMPLES, .mix = v->settings->mix});
}

static float peak_of(const scope *s, uint32_t lane)
{
    return lane < s->taken.lanes ? wf_peak(s->taken.samples[lane], MOST_SAMPLES) : 0;
}

/* The left channel triggers unless the right is much louder. */
static void find_trigger(view *v)
{
    scope *s = v->state;
    const size_t latest = MOST_SAMPLES - WAVE_MARGIN - (size_t)span_samples(v);
    const size_t searched = (size_t)CLAMP(TRIGGER_S * timeline_rate(v->context->timeline), 2, (double)latest);
    const float *samples = s->taken.samples[peak_of(s, 1) > 2 * peak_of(s, 0)];
    s->start = (double)(latest - searched) + wf_trigger(samples + latest - searched, searched);
}

static void receive(view *v)
{
    scope *s = v->state;
    const samples_result *fresh = task_result(s->samples);
    if (!fresh || fresh->lanes == 0)
        return;
    s->taken = *fresh;
    s->correlation = wf_correlation(fresh->samples[0], fresh->samples[fresh->lanes - 1], MOST_SAMPLES);
    find_trigger(v);
    v->has_changed = true;
}

/* Unless the user has zoomed, this is the first power of two above the peak, so that it changes seldom. */
static float full_scale(const scope *s)
{
    if (s->full_scale > 0)
        return s->full_scale;
    return exp2f(ceilf(log2f(fmaxf(1.05f * fmaxf(peak_of(s, 0), peak_of(s, 1)), 0.005f))));
}

static void navigate(view *v, navigation n)
{
    scope *s = v->state;
    if (n.kind != NAVIGATE_ZOOM)
        navigate_time(v, n);
    if (n.kind == NAVIGATE_ZOOM && n.by.x != 0)
        s->span_s = span_samples(v) / timeline_rate(v->context->timeline) * exp2(-n.by.x);
    if (n.kind == NAVIGATE_ZOOM && n.by.y != 0) {
        const float zoomed = full_scale(s) * exp2f((float)-n.by.y);
        s->full_scale = CLAMP(zoomed, 1e-4f, 16.0f);
    }
    if (n.kind == NAVIGATE_RESET) {
        s->span_s = 0;
        s->full_scale = 0;
    }
    if (s->taken.lanes > 0)
        find_trigger(v);
}

static void handle_gesture(view *v, const gesture *g, const painter *p)
{
    (void)p;
    gesture on_plot = *g;
    if (box_holds(((const scope *)v->state)->amplitudes, g->x, g->y))
        on_plot.modifiers |= WITH_CTRL;
    view_navigate(v, navigation_of(&on_plot, v->plot));
}

static void draw_waves(const view *v, const painter *p, box b, float full)
{
    const scope *s = v->state;
    const double span = span_samples(v);
    const ticks times = time_ticks(0, span / timeline_rate(v->context->timeline), (double)px(p, 64) / b.w);
    const ticks heights = upright_level_ticks(p, b.h, -(double)full, (double)full);
    draw_grid(p, b, &times, &heights);
    draw_horizontal_axis(p, axis_row_below(p, b), &times);
    draw_level_axis(p, s->amplitudes, -(double)full, (double)full, ALIGN_RIGHT);
    draw_unit_below(p, s->amplitudes, ALIGN_RIGHT, "FS");
    if (s->taken.lanes > 1)
        draw_wave(p, b, s->taken.samples[1], MOST_SAMPLES, s->start, span, full, lane_colour(1));
    draw_wave(p, b, s->taken.samples[0], MOST_SAMPLES, s->start, span, full, lane_colour(0));
    const bool has_many =
        v->context->timeline->store.format.channels > 2 && wf_mix_keeps_channels(v->settings->mix);
    for (uint32_t lane = 0; lane < s->taken.lanes && (has_many || s->taken.lanes > 1); lane++) {
        label name = label_of(lane == 0 ? "Left" : "Right");
        if (has_many)
            name = label_of("Channel %u", s->taken.channel + lane + 1);
        draw_chip(p, cut_left(&b, MIN(chip_width(p, name.text), b.w)), ALIGN_LEFT, lane_colour(lane),
                  name.text);
    }
}

/* Mono is upright, and each channel alone leans to its side. */
static void draw_goniometer(const painter *p, box b, const samples_result *taken, float full)
{
    const int32_t hair = px(p, 1), x = b.x + b.w / 2, y = b.y + b.h / 2;
    const float gain = (float)b.w / 4 / full;
    const canvas c = painter_within(p, b).canvas;
    fill(&c, b, theme.well);
    for (int32_t i = 0; i < b.w; i++) {
        fill(&c, (box){b.x + i, b.y + i, hair, hair}, theme.raised);
        fill(&c, (box){b.x + i, b.y + b.h - 1 - i, hair, hair}, theme.raised);
    }
    fill(&c, (box){x, b.y, hair, b.h}, theme.panel);
    fill(&c, (box){b.x, y, b.w, hair}, theme.panel);
    for (size_t i = MOST_SAMPLES - GONIOMETER_SAMPLES; i < MOST_SAMPLES; i++) {
        const float left = taken->samples[0][i], right = taken->samples[1][i];
        const float across = gain * (right - left), up = gain * (left + right);
        if (fabsf(across) < (float)b.w && fabsf(up) < (float)b.h)
            tint(&c, (box){x + (int32_t)lroundf(across), y - (int32_t)lroundf(up), hair, hair}, theme.accent,
                 130);
    }
    draw_chip(p, b, ALIGN_LEFT, lane_colour(0), "L");
    draw_chip(p, b, ALIGN_RIGHT, lane_colour(1), "R");
}

static void draw_correlation(const painter *p, box b, double correlation)
{
    box text = cut_top(&b, px(p, 24));
    const box bar = cut_top(&b, px(p, 8)), ends = cut_top(&b, px(p, 18));
    const int32_t middle = bar.x + bar.w / 2,
                  at = isnan(correlation) ? middle : x_at(bar, (correlation + 1) / 2);
    const colour ink = correlation < 0 ? theme.caution : theme.accent;
    const label value = isnan(correlation) ? (label){"–"} : fixed(correlation, 2);
    draw_text(p, cut_right(&text, text_width(p, FONT_STRONG, value.text)), ALIGN_RIGHT, FONT_STRONG, ink,
              value.text);
    draw_text(p, text, ALIGN_LEFT, FONT_SMALL, theme.dim, text.w > px(p, 64) ? "Correlation" : "Corr.");
    fill(&p->canvas, bar, theme.panel);
    fill(&p->canvas, (box){MIN(middle, at), bar.y, abs(at - middle) + px(p, 1), bar.h}, ink);
    draw_text(p, ends, ALIGN_LEFT, FONT_SMALL, theme.dim, "−1");
    draw_text(p, ends, ALIGN_CENTRE, FONT_SMALL, theme.dim, "0");
    draw_text(p, ends, ALIGN_RIGHT, FONT_SMALL, theme.dim, "+1");
}

static void draw(view *v, const painter *p, bool is_whole)
{
    scope *s = v->state;
    box b = v->area;
    if (!is_whole)
        fill(&p->canvas, b, theme.background);
    cut_top(&b, px(p, 2));
    const int32_t side = MIN(b.w * 3 / 10, b.h - px(p, CORRELATION_HEIGHT));
    if (s->taken.lanes > 1 && side >= px(p, SMALLEST_GONIOMETER)) {
        box stereo = cut_right(&b, side);
        cut_right(&b, px(p, 12));
        draw_goniometer(p, cut_top(&stereo, side), &s->taken, full_scale(s));
        draw_correlation(p, stereo, s->correlation);
    }
    cut_bottom(&b, px(p, AXIS_HEIGHT));
    s->amplitudes = cut_left(&b, px(p, AXIS_WIDTH));
    v->plot = b;
    if (s->taken.lanes == 0)
        fill(&p->canvas, b, theme.well);
    else
        draw_waves(v, p, b, full_scale(s));
}

static void describe(const view *v, bool is_caption, error_text *text)
{
    const scope *s = v->state;
    const double seconds = ((double)s->taken.first + s->start) / timeline_rate(v->context->timeline);
    if (is_caption && s->taken.lanes > 0)
        caption_add(text, label_of("From %s", exact_duration_label(fmax(seconds, 0)).text));
}

static axis_names name_axes(const view *v)
{
    (void)v;
    return (axis_names){.across = {"Time"}, .up = {"Amplitude"}};
}

static const setting_id used_settings[] = {SETTING(mix)};

const view_type scope_view = {
    .name = "scope",
    .title = "Scope",
    .summary = "Waveform and stereo image",
    VIEW_SETTINGS(used_settings),
    .state_size = sizeof(scope),
    .open = open_view,
    .close = close_view,
    .update = update,
    .receive = receive,
    .draw = draw,
    .handle_gesture = handle_gesture,
    .navigate = navigate,
    .describe = describe,
    .name_axes = name_axes,
};
