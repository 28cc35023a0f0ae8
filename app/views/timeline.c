#include "timeline.h"

#include <math.h>

#define LIVE_SPAN_S 10.0
#define FEWEST_WINDOWS 4.0
#define SHORTEST_LIVE_S 0.5 /* A shorter live view would go by too fast to see. */
#define FEWEST_FRAMES 16.0
#define LIVE_EDGE 0.9 /* Zooming in to the right of this share of the view stays live. */

void timeline_init(timeline *t)
{
    *t = (timeline){.playhead_s = (double)NAN, .cursor_s = (double)NAN, .cursor_hz = (double)NAN};
}

void timeline_free(timeline *t)
{
    event_log_free(&t->log);
}

bool timeline_follow_store(timeline *t, const store_info *store)
{
    const bool is_another = store->id != t->store.id;
    t->store = *store;
    if (store->id != 0)
        t->is_stream = store->format.stream;
    if (is_another) {
        event_log_free(&t->log);
        timeline_deselect(t);
        t->is_paused = t->is_frozen = false;
        t->span = 0;
        t->reset_frame = 0;
    }
    return is_another;
}

bool timeline_trim(timeline *t)
{
    if (timeline_is_live(t)) /* A paused picture can outlive its audio, and keeps its marks. */
        event_log_forget(&t->log, t->store.first);
    selection *selected = &t->selection;
    if (!selected->is_made)
        return false;
    selected->from_s = fmax(selected->from_s, (double)t->store.first / timeline_rate(t));
    if (selected->from_s < selected->to_s)
        return false;
    selected->is_made = false;
    t->selection_serial++;
    return true;
}

bool timeline_is_live(const timeline *t)
{
    return t->is_stream && !t->is_paused;
}

double timeline_rate(const timeline *t)
{
    return t->store.format.rate;
}

int64_t timeline_frame_at(const timeline *t, double seconds)
{
    const int64_t end = store_info_end(&t->store);
    return llround(CLAMP(seconds * timeline_rate(t), (double)t->store.first, (double)end));
}

static double usual_live_span(const timeline *t)
{
    return fmax(LIVE_SPAN_S * timeline_rate(t), FEWEST_WINDOWS * t->longest_window);
}

/* Returns the span of all that there is. A file of unknown length gets twice the room whenever it needs more.
 */
static double whole_span(const timeline *t)
{
    const double length = (double)(store_info_end(&t->store) - t->store.first);
    if (t->is_stream)
        return fmin(fmax(usual_live_span(t), length), (double)t->store.capacity);
    if (t->store.expected_end >= 0)
        return fmax(length, 1);
    const double least = LIVE_SPAN_S * timeline_rate(t);
    return least * exp2(ceil(log2(1 + length / least)));
}

double timeline_span(const timeline *t)
{
    if (t->span > 0)
        return t->span;
    return t->is_stream ? fmin(usual_live_span(t), (double)t->store.capacity) : whole_span(t);
}

static double last_frame(const timeline *t)
{
    return t->is_stream ? (double)t->store.end : (double)t->store.first + whole_span(t);
}

double timeline_end(const timeline *t)
{
    const bool shows_whole_file = !t->is_stream && t->span == 0;
    return timeline_is_live(t) || shows_whole_file ? last_frame(t) : t->end;
}

void timeline_pause(timeline *t)
{
    if (!timeline_is_live(t) || t->store.id == 0)
        return;
    t->paused_at = t->store.end;
    t->end = (double)t->paused_at;
    t->is_paused = t->is_frozen = true;
}

void timeline_go_live(timeline *t)
{
    timeline_deselect(t);
    t->is_paused = t->is_frozen = false;
    if (t->span < SHORTEST_LIVE_S * timeline_rate(t))
        t->span = 0;
}

static double fitting_span(const timeline *t, double span)
{
    return fmin(fmax(span, FEWEST_FRAMES), t->is_stream ? (double)t->store.capacity : whole_span(t));
}

void timeline_show(timeline *t, double span, double end)
{
    if (t->store.id == 0)
        return;
    /* A picture that has outlived its audio can still be looked at. */
    const double left = timeline_end(t) - timeline_span(t);
    const double earliest = left >= 0 ? fmin((double)t->store.first, left) : (double)t->store.first;
    span = fitting_span(t, span);
    timeline_pause(t);
    t->is_frozen = false;
    t->end = fmin(fmax(end, earliest + span), last_frame(t));
    t->span = !t->is_stream && span >= whole_span(t) ? 0 : span;
}

static double usual_anchor(const timeline *t)
{
    const selection *selected = &t->selection;
    const double seconds = selected->is_made ? (selected->from_s + selected->to_s) / 2 : t->playhead_s;
    const double anchor = 1 - (timeline_end(t) - seconds * timeline_rate(t)) / timeline_span(t);
    return anchor >= 0 && anchor <= 1 ? anchor : 0.5;
}

void timeline_zoom(timeline *t, double doublings, double anchor)
{
    if (t->store.id == 0 || doublings == 0)
        return;
    const double old = timeline_span(t), span = fitting_span(t, old * exp2(-doublings));
    const bool keeps_live_edge = doublings < 0 || isnan(anchor) || anchor >= LIVE_EDGE;
    if (timeline_is_live(t) && keeps_live_edge && span >= SHORTEST_LIVE_S * timeline_rate(t)) {
        t->span = span;
        return;
    }
    if (isnan(anchor))
        anchor = usual_anchor(t);
    timeline_show(t, span, timeline_end(t) - (1 - anchor) * (old - span));
}

void timeline_pan(timeline *t, double share)
{
    if (share < 0 || (share > 0 && !timeline_is_live(t)))
        timeline_show(t, timeline_span(t), timeline_end(t) + share * timeline_span(t));
}

void timeline_centre_on(timeline *t, double seconds)
{
    timeline_show(t, timeline_span(t), seconds * timeline_rate(t) + timeline_span(t) / 2);
}

void timeline_show_all(timeline *t)
{
    timeline_show(t, whole_span(t), last_frame(t));
}

void timeline_show_end(timeline *t)
{
    if (t->is_stream)
        timeline_go_live(t);
    else
        timeline_show(t, timeline_span(t), last_frame(t));
}

void timeline_reset_view(timeline *t)
{
    if (t->is_paused)
        timeline_go_live(t);
    t->span = 0;
}

void timeline_deselect(timeline *t)
{
    t->selection_serial += t->selection.is_made;
    t->selection.is_made = t->is_playing = false;
    t->playhead_s = (double)NAN;
}

void timeline_select(timeline *t, double one_s, double other_s, double one_hz, double other_hz)
{
    if (t->store.id == 0)
        return;
    const double from_s = (double)timeline_frame_at(t, fmin(one_s, other_s)) / timeline_rate(t);
    const double to_s = (double)timeline_frame_at(t, fmax(one_s, other_s)) / timeline_rate(t);
    timeline_pause(t);
    timeline_deselect(t);
    t->is_frozen = false;
    t->selection = (selection){.is_made = from_s < to_s,
                               .from_s = from_s,
                               .to_s = to_s,
                               .low_hz = fmax(fmin(one_hz, other_hz), 0),
                               .high_hz = fmax(one_hz, other_hz)};
    t->selection_serial++;
}

void timeline_point(timeline *t, double seconds)
{
    const bool was_playing = t->is_playing;
    timeline_deselect(t);
    if (timeline_is_live(t) || t->store.id == 0)
        return;
    t->playhead_s = (double)timeline_frame_at(t, seconds) / timeline_rate(t);
    t->playhead_serial++;
    t->is_playing = was_playing;
}

audio_range timeline_selected_range(const timeline *t)
{
    audio_range range = {
        .store = t->store.id, .from = t->store.first, .to = t->is_stream ? t->store.end : INT64_MAX};
    if (t->selection.is_made) {
        range.from = llround(t->selection.from_s * timeline_rate(t));
        range.to = llround(t->selection.to_s * timeline_rate(t));
    }
    return range;
}

audio_range timeline_live_range(const timeline *t)
{
    const store_event *began = event_log_find(&t->log, EVENT_INPUT_BEGAN, INT64_MAX);
    return (audio_range){
        .store = t->store.id, .from = MAX(began ? began->frame : 0, t->reset_frame), .to = INT64_MAX};
}

audio_range timeline_range_in_view(const timeline *t)
{
    if (!t->is_stream && t->span == 0)
        return (audio_range){.store = t->store.id, .from = t->store.first, .to = INT64_MAX};
    return (audio_range){.store = t->store.id,
                         .from = llround(fmax(timeline_end(t) - timeline_span(t), 0)),
                         .to = llround(timeline_end(t))};
}

audio_range timeline_studied_range(const timeline *t)
{
    return t->selection.is_made ? timeline_selected_range(t) : timeline_range_in_view(t);
}

int64_t timeline_moment(const timeline *t)
{
    if (timeline_is_live(t) || (t->store.is_one_pass && t->store.expected_end < 0))
        return INT64_MAX;
    if (!isnan(t->cursor_s) && !t->is_playing)
        return timeline_frame_at(t, t->cursor_s);
    if (!isnan(t->playhead_s))
        return timeline_frame_at(t, t->playhead_s);
    if (t->selection.is_made)
        return timeline_frame_at(t, t->selection.to_s);
    return llround(timeline_end(t) - (t->is_stream ? 0 : timeline_span(t) / 2));
}
