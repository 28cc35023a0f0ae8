/* What the spectrum, scope and meters views measure: a live stream as it comes, and otherwise the selection
 * or the stretch of time in view. */
#include <math.h>
#include <string.h>

#include "options/derive.h"
#include "session.h"

#define SETTLED_AFTER 5.0 /* time constants */
#define SCOPE_SPAN_S 0.02

enum { BANDWIDTH_FFT = 4096 };

static const double memories_s[AVERAGINGS] = {0.125, 1, 0.125};

static bool shows_live(const session *s)
{
    return s->scene.streaming && (!s->scene.paused || s->frozen);
}

static size_t gauge_on_show(const session *s)
{
    return s->settings.view != VIEW_SPECTRUM && s->settings.view != VIEW_METERS ? GAUGES
           : !shows_live(s)                                                     ? GAUGE_EXCERPT
           : s->settings.view == VIEW_SPECTRUM                                  ? GAUGE_SPECTRUM
                                                                                : GAUGE_METERS;
}

static excerpt part_in_view(const session *s)
{
    excerpt part = selected_part(s);
    if (!s->scene.selection.made && (s->scene.streaming || s->camera.span > 0)) {
        part.from = llround(fmax(view_end(s) - view_span(s), 0));
        part.to = llround(view_end(s));
    }
    return part;
}

/* It is zero, which has no calibration, for audio from more than one input. */
static uint64_t source_key_of(const session *s, excerpt part)
{
    const timeline *line = &s->intake.line;
    if (part.from >= part.to)
        return 0;
    if (line->mark_count == 0)
        return input_source_key(&line->format);
    const double rate = line->format.rate;
    const mark *first = mark_at(line->marks, line->mark_count, ((double)part.from + 0.5) / rate);
    const mark *last = mark_at(line->marks, line->mark_count, ((double)part.to - 0.5) / rate);
    return first == last ? first->source_key : 0;
}

/* Channels with different calibrations have no common loudest point, so each gets a lane. */
static void calibrate_gauge(const session *s, gauge_wish *w)
{
    const uint64_t key = source_key_of(s, w->part);
    if (calibration_of_lanes(&s->calibrations, key, w->spec.mix, w->spec.channels, &w->calibrations) ||
        w->spec.mix.kind != WF_MIX_MAX)
        return;
    w->spec.mix.kind = WF_MIX_ALL;
    calibration_of_lanes(&s->calibrations, key, w->spec.mix, w->spec.channels, &w->calibrations);
}

static gauge_wish gauge_for(const session *s, bool meters, bool live)
{
    const settings *chosen = &s->settings;
    gauge_wish w = {.spec = measure_spec_for(chosen, &s->intake.line.format),
                    .hold = chosen->hold && !meters,
                    .period = live && chosen->average != AVERAGE_ENDLESS ? WF_RECENT : WF_OVERALL};
    w.spec.memory_s = live || w.hold ? memories_s[chosen->average] : 0;
    if (meters) {
        w.spec.parts = WF_MEASURE_LEVELS | WF_MEASURE_LOUDNESS | WF_MEASURE_BANDS | WF_MEASURE_TONE |
                       WF_MEASURE_BANDWIDTH;
        w.spec.mix.kind = w.spec.mix.kind == WF_MIX_MAX ? WF_MIX_ALL : w.spec.mix.kind;
        w.spec.bands_per_octave = 3;
        w.spec.size = BANDWIDTH_FFT;
        w.spec.window = (wf_window){0};
        return w;
    }
    w.spec.parts = chosen->bands ? WF_MEASURE_BANDS : WF_MEASURE_TRACE;
    w.smoothing = chosen->smoothing;
    w.density = chosen->density;
    return w;
}

static gauge_key key_of(const session *s, size_t which, const gauge_wish *w)
{
    const wf_measure_spec *spec = &w->spec;
    const bool held = w->hold;
    return (gauge_key){
        {w->part.tape, w->part.from, w->part.to, spec->parts, spec->size, spec->window.kind,
         llround(1e6 * spec->window.beta), spec->bands_per_octave, spec->mix.kind, spec->mix.channel, held,
         held ? w->smoothing : 0, held && w->density, which == GAUGE_SPECTRUM ? w->period : 0},
        {spec->weighting, s->settings.average, source_key_of(s, w->part), s->calibrations.newest},
    };
}

/* A gauge that has to start again takes only the audio from `earliest` on. */
static void wish_gauge(session *s, size_t which, gauge_wish w, int64_t earliest)
{
    calibrate_gauge(s, &w);
    const gauge_key key = key_of(s, which, &w), *last = &s->gauge_keys[which];
    const bool retuned = memcmp(&key.tuned, &last->tuned, sizeof key.tuned) != 0;
    const bool restarted =
        memcmp(&key.measured, &last->measured, sizeof key.measured) != 0 || (retuned && w.hold);
    gauge_wish *old = &s->wishes.gauges[which];
    w.part.from = MAX(w.part.from, earliest);
    w.part = restarted ? w.part : old->part;
    w.part.serial = old->part.serial + restarted;
    w.tuning = old->tuning + retuned;
    s->measured &= !(restarted || retuned) || which != gauge_on_show(s);
    w.shown = which == gauge_on_show(s);
    s->gauge_keys[which] = key;
    *old = w;
}

/* A cumulative measurement, such as Leq, covers the input since the last reset, as far as the history has it.
 * It keeps running while its view is hidden. */
static void wish_live_gauges(session *s)
{
    const timeline *line = &s->intake.line;
    const settings *chosen = &s->settings;
    const int64_t input_start = llround(line->marks[line->mark_count - 1].seconds * line->format.rate);
    const excerpt stream = {.tape = line->serial, .from = MAX(input_start, s->reset_frame), .to = INT64_MAX};
    const bool adds_up = chosen->hold || chosen->average == AVERAGE_ENDLESS;
    gauge_wish spectrum = gauge_for(s, false, true), meters = gauge_for(s, true, true);
    if (chosen->view == VIEW_SPECTRUM || (adds_up && s->gauge_keys[GAUGE_SPECTRUM].measured.to))
        spectrum.part = stream;
    if (chosen->view == VIEW_METERS || s->gauge_keys[GAUGE_METERS].measured.to)
        meters.part = stream;
    const double window_s = chosen->bands ? fmax(0.5 * chosen->bands, 1.5) : chosen->fft / spectrum.spec.rate;
    const double settling_s = window_s + (adds_up ? 0 : SETTLED_AFTER * spectrum.spec.memory_s);
    const int64_t recent_start = MAX(line->end - llround(settling_s * spectrum.spec.rate), 0);
    if (!adds_up)
        s->spectrum_start = -1;
    else if (s->spectrum_start < 0)
        s->spectrum_start = recent_start;
    wish_gauge(s, GAUGE_SPECTRUM, spectrum, adds_up ? s->spectrum_start : recent_start);
    wish_gauge(s, GAUGE_METERS, meters, 0);
}

static void wish_scope(session *s)
{
    const scene *sc = &s->scene;
    const timeline *line = &s->intake.line;
    const double span = CLAMP((s->scope_span_s > 0 ? s->scope_span_s : SCOPE_SPAN_S) * line->format.rate, 16,
                              SCOPE_SAMPLES / 2.0);
    const double end = !isnan(sc->playhead_s) ? sc->playhead_s * line->format.rate
                       : sc->selection.made   ? sc->selection.to_s * line->format.rate
                                              : view_end(s) - (sc->streaming ? 0 : view_span(s) / 2);
    s->wishes.scope =
        (scope_wish){sc->view == VIEW_SCOPE ? line->serial : 0,
                     sc->streaming && !sc->paused ? INT64_MAX : llround(end), span, s->settings.mix};
}

/* The spectrum keeps the lane that the user chose, as long as no other has a better unit. */
static void choose_spectrum_lane(session *s, const gauge_wish *w)
{
    instruments *in = &s->scene.instruments;
    const uint32_t lanes = wf_mix_lanes(w->spec.mix, w->spec.channels);
    uint32_t first_spl = 0;
    while (first_spl < lanes && !in->is_spl[first_spl])
        first_spl++;
    if (in->lane >= lanes)
        in->lane = 0;
    if (first_spl < lanes && !in->is_spl[in->lane])
        in->lane = first_spl;
    const double offset_db = first_spl < lanes ? w->calibrations.corrections[first_spl].offset_db : 0;
    s->repaint |= in->offset_db != offset_db;
    in->offset_db = offset_db;
}

static void describe_readings(session *s, size_t which)
{
    const settings *chosen = &s->settings;
    const gauge_wish *w = &s->wishes.gauges[which];
    instruments *in = &s->scene.instruments;
    const bool spectrum = chosen->view == VIEW_SPECTRUM, recent = w->period == WF_RECENT;
    memcpy(in->is_spl, w->calibrations.is_spl, sizeof in->is_spl);
    choose_spectrum_lane(s, w);
    const uint32_t lane = spectrum ? in->lane : in->readings.featured;
    const char *file = w->calibrations.files[lane];
    in->calibrated = in->is_spl[lane] || file;
    in->live = shows_live(s);
    in->unit = label_of("%s%s", level_unit(in->is_spl[lane], wf_weighting_names[chosen->weighting]).text,
                        spectrum && chosen->density && !chosen->bands ? " in 1 Hz" : "");
    const label over = spectrum && recent
                           ? label_of("%s average", chosen->average == AVERAGE_FAST ? "Fast" : "Slow")
                           : label_of(in->live                  ? "Over the last %s"
                                      : s->scene.selection.made ? "Over the %s selected"
                                                                : "Over %s",
                                      duration_label(in->live ? floor(s->measured_s) : s->measured_s).text);
    const bool filling = spectrum && in->live && s->measured_s > 1 && in->traces.now[0].count == 0;
    in->about = filling ? (label){"Waiting for enough audio to fill a window"}
                        : label_of("%s%s%s%.40s", over.text, in->calibrated ? ", calibrated" : "",
                                   file ? " with " : "", file ? base_name(file) : "");
}

void update_instruments(session *s)
{
    const size_t which = gauge_on_show(s);
    for (size_t i = 0; i < GAUGE_EXCERPT && !s->intake.line.mark_count; i++)
        wish_gauge(s, i, (gauge_wish){0}, 0);
    if (s->intake.line.mark_count)
        wish_live_gauges(s);
    gauge_wish past = {0};
    if (which == GAUGE_EXCERPT && s->intake.line.serial) {
        past = gauge_for(s, s->settings.view == VIEW_METERS, false);
        past.part = part_in_view(s);
    }
    wish_gauge(s, GAUGE_EXCERPT, past, 0);
    wish_scope(s);
    if (which < GAUGES)
        describe_readings(s, which);
}

static void absorb_traces(traces *t, const traces *fresh)
{
    traces_free(t);
    *t = *fresh;
    for (uint32_t lane = 0; lane < t->lanes; lane++) {
        wf_curve_copy(&fresh->now[lane], &t->now[lane]);
        wf_curve_copy(&fresh->held[lane], &t->held[lane]);
    }
}

void wish_generator(session *s)
{
    s->wishes.generator = (generator_wish){s->wishes.generator.serial + 1, generator_for(&s->settings)};
    s->scene.generating = s->settings.generator.kind != SIGNAL_OFF;
}

void absorb_instruments(session *s, const news *n)
{
    instruments *in = &s->scene.instruments;
    const size_t which = gauge_on_show(s);
    if (n->scope.lanes)
        in->scope = n->scope;
    s->measured |= s->scene.view == VIEW_SCOPE && in->scope.lanes;
    if (which < GAUGES && !s->frozen && n->gauges[which].serial == s->wishes.gauges[which].part.serial &&
        n->gauges[which].tuning == s->wishes.gauges[which].tuning) {
        const gauge_news *g = &n->gauges[which];
        absorb_traces(&in->traces, &g->traces);
        in->readings = g->readings;
        s->measured = g->complete;
        s->thinned_s = g->thinned ? s->now : s->thinned_s;
        s->measured_s = g->seconds;
        s->analysis_trouble = g->error;
    }
    if (s->scene.generating && n->generator.serial == s->wishes.generator.serial && !n->generator.playing) {
        flash(s, TONE_ALARM, "The generator has stopped: %s", n->generator.error.text);
        change(s, setting_named("generate"), "off");
    }
}
