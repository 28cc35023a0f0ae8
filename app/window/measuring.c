/* What the spectrum, scope and meters views measure: a live stream as it comes, and otherwise the selection
 * or the stretch of time in view. */
#include <math.h>
#include <string.h>

#include "curves.h"
#include "options/derive.h"
#include "session.h"

#define SETTLED_AFTER 5.0  /* time constants */
#define METERS_BEGIN_S 3.0 /* before they are opened, so that they have something to show */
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

/* None for audio from more than one input. */
static const calibration *calibration_for(const session *s, int64_t from, int64_t to)
{
    const timeline *line = &s->intake.line;
    if (line->mark_count == 0)
        return calibration_of(s, line->format.name);
    const mark *first = mark_at(line->marks, line->mark_count, ((double)from + 0.5) / line->format.rate);
    return first == mark_at(line->marks, line->mark_count, ((double)to - 0.5) / line->format.rate)
               ? calibration_of(s, first->name.text)
               : NULL;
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
    w.spec.mix.kind = wf_mix_lanes(w.spec.mix, w.spec.channels) > MAX_TRACES ? WF_MIX_MAX : w.spec.mix.kind;
    w.smoothing = chosen->smoothing;
    w.density = chosen->density;
    return w;
}

static bool same_key(const gauge_key *a, const gauge_key *b)
{
    return memcmp(a, b, offsetof(gauge_key, period) + sizeof a->period) == 0 && a->from == b->from &&
           a->to == b->to && a->beta == b->beta && a->memory_s == b->memory_s &&
           a->calibration == b->calibration;
}

/* A live gauge starts a little in the past, but never before its input did. */
static void wish_gauge(session *s, size_t which, gauge_wish w, double warm_up_s)
{
    const timeline *line = &s->intake.line;
    const calibration *c = w.part.from < w.part.to ? calibration_for(s, w.part.from, w.part.to) : NULL;
    const wf_measure_spec *spec = &w.spec;
    const gauge_key key = {w.part.tape,
                           s->resets,
                           spec->parts,
                           spec->size,
                           spec->window.kind,
                           spec->bands_per_octave,
                           spec->weighting,
                           spec->mix.kind,
                           spec->mix.channel,
                           w.hold,
                           w.hold ? w.smoothing : 0,
                           w.hold && w.density,
                           which == GAUGE_SPECTRUM ? w.period : 0,
                           w.part.from,
                           w.part.to,
                           spec->window.beta,
                           spec->memory_s,
                           c};
    gauge_wish *old = &s->wishes.gauges[which];
    if (same_key(&key, &s->gauge_keys[which])) {
        w.part = old->part;
    } else {
        w.part.serial = old->part.serial + 1;
        if (which != GAUGE_EXCERPT && w.part.from < w.part.to)
            w.part.from = MAX(w.part.from, line->end - (key.resets == s->gauge_keys[which].resets
                                                            ? llround(warm_up_s * spec->rate)
                                                            : 0));
        s->measured &= which != gauge_on_show(s);
    }
    w.spec.response = c ? c->response : (wf_curve){0};
    w.spec.offset_db = c ? c->offset_db : 0;
    w.shown = which == gauge_on_show(s);
    s->gauge_keys[which] = key;
    *old = w;
}

/* One that adds up goes on while it is out of sight. */
static void wish_live_gauges(session *s)
{
    const timeline *line = &s->intake.line;
    const settings *chosen = &s->settings;
    const excerpt stream = {.tape = line->serial,
                            .from = llround(line->marks[line->mark_count - 1].seconds * line->format.rate),
                            .to = INT64_MAX};
    const bool adds_up = chosen->hold || chosen->average == AVERAGE_ENDLESS;
    gauge_wish spectrum = gauge_for(s, false, true), meters = gauge_for(s, true, true);
    if (chosen->view == VIEW_SPECTRUM || (adds_up && s->gauge_keys[GAUGE_SPECTRUM].to))
        spectrum.part = stream;
    if (chosen->view == VIEW_METERS || s->gauge_keys[GAUGE_METERS].to)
        meters.part = stream;
    const double window_s = chosen->bands ? fmax(0.5 * chosen->bands, 1.5) : chosen->fft / spectrum.spec.rate;
    wish_gauge(s, GAUGE_SPECTRUM, spectrum,
               window_s + (adds_up ? 0 : SETTLED_AFTER * spectrum.spec.memory_s));
    wish_gauge(s, GAUGE_METERS, meters, METERS_BEGIN_S);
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

static void describe_readings(session *s, size_t which)
{
    const settings *chosen = &s->settings;
    const calibration *c = s->gauge_keys[which].calibration, none = {0};
    instruments *in = &s->scene.instruments;
    const bool spectrum = chosen->view == VIEW_SPECTRUM, recent = s->wishes.gauges[which].period == WF_RECENT;
    c = c ? c : &none;
    s->repaint |= in->offset_db != c->offset_db;
    in->offset_db = c->offset_db;
    in->calibrated = c->spl || c->response.count;
    in->live = shows_live(s);
    in->unit = label_of("%s%s", level_unit(c->spl, wf_weighting_names[chosen->weighting]).text,
                        spectrum && chosen->density && !chosen->bands ? " in 1 Hz" : "");
    const label over = spectrum && recent
                           ? label_of("%s average", chosen->average == AVERAGE_FAST ? "Fast" : "Slow")
                           : label_of(in->live                  ? "Over the last %s"
                                      : s->scene.selection.made ? "Over the %s selected"
                                                                : "Over %s",
                                      duration_label(in->live ? floor(s->measured_s) : s->measured_s).text);
    in->about = label_of("%s%s%s%s", over.text, in->calibrated ? ", calibrated" : "",
                         *c->file.text ? " with " : "", c->file.text);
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
    *t = (traces){fresh->lanes, fresh->bands, .smoothed = fresh->smoothed};
    for (uint32_t lane = 0; lane < t->lanes; lane++) {
        wf_curve_copy(&fresh->now[lane], &t->now[lane]);
        wf_curve_copy(&fresh->held[lane], &t->held[lane]);
    }
}

void wish_generator(session *s)
{
    s->wishes.generator = (generator_wish){s->wishes.generator.serial + 1, generator_for(&s->settings)};
    s->scene.generating = s->settings.generator.kind != SIGNAL_KINDS;
}

void absorb_instruments(session *s, const news *n)
{
    instruments *in = &s->scene.instruments;
    const size_t which = gauge_on_show(s);
    if (n->scope.lanes)
        in->scope = n->scope;
    s->measured |= s->scene.view == VIEW_SCOPE && in->scope.lanes;
    if (which < GAUGES && !s->frozen && n->gauges[which].serial == s->wishes.gauges[which].part.serial) {
        const gauge_news *g = &n->gauges[which];
        absorb_traces(&in->traces, &g->traces);
        in->readings = g->readings;
        s->measured = g->complete;
        s->measured_s = g->seconds;
        s->analysis_trouble = g->trouble;
    }
    if (s->scene.generating && n->generator.serial == s->wishes.generator.serial && !n->generator.playing) {
        flash(s, TONE_ALARM, "The generator has stopped: %s",
              *n->generator.trouble.text ? n->generator.trouble.text : "the devices were refreshed");
        change(s, setting_named("generate"), "off");
    }
}

static void keep_trace(session *s, wf_curve curve, label name)
{
    instruments *in = &s->scene.instruments;
    if (in->kept_count == MAX_TRACES) {
        wf_curve_free(&in->kept[0].curve);
        memmove(in->kept, in->kept + 1, --in->kept_count * sizeof *in->kept);
    }
    in->kept[in->kept_count++] = (kept_trace){curve, name};
}

bool load_trace(session *s, const char *file, problem *p)
{
    wf_curve curve;
    if (!load_curve(file, LARGEST_TRACE_MB, &curve, p))
        return false;
    keep_trace(s, curve, label_of("%.40s", base_name(file)));
    return true;
}

void handle_instruments(session *s, ui_request request)
{
    instruments *in = &s->scene.instruments;
    wf_curve copy;
    if (request.action == ACT_VIEW) {
        change(s, setting_named("view"), setting_named("view")->names[request.choice]);
        traces_free(&in->traces);
        in->readings.lanes = in->scope.lanes = 0;
        s->measured = false;
    } else if (request.action == ACT_CLEAR_TRACES) {
        while (in->kept_count > 0)
            wf_curve_free(&in->kept[--in->kept_count].curve);
    } else if (in->traces.now[0].count == 0) {
        flash(s, TONE_PLAIN, "There is no spectrum yet.");
    } else if (request.action == ACT_SAVE_TRACE) {
        save_trace(s);
    } else if (!wf_curve_copy(&in->traces.now[0], &copy)) {
        keep_trace(s, copy, label_of("Frozen %u", ++s->frozen_traces));
    }
}

ui_request steer_instruments(session *s, ui_request request)
{
    const view_kind shown = s->scene.view;
    const action wanted = request.action;
    if (shown == VIEW_SPECTRUM && (wanted == ACT_ZOOM || wanted == ACT_PAN))
        return (ui_request){wanted, .at.y = isnan(request.at.x) ? 0.5 : request.at.x,
                            .by.y = request.by.x + (wanted == ACT_ZOOM ? request.by.y : 0)};
    if (shown == VIEW_SPECTRUM && (wanted == ACT_POINT || wanted == ACT_ESCAPE || wanted == ACT_RESET))
        s->scene.instruments.marker_hz =
            wanted == ACT_POINT ? wf_axis_hz(&s->scene.waterfall.geometry.axis, request.at.x) : 0;
    if (shown == VIEW_SCOPE && (wanted == ACT_ZOOM || wanted == ACT_RESET) && s->intake.line.serial)
        s->scope_span_s =
            wanted == ACT_ZOOM ? s->wishes.scope.span / s->intake.line.format.rate * exp2(-request.by.x) : 0;
    const bool spent = wanted == ACT_POINT || (shown == VIEW_SCOPE && wanted == ACT_ZOOM);
    return shown != VIEW_SPECTROGRAM && spent ? (ui_request){0} : request;
}
