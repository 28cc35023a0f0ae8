/* Zooming and panning. Time is kept in the camera; frequency in the settings, like --freq. */
#include <math.h>

#include "options/derive.h"
#include "session.h"

#define LIVE_SPAN_S 10.0
#define FEWEST_WINDOWS 4.0  /* in the usual live view, or a long FFT would show one smear */
#define SHORTEST_LIVE_S 0.5 /* a shorter view would go by too fast to see */
#define FEWEST_FRAMES 16.0
#define NARROWEST_HZ 1.0
#define LIVE_EDGE 0.9 /* zooming in to the right of this stays live */

static bool is_live(const session *s)
{
    return s->scene.streaming && !s->scene.paused;
}

static double usual_live_span(const session *s)
{
    return fmax(LIVE_SPAN_S * s->intake.line.format.rate, FEWEST_WINDOWS * s->settings.fft);
}

/* All that there is. A file of unknown length gets twice the room whenever it needs more. */
static double whole_span(const session *s)
{
    const timeline *line = &s->intake.line;
    const double usual = LIVE_SPAN_S * line->format.rate, length = (double)(timeline_end(line) - line->first);
    if (line->format.stream)
        return fmin(fmax(usual_live_span(s), length), (double)line->capacity);
    return line->expected_end < 0 ? usual * exp2(ceil(log2(1 + length / usual))) : fmax(length, 1);
}

double view_span(const session *s)
{
    const timeline *line = &s->intake.line;
    if (s->camera.span > 0)
        return s->camera.span;
    return line->format.stream ? fmin(usual_live_span(s), (double)line->capacity) : whole_span(s);
}

static double last_frame(const session *s)
{
    const timeline *line = &s->intake.line;
    return line->format.stream ? (double)line->end : (double)line->first + whole_span(s);
}

double view_end(const session *s)
{
    return is_live(s) || (!s->scene.streaming && s->camera.span == 0) ? last_frame(s) : s->camera.end;
}

void pause_view(session *s)
{
    if (is_live(s)) {
        s->paused_at = s->intake.line.end;
        s->camera.end = (double)s->paused_at;
        s->scene.paused = true;
        s->frozen = s->scene.view != VIEW_SPECTROGRAM;
    }
}

static void go_live(session *s)
{
    forget_selection(s);
    s->scene.paused = s->frozen = false;
    if (s->camera.span < SHORTEST_LIVE_S * s->intake.line.format.rate)
        s->camera.span = 0;
}

static double fitting_span(const session *s, double span)
{
    return fmin(fmax(span, FEWEST_FRAMES),
                s->scene.streaming ? (double)s->intake.line.capacity : whole_span(s));
}

/* As near to that as the audio allows. */
static void show(session *s, double span, double end)
{
    const double fitted = fitting_span(s, span);
    const double first = (double)s->intake.line.first, left = view_end(s) - view_span(s);
    pause_view(s);
    s->frozen = false;
    /* A picture that has outlived its audio can still be looked at. */
    s->camera.end = fmin(fmax(end, (left >= 0 ? fmin(first, left) : first) + fitted), last_frame(s));
    s->camera.span = !s->scene.streaming && fitted >= whole_span(s) ? 0 : fitted;
}

void keep_in_view(session *s, double frame)
{
    const double span = view_span(s);
    if (!is_live(s) && frame > view_end(s))
        show(s, span, frame + span);
}

static void zoom_time(session *s, double doublings, double anchor)
{
    const double old = view_span(s), span = fitting_span(s, old * exp2(-doublings));
    const bool lively = span >= SHORTEST_LIVE_S * s->intake.line.format.rate;
    if (is_live(s) && lively && (doublings < 0 || !(anchor < LIVE_EDGE))) {
        s->camera.span = span;
        return;
    }
    if (isnan(anchor)) {
        const selection *chosen = &s->scene.selection;
        const double seconds = chosen->made ? (chosen->from_s + chosen->to_s) / 2 : s->scene.playhead_s;
        anchor = waterfall_x(&s->scene.waterfall, seconds) / s->wishes.view.width;
        anchor = anchor >= 0 && anchor <= 1 ? anchor : 0.5;
    }
    show(s, span, view_end(s) - (1 - anchor) * (old - span));
}

/* Shows that part of the view's frequency axis, as far as there is one. */
static void show_frequencies(session *s, double low, double high)
{
    const wf_axis *axis = &s->wishes.view.spec.axis;
    const wf_axis all = {axis->scale, axis->scale == WF_SCALE_LOG ? fmin(LOWEST_LOG_HZ, axis->low_hz) : 0,
                         s->intake.line.format.rate / 2.0};
    const double from = wf_axis_position(&all, axis->low_hz),
                 gain = wf_axis_position(&all, axis->high_hz) - from;
    const double width = fmin(gain * (high - low), 1), start = CLAMP(from + gain * low, 0, 1 - width);
    const interval shown = {start > 1e-9 ? wf_axis_hz(&all, start) : all.low_hz,
                            start + width < 1 - 1e-9 ? wf_axis_hz(&all, start + width) : all.high_hz};
    if (shown.high - shown.low >= NARROWEST_HZ || high - low >= 1)
        s->settings.freq = shown;
}

static void zoom_to_selection(session *s)
{
    const selection *chosen = &s->scene.selection;
    const wf_axis *axis = &s->wishes.view.spec.axis;
    const double rate = s->intake.line.format.rate, margin = 0.1;
    if (!chosen->made) {
        flash(s, TONE_PLAIN, "Hold Shift and drag to select something first.");
        return;
    }
    const double frames = (chosen->to_s - chosen->from_s) * rate;
    const double low = wf_axis_position(axis, fmax(chosen->low_hz, 1e-3)),
                 high = wf_axis_position(axis, chosen->high_hz);
    show(s, (1 + 2 * margin) * frames, chosen->to_s * rate + margin * frames);
    show_frequencies(s, low - margin * (high - low), high + margin * (high - low));
}

void reset_camera(session *s)
{
    if (s->scene.paused)
        go_live(s);
    s->camera.span = 0;
    s->settings.freq = s->camera.freq;
}

void move_camera(session *s, ui_request request)
{
    if (!s->wishes.view.width)
        return;
    const double span = view_span(s), height = exp2(-request.by.y);
    switch (request.action) {
    case ACT_PAUSE:
        (s->scene.paused ? go_live : pause_view)(s);
        break;
    case ACT_ZOOM:
        if (request.by.x != 0)
            zoom_time(s, request.by.x, request.at.x);
        if (request.by.y != 0)
            show_frequencies(s, request.at.y * (1 - height), request.at.y * (1 - height) + height);
        break;
    case ACT_PAN:
        if (request.by.x < 0 || (request.by.x > 0 && !is_live(s)))
            show(s, span, view_end(s) + request.by.x * span);
        if (request.by.y != 0)
            show_frequencies(s, request.by.y, request.by.y + 1);
        break;
    case ACT_JUMP:
        show(s, span, request.at.x * s->intake.line.format.rate + span / 2);
        break;
    case ACT_ZOOM_TO_SELECTION:
        zoom_to_selection(s);
        break;
    case ACT_SHOW_ALL:
        show(s, whole_span(s), last_frame(s));
        s->settings.freq = s->camera.freq;
        break;
    case ACT_SHOW_END:
        if (s->scene.streaming)
            go_live(s);
        else
            show(s, span, last_frame(s));
        break;
    default:
        reset_camera(s);
    }
}
