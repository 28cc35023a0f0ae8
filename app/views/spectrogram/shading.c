#include "shading.h"

#include <math.h>

#include "array.h"
#include "values.h"
#include "waterfall_levels.h"

#define NARROWEST_DB 60.0
#define NARROWEST_WHITENED_DB 20.0 /* The maxima of a long view hardly vary, so a few dB stand out there. */
#define WIDEST_DB 80.0
#define LEAST_HIGH_DB (-60.0) /* A sound that is fainter than this stays dim. */

#define LEAST_BACKGROUND_DB (-150.0) /* Whitening takes digital silence for this. */

#define FIT_PERIOD_S 0.25
#define SETTLING_S 1.0             /* A live range follows its first sound at once for this long. */
#define LEAST_LIVE_HIGH_DB (-20.0) /* A live range leaves room for sounds that are still to come. */
#define TOLERANCE_DB 4.0           /* A range that is this near to its fit is left alone. */
#define DRIFT_DB 0.25              /* A live range, or a live background, moves this far in one period. */

static double highest_of(const float *levels_db, size_t count)
{
    float highest = levels_db[0];
    for (size_t i = 1; i < count; i++)
        highest = fmaxf(highest, levels_db[i]);
    return (double)highest;
}

static void shown_quantile(const shading *s, const waterfall *w, double share, float *levels_db)
{
    waterfall_quantile(w, share, levels_db);
    for (size_t i = 0; i < waterfall_column_size(w); i++)
        levels_db[i] += s->shades.raised_db[i];
}

/* Returns the level of the usual row's noise. Noise is below that level for 40% of the time, 7 dB lower for
 * 10%, and less than 4 dB higher for 70%. A row that varies much more is mostly sound, and its noise lies in
 * the pauses. */
static double background_of(const shading *s, const waterfall *w, double peak_db)
{
    const size_t count = waterfall_column_size(w);
    float levels_db[WF_MAX_ROWS], lower_db[WF_MAX_ROWS], higher_db[WF_MAX_ROWS];
    shown_quantile(s, w, 0.1, lower_db);
    shown_quantile(s, w, 0.4, levels_db);
    shown_quantile(s, w, 0.7, higher_db);
    for (size_t i = 0; i < count; i++)
        if (higher_db[i] - levels_db[i] > 8)
            levels_db[i] = MIN(levels_db[i], lower_db[i] + 7);
    sort_floats(levels_db, count);
    return fmax((double)levels_db[count / 2], peak_db - WIDEST_DB);
}

bool shading_fit(const shading *s, const waterfall *w, level_fit *fit)
{
    float levels_db[WF_MAX_ROWS];
    if (waterfall_column_size(w) == 0)
        return false;
    waterfall_loudest(w, levels_db);
    fit->true_peak_db = highest_of(levels_db, waterfall_column_size(w));
    for (size_t i = 0; i < waterfall_column_size(w); i++)
        levels_db[i] += s->shades.raised_db[i];
    fit->peak_db = highest_of(levels_db, waterfall_column_size(w));
    if (fit->true_peak_db <= (double)WF_FLOOR_DB)
        return false;

    if (s->is_whitened) {
        /* A rare loud event must not dim the faint ones. */
        shown_quantile(s, w, 0.99, levels_db);
        const double often_db = ceil(highest_of(levels_db, waterfall_column_size(w)));
        fit->range = (interval){0, CLAMP(often_db, NARROWEST_WHITENED_DB, WIDEST_DB)};
        return true;
    }
    const double background_db = fmax(round(background_of(s, w, fit->peak_db)), LEAST_HIGH_DB - NARROWEST_DB);
    const double low_db = CLAMP(background_db, LOWEST_LEVEL_DB, HIGHEST_LEVEL_DB - NARROWEST_DB);
    fit->range = (interval){low_db, CLAMP(ceil(fit->peak_db), low_db + NARROWEST_DB, HIGHEST_LEVEL_DB)};
    return true;
}

static void tilt_rows(shades *colours, const geometry *g, double tilt_db)
{
    for (uint32_t i = 0; i < g->lanes * g->rows; i++) {
        const double octaves = log2(wf_axis_hz(&g->axis, (i % g->rows + 0.5) / g->rows) / 1000);
        colours->raised_db[i] = (float)CLAMP(tilt_db * octaves, -MOST_TILT_DB, MOST_TILT_DB);
    }
    colours->serial++;
}

/* A row's background is its median. */
static void whiten_rows(shades *colours, const waterfall *w, double most_change_db)
{
    float levels_db[WF_MAX_ROWS];
    waterfall_quantile(w, 0.5, levels_db);
    for (size_t i = 0; i < waterfall_column_size(w); i++) {
        const double wanted_db = -fmax((double)levels_db[i], LEAST_BACKGROUND_DB),
                     old_db = (double)colours->raised_db[i];
        const double raised_db = CLAMP(wanted_db, old_db - most_change_db, old_db + most_change_db);
        colours->raised_db[i] = (float)CLAMP(raised_db, -MOST_TILT_DB, MOST_RAISE_DB);
    }
    colours->serial++;
}

static double distance(interval a, interval b)
{
    return fmax(fabs(a.low - b.low), fabs(a.high - b.high));
}

static double towards(double from, double to)
{
    return CLAMP(to, from - DRIFT_DB, from + DRIFT_DB);
}

static void fit_range(shading *s, view *v, const waterfall *w, bool is_at_once)
{
    const timeline *t = v->context->timeline;
    interval *range = &v->automatic.range;
    level_fit fit;
    if (!shading_fit(s, w, &fit))
        return;
    if (!s->is_sound_seen)
        s->sound_seen_s = v->context->notices->now;
    s->is_sound_seen = true;
    if (timeline_is_live(t) && !s->is_whitened) {
        fit.range.high = fmax(fit.range.high, LEAST_LIVE_HIGH_DB);
        fit.range.low = fmax(fit.range.low, fit.range.high - WIDEST_DB);
    }

    const bool is_far = distance(*range, fit.range) > TOLERANCE_DB;
    s->is_drifting = is_far || (s->is_drifting && distance(*range, fit.range) > 1);
    if (!s->is_fitted || (is_at_once && is_far))
        *range = fit.range;
    else if (s->is_drifting && !is_at_once)
        *range = (interval){towards(range->low, fit.range.low), towards(range->high, fit.range.high)};
    view_apply_automatic(v);
}

void shading_start_afresh(shading *s)
{
    s->is_fitted = s->is_sound_seen = false;
    s->fitted_s = -(double)INFINITY;
    s->stamp = 0;
}

static bool has_same_rows(const geometry *a, const geometry *b)
{
    return a->lanes == b->lanes && a->rows == b->rows && is_same_axis(a->axis, b->axis);
}

static void follow_rows(shading *s, view *v, const waterfall *w)
{
    const settings *chosen = v->settings;
    const bool is_whitened = chosen->whiten != 0,
               has_new_rule = s->tilt_db != chosen->tilt_db || s->is_whitened != is_whitened;
    if (!has_new_rule && has_same_rows(&s->geometry, &w->geometry))
        return;
    s->geometry = w->geometry;
    s->tilt_db = chosen->tilt_db;
    s->is_whitened = is_whitened;
    if (is_whitened && waterfall_column_size(w) > 0)
        whiten_rows(&s->shades, w, (double)INFINITY);
    else
        tilt_rows(&s->shades, &w->geometry, chosen->tilt_db);
    if (has_new_rule)
        shading_start_afresh(s);
}

static void follow_picture(shading *s, view *v, const waterfall *w, bool is_final)
{
    const timeline *t = v->context->timeline;
    const double now = v->context->notices->now;
    const bool is_live = timeline_is_live(t);
    const bool is_due = now - s->fitted_s >= FIT_PERIOD_S || (is_final && !is_live);
    if (!is_due || s->stamp == w->stamp || waterfall_column_size(w) == 0 || (t->is_frozen && s->is_fitted))
        return;
    s->stamp = w->stamp;
    s->fitted_s = now;
    const bool is_at_once = !is_live || !s->is_fitted;
    if (s->is_whitened)
        whiten_rows(&s->shades, w, is_at_once ? (double)INFINITY : DRIFT_DB);
    if (s->is_whitened || setting_is_auto(v->settings, SETTING(range)))
        fit_range(s, v, w, is_at_once);
    s->is_fitted |= s->is_sound_seen && (is_live ? now - s->sound_seen_s >= SETTLING_S : is_final);
}

void shading_update(shading *s, view *v, const waterfall *w, bool is_final)
{
    const settings *chosen = v->settings;
    follow_rows(s, v, w);
    follow_picture(s, v, w, is_final);
    if (!setting_is_auto(chosen, SETTING(range)) && !s->is_whitened)
        shading_start_afresh(s);

    const shades *old = &s->shades;
    if (old->overlay && s->theme == theme.kind && s->colormap == chosen->colormap &&
        old->low_db == (float)chosen->range.low && old->high_db == (float)chosen->range.high)
        return;
    s->colormap = chosen->colormap;
    s->theme = theme.kind;
    shades_set(&s->shades, chosen->colormap, v->context->medium == SHOWN_IN_FIGURE ? FIGURE_SHADES : 256,
               chosen->range.low, chosen->range.high);
    v->context->needs_repaint = true;
}
