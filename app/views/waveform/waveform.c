/* The waveform over the time in view: its extremes, with its RMS level inside them. Above or below a
 * spectrogram, it lines up with that. */
#include <math.h>
#include <stdlib.h>

#include "axes.h"
#include "lanes.h"
#include "navigation.h"
#include "outline_task.h"
#include "time_labels.h"

enum { AXIS_WIDTH = 40, RIGHT_MARGIN = 6 }; /* These are in points. */
enum { SLOTS_PER_PIXEL = 4 };

#define SMALLEST_SCALE (1.0 / 1024)

typedef struct {
    task *task;
    audio_range range; /* The task was started for this. */
    outline_result outline;
    uint32_t store;
    double press_s; /* A selection that is being dragged began here. */
} waveform;

static bool open_view(view *v, error_text *error)
{
    return view_open_task(v, &outline_task, &((waveform *)v->state)->task, error);
}

static void close_view(view *v)
{
    waveform *w = v->state;
    task_close(w->task);
    free(w->outline.slots);
}

static void lay_out(view *v, const painter *p)
{
    v->plot = v->area;
    cut_top(&v->plot, px(p, 6));
    cut_bottom(&v->plot, px(p, AXIS_HEIGHT));
    cut_left(&v->plot, px(p, AXIS_WIDTH));
    cut_right(&v->plot, px(p, RIGHT_MARGIN));
    view_line_up(v, &v->context->time_plot);
}

static void update(view *v, const painter *p)
{
    lay_out(v, p);
    waveform *w = v->state;
    const timeline *t = v->context->timeline;
    if (w->store != t->store.id)
        w->outline.lanes = 0;
    w->store = t->store.id;
    if (!v->is_shown || t->store.id == 0) {
        task_stop(w->task);
        return;
    }
    const bool has_length = t->is_stream || t->span > 0 || t->store.expected_end >= 0;
    const outline_request wanted = {.mix = v->settings->mix,
                                    .least_slots = SLOTS_PER_PIXEL * (uint32_t)MAX(v->area.w, 1),
                                    .span = has_length ? llround(timeline_span(t)) : 0},
                          *old = task_request(w->task);
    audio_range range = timeline_range_in_view(t);
    const bool is_live = timeline_is_live(t),
               was_live = w->range.to == INT64_MAX && w->range.store == range.store;
    if (is_live)
        range.to = INT64_MAX;
    const bool has_same_range = is_live ? was_live : is_same_range(range, w->range);
    if (task_range(w->task).store != 0 && has_same_range && is_same_mix(old->mix, wanted.mix) &&
        old->span == wanted.span && old->least_slots == wanted.least_slots)
        return;
    w->range = range;
    task_start(w->task, range, &wanted);
}

/* The task gets the memory of the last outline in return. */
static void receive(view *v)
{
    waveform *w = v->state;
    outline_result *fresh = task_result(w->task);
    if (!fresh || fresh->lanes == 0)
        return;
    outline_slot *old = w->outline.slots;
    w->outline = *fresh;
    *fresh = (outline_result){.slots = old};
    v->has_changed = true;
}

static double seconds_at(const view *v, double x)
{
    const timeline *t = v->context->timeline;
    return (timeline_end(t) - timeline_span(t) * (1 - CLAMP((x - v->plot.x) / v->plot.w, 0, 1))) /
           timeline_rate(t);
}

static int32_t x_of(const view *v, double seconds)
{
    const timeline *t = v->context->timeline;
    const double share = 1 - (timeline_end(t) - seconds * timeline_rate(t)) / timeline_span(t);
    return v->plot.x + (int32_t)floor(CLAMP(share, -1, 2) * v->plot.w);
}

/* Joins the slots whose middles lie from one frame up to another. If there are none, the slot that is there
 * stands for them. */
static outline_slot outline_between(const outline_result *o, uint32_t lane, double from, double to)
{
    const double length = (double)o->slot_frames;
    const int64_t first = (int64_t)ceil(from / length - 0.5), end = (int64_t)ceil(to / length - 0.5);
    outline_slot joined = {0};
    for (int64_t slot = first < end ? first : (int64_t)floor(from / length), left = MAX(end - first, 1);
         left > 0; slot++, left--)
        if (slot >= o->first_slot && slot - o->first_slot < (int64_t)o->count)
            joined = outline_join(joined, o->slots[(size_t)(slot - o->first_slot) * o->lanes + lane]);
    return joined;
}

/* A live view shows the full scale, since one that changed would jump. */
static double full_scale(const view *v)
{
    const outline_result *o = &((const waveform *)v->state)->outline;
    float peak = 0;
    for (size_t i = 0; i < o->count * o->lanes; i++)
        peak = MAX(peak, MAX(o->slots[i].high, -o->slots[i].low));
    const double least = timeline_is_live(v->context->timeline) ? 1 : SMALLEST_SCALE;
    return exp2(ceil(log2(fmax((double)peak, least))));
}

static void draw_lane(const view *v, const painter *p, box b, uint32_t lane, double full)
{
    const outline_result *o = &((const waveform *)v->state)->outline;
    const timeline *t = v->context->timeline;
    const canvas c = painter_within(p, b).canvas;
    const float middle = (float)b.y + (float)b.h / 2, gain = (float)(b.h / 2.0 / full);
    const double step = timeline_span(t) / b.w;
    double start = timeline_end(t) - timeline_span(t);
    if (timeline_is_live(t)) /* Each pixel then keeps its audio as it moves, and nothing flickers. */
        start = step * ceil(start / step);
    outline_slot last = {0};
    for (int32_t x = 0; x < b.w; x++) {
        const outline_slot here = outline_between(o, lane, start + x * step, start + (x + 1) * step);
        if (here.count > 0) {
            const float low = last.count > 0 ? MIN(here.low, last.high) : here.low,
                        high = last.count > 0 ? MAX(here.high, last.low) : here.high;
            const float rms = sqrtf(here.squares / here.count), inner_low = MAX(-rms, here.low),
                        inner_high = MIN(rms, here.high);
            const bool has_inside = inner_low < 0 && inner_high > 0 && step > 2 * SLOTS_PER_PIXEL;
            stroke_column(&c, b.x + x, middle - gain * low, middle - gain * high, p->scale, lane_colour(lane),
                          has_inside ? 150 : 255);
            if (has_inside)
                stroke_column(&c, b.x + x, middle - gain * inner_low, middle - gain * inner_high, p->scale,
                              lane_colour(lane), 255);
        }
        last = here;
    }
}

static void draw_marks(const view *v, const painter *p)
{
    const timeline *t = v->context->timeline;
    const box plot = v->plot;
    if (t->selection.is_made) {
        const int32_t left = x_of(v, t->selection.from_s);
        tint(&p->canvas, (box){left, plot.y, MAX(x_of(v, t->selection.to_s) - left, 1), plot.h}, theme.ink,
             36);
    }
    if (!isnan(t->playhead_s))
        tint(&p->canvas, (box){x_of(v, t->playhead_s), plot.y, px(p, 1), plot.h}, theme.ink, 230);
    if (!isnan(t->cursor_s))
        tint(&p->canvas, (box){x_of(v, t->cursor_s), plot.y, px(p, 1), plot.h}, theme.accent, 130);
}

static void draw(view *v, const painter *p, bool is_whole)
{
    const outline_result *o = &((const waveform *)v->state)->outline;
    if (!is_whole)
        fill(&p->canvas, v->area, theme.background);
    view_line_up(v, &v->context->time_plot); /* In a figure, a later pane is laid out after this one. */
    if (o->lanes == 0) {
        fill(&p->canvas, v->plot, theme.well);
        return;
    }
    const double full = full_scale(v);
    for (uint32_t lane = 0; lane < o->lanes; lane++) {
        const box b = lane_box(v->plot, o->lanes, lane, lane_gap(p, v->plot, o->lanes));
        const ticks heights = upright_level_ticks(p, b.h, -full, full);
        draw_grid(p, b, &(ticks){0}, &heights);
        draw_level_axis(p, (box){v->area.x, b.y, b.x - v->area.x, b.h}, -full, full, ALIGN_RIGHT);
        draw_lane(v, p, b, lane, full);
    }
    const painter on_plot = painter_within(p, v->plot);
    const time_labels times = {.timeline = v->context->timeline,
                               .from_s = seconds_at(v, v->plot.x),
                               .to_s = seconds_at(v, v->plot.x + v->plot.w),
                               .wants_clock = v->settings->time_axis == TIME_CLOCK};
    draw_marks(v, &on_plot);
    draw_lane_names(&on_plot, v->plot, o->lanes);
    draw_time_labels(p, axis_row_below(p, v->plot), &times);
}

static void handle_gesture(view *v, const gesture *g, const painter *p)
{
    (void)p;
    waveform *w = v->state;
    timeline *t = v->context->timeline;
    if (g->kind == GESTURE_PRESS)
        w->press_s = g->modifiers & WITH_SHIFT ? seconds_at(v, g->x) : (double)NAN;
    if (g->kind == GESTURE_DRAG && !isnan(w->press_s))
        timeline_select(t, w->press_s, seconds_at(v, g->x), 0, timeline_rate(t) / 2);
    else if (g->kind == GESTURE_CLICK)
        timeline_point(t, seconds_at(v, g->x));
    else
        view_navigate(v, navigation_of(g, v->plot));
}

static pointer_shape hover(view *v, const painter *p)
{
    (void)p;
    if (box_holds(v->plot, v->pointer_x, v->pointer_y) && v->context->timeline->store.id != 0)
        v->context->timeline->cursor_s = seconds_at(v, v->pointer_x + 0.5);
    return POINTER_ARROW;
}

static bool offers(const view *v, setting_id id)
{
    return id != SETTING(time_axis) || v->context->timeline->is_stream;
}

static axis_names name_axes(const view *v)
{
    (void)v;
    return (axis_names){.across = {"Time"}, .up = {"Amplitude"}};
}

static const setting_id used_settings[] = {SETTING(mix), SETTING(time_axis)};

static const view_command commands[] = {{.mouse = "Shift+drag", .title = "Select"}};

const view_type waveform_view = {
    .name = "waveform",
    .title = "Waveform",
    .summary = "Amplitude over time",
    VIEW_SETTINGS(used_settings),
    VIEW_COMMANDS(commands),
    .state_size = sizeof(waveform),
    .open = open_view,
    .close = close_view,
    .update = update,
    .receive = receive,
    .draw = draw,
    .handle_gesture = handle_gesture,
    .hover = hover,
    .offers = offers,
    .name_axes = name_axes,
};
