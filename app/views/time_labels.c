#include "time_labels.h"

#include <math.h>

#include "clock.h"

#define DAY_S 86400.0

enum { NARROWEST_LABELLED = 90 }; /* This is in points. */

static bool uses_clock(const time_labels *labels)
{
    return labels->wants_clock && labels->timeline->log.of[EVENT_CLOCK_SET].count > 0;
}

bool time_labels_stand_still(const time_labels *labels)
{
    return timeline_is_live(labels->timeline) && !uses_clock(labels);
}

/* Times are told from this one. */
static double zero_s(const time_labels *labels)
{
    const timeline *t = labels->timeline;
    if (!t->is_stream)
        return 0;
    return t->is_paused ? (double)t->paused_at / timeline_rate(t) : labels->to_s;
}

/* Returns what to add to the times near this one for the local seconds since a midnight. */
static double shift_to_time_of_day(const timeline *t, double seconds)
{
    const double clock_s = event_log_clock(&t->log, seconds, timeline_rate(t));
    return fmod(clock_s - seconds + local_time_of(clock_s).utc_offset_s, DAY_S);
}

label time_labels_moment(const time_labels *labels, double seconds, int32_t decimals)
{
    if (uses_clock(labels))
        return time_of_day_label(seconds + shift_to_time_of_day(labels->timeline, seconds), decimals);
    seconds -= zero_s(labels);
    if (fabs(seconds) < 1 && decimals > 3)
        return label_of("%s ms", fixed(1000 * seconds, decimals - 3).text);
    if (fabs(seconds) < 100)
        return label_of("%s s", fixed(seconds, decimals).text);
    return clock_label(seconds, decimals);
}

/* The clock leaps wherever it was set, so each stretch between two settings has an axis of its own. */
static void draw_clock(const painter *p, box b, const time_labels *labels)
{
    const timeline *t = labels->timeline;
    const event_list *settings = &t->log.of[EVENT_CLOCK_SET];
    const double pixels_per_s = b.w / (labels->to_s - labels->from_s);
    double from_s = labels->from_s;
    for (size_t next = 1; next <= settings->count; next++) {
        double to_s = labels->to_s;
        if (next < settings->count)
            to_s = CLAMP((double)settings->at[next].frame / timeline_rate(t), from_s, to_s);
        const box part = {b.x + (int32_t)((from_s - labels->from_s) * pixels_per_s), b.y,
                          (int32_t)((to_s - from_s) * pixels_per_s), b.h};
        if (part.w > px(p, NARROWEST_LABELLED)) {
            const double shift = shift_to_time_of_day(t, (from_s + to_s) / 2);
            draw_time_axis(p, part, from_s + shift, to_s + shift, time_of_day_ticks, NULL);
        }
        from_s = to_s;
    }
}

void draw_time_labels(const painter *p, box b, const time_labels *labels)
{
    const timeline *t = labels->timeline;
    if (uses_clock(labels)) {
        draw_clock(p, b, labels);
        return;
    }
    double span_s = labels->to_s - labels->from_s;
    if (timeline_is_live(t)) {
        span_s = round(span_s * 1e6) / 1e6; /* Rounding errors in the two edges must not move a label. */
        draw_time_axis(p, b, -span_s, 0, time_ticks, "now");
        return;
    }
    const double zero = zero_s(labels);
    draw_time_axis(p, b, labels->from_s - zero, labels->to_s - zero, time_ticks,
                   t->is_stream ? "paused" : NULL);
}
