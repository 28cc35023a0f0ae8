#include "timeline.h"

#include <math.h>
#include <time.h>

#include "axes.h"

/* What to add to a time for the local seconds since a midnight near it. */
static double to_time_of_day(const scene *s, double seconds)
{
    const double clock_s = mark_at(s->marks, s->mark_count, seconds)->clock_s;
    const time_t moment = (time_t)(clock_s + seconds);
    struct tm local;
    localtime_r(&moment, &local);
    return fmod(clock_s + (double)local.tm_gmtoff, 86400);
}

label moment_label(const scene *s, double seconds, int32_t decimals)
{
    if (s->clock)
        return time_of_day_label(seconds + to_time_of_day(s, seconds), decimals);
    seconds -= s->zero_s;
    if (fabs(seconds) < 1 && decimals > 3)
        return label_of("%s ms", fixed(1000 * seconds, decimals - 3).text);
    return fabs(seconds) < 100 ? label_of("%s s", fixed(seconds, decimals).text)
                               : clock_label(seconds, decimals);
}

void draw_timeline(const painter *p, box b, const scene *s)
{
    const waterfall *w = &s->waterfall;
    const double from_s = waterfall_seconds(w, 0), to_s = waterfall_seconds(w, b.w);
    if (s->streaming && !s->paused && !s->clock)
        draw_time_axis(p, b, -w->geometry.column_s * b.w, 0, time_ticks, "now");
    else if (!s->clock)
        draw_time_axis(p, b, from_s - s->zero_s, to_s - s->zero_s, time_ticks,
                       s->streaming ? "paused" : NULL);

    /* The clock leaps where one input gave way to the next. */
    for (uint32_t i = 0; s->clock && i < s->mark_count; i++) {
        const int32_t left = i ? (int32_t)fmax(waterfall_x(w, s->marks[i].seconds), 0) : 0;
        const int32_t right =
            i + 1 < s->mark_count ? (int32_t)fmin(waterfall_x(w, s->marks[i + 1].seconds), b.w) : b.w;
        const double shift = to_time_of_day(s, waterfall_seconds(w, (left + right) / 2.0));
        if (right - left > px(p, 90))
            draw_time_axis(p, (box){b.x + left, b.y, right - left, b.h}, waterfall_seconds(w, left) + shift,
                           waterfall_seconds(w, right) + shift, time_of_day_ticks, NULL);
    }
}
