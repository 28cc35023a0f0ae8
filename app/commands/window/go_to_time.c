#include "go_to_time.h"

#include <math.h>
#include <string.h>

#include "typed_value.h"

#define BETWEEN " to "

const char *go_to_time_hint(const timeline *t)
{
    return t->is_stream ? "Seconds ago, such as 30, or 30 to 25 to select"
                        : "A time, such as 1:30.5, or 12 to 14 to select";
}

/* Gives the seconds from the start of the timeline. */
static bool read_time(const timeline *t, const char *typed, double *seconds, error_text *complaint)
{
    if (!typed_value_seconds(typed, seconds))
        return FAILED(complaint, "It must be a time such as 90, 1:30.5 or 250 ms.");
    if (t->is_stream)
        *seconds = (double)(t->is_paused ? t->paused_at : t->store.end) / timeline_rate(t) - fabs(*seconds);
    const double first_s = (double)t->store.first / timeline_rate(t);
    const double end_s = (double)store_info_end(&t->store) / timeline_rate(t);
    if (*seconds >= first_s && *seconds <= end_s)
        return true;
    if (t->is_stream)
        return FAILED(complaint, "The history holds only %s.", duration_label(end_s - first_s).text);
    return FAILED(complaint, "The audio runs from %s to %s.", clock_label(first_s, 3).text,
                  clock_label(end_s, 3).text);
}

bool go_to_time(timeline *t, const char *typed, error_text *complaint)
{
    if (t->store.id == 0)
        return FAILED(complaint, "There is no audio yet.");
    const char *between = strstr(typed, BETWEEN);
    const size_t length = between ? (size_t)(between - typed) : strlen(typed);
    double from_s, to_s;
    if (!read_time(t, label_of("%.*s", (int)length, typed).text, &from_s, complaint))
        return false;
    if (!between) {
        timeline_centre_on(t, from_s);
        timeline_point(t, from_s);
        return true;
    }
    if (!read_time(t, between + strlen(BETWEEN), &to_s, complaint))
        return false;
    timeline_select(t, from_s, to_s, 0, timeline_rate(t) / 2);
    const double span = fmax(timeline_span(t), fabs(to_s - from_s) * timeline_rate(t));
    timeline_show(t, span, (from_s + to_s) / 2 * timeline_rate(t) + span / 2);
    return true;
}
