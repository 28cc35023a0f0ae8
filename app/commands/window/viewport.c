/* The view is derived from the settings, the camera, the tape and the layout every time, and analysed again
 * whenever it comes out different. */
#include <math.h>
#include <string.h>

#include "options/derive.h"
#include "session.h"

/* A choice that suited the last input gives way if this one lacks that channel or those frequencies. */
static wf_stft_spec fitting_spec(session *s)
{
    const input_format *format = &s->intake.line.format;
    wf_stft_spec spec = {.channels = 1, .axis = EMPTY_AXIS};
    error_text error;
    while (format->rate && !stft_spec_for(&s->settings, format, &spec, &error)) {
        const bool frequencies = spec.axis.low_hz >= spec.axis.high_hz;
        flash(s, TONE_PLAIN,
              frequencies ? "This input holds nothing that high, so all of it is shown."
                          : "This input lacks that channel, so the loudest is shown.");
        setting_set(&s->settings, setting_named(frequencies ? "freq" : "channel"), frequencies ? ":" : "max",
                    &error);
        s->camera.freq = frequencies ? s->settings.freq : s->camera.freq;
        s->stale = true;
    }
    return spec;
}

static bool same_axis(const wf_axis *a, const wf_axis *b)
{
    return a->scale == b->scale && a->low_hz == b->low_hz && a->high_hz == b->high_hz;
}

static bool same_spec(const wf_stft_spec *x, const wf_stft_spec *y)
{
    return x->size == y->size && x->rows == y->rows && x->window.kind == y->window.kind &&
           x->window.beta == y->window.beta && x->mix.kind == y->mix.kind &&
           x->mix.channel == y->mix.channel && x->pool == y->pool && x->mode == y->mode &&
           same_axis(&x->axis, &y->axis);
}

static bool same_columns(const view *a, const view *b)
{
    return a->width == b->width && a->pitch == b->pitch && a->grid.origin == b->grid.origin &&
           a->grid.hop == b->grid.hop && a->grid.frames == b->grid.frames;
}

static void unsettle(session *s)
{
    s->analysed = 0;
    s->blanks = true;
    s->whole_s = s->now;
}

static void reshape(session *s, view *v, double start)
{
    const geometry g = {v->width,
                        wf_mix_lanes(v->spec.mix, v->spec.channels),
                        v->spec.rows,
                        v->spec.axis,
                        start / v->spec.rate,
                        wf_grid_span(&v->grid) / v->spec.rate};
    if (!s->wishes.view.width || !same_spec(&v->spec, &s->wishes.view.spec))
        remeasure(s);
    if (!waterfall_reshape(&s->scene.waterfall, &g, v->right))
        v->width = 0;
    v->serial++;
    s->scene.wave.count = 0;
    s->repaint = true;
    unsettle(s);
}

static void refresh(session *s, const wf_stft_spec *spec)
{
    const input_format *format = &s->intake.line.format;
    const interval range = s->settings.range;
    if (s->stale) {
        s->scene.view = s->settings.view;
        s->scene.channels = format->channels;
        s->scene.streaming = format->rate ? format->stream : s->intake.input.kind != INPUT_FILE;
        shades_set(&s->scene.shades, s->settings.colormap, 256, range.low, range.high, s->settings.tilt_db);
        s->scene.tuning = (tuning){s->settings.pitch && s->scene.view == VIEW_SPECTROGRAM, s->settings.a4_hz};
        build_menus(s);
    }
    s->screen.layout =
        lay_out(&s->screen.painter, &s->scene, &spec->axis, wf_mix_lanes(spec->mix, spec->channels));
    list_more_menu(s);
    s->repaint = true;
    s->stale = false;
}

static void tell_time(session *s)
{
    const timeline *line = &s->intake.line;
    scene *sc = &s->scene;
    sc->zero_s = !sc->streaming ? 0
                 : sc->paused   ? (double)s->paused_at / line->format.rate
                                : waterfall_seconds(&sc->waterfall, s->wishes.view.width);
    sc->clock = s->settings.time_axis == TIME_CLOCK && line->mark_count;
    sc->gap_count = line->gap_count;
    memcpy(sc->gaps, line->gaps, line->gap_count * sizeof *line->gaps);
    sc->mark_count = line->mark_count;
    memcpy(sc->marks, line->marks, line->mark_count * sizeof *line->marks);
}

void update_view(session *s)
{
    const timeline *line = &s->intake.line;
    view *old = &s->wishes.view, v = {.serial = old->serial, .tape = line->serial, .spec = fitting_spec(s)};
    if (s->stale || (line->serial && !same_axis(&v.spec.axis, &old->spec.axis)))
        refresh(s, &v.spec);
    if (!line->serial)
        return;

    const box plot = s->screen.layout.plot;
    const uint32_t lanes = wf_mix_lanes(v.spec.mix, v.spec.channels);
    const double start = line->format.stream ? 0 : (double)line->first;
    v.width = (uint32_t)plot.w;
    v.spec.rows = lane_rows(plot, lanes, lane_gap(&s->screen.painter, plot, lanes));
    v.spec.resident_frames = line->capacity;
    v.pitch = s->settings.pitch;
    v.hidden = s->scene.view != VIEW_SPECTROGRAM || (s->hidden && !s->intake.over);
    v.grid = wf_grid_of_span(start, view_span(s) / v.width, hop_for(&s->settings));
    v.follows = line->format.stream && !s->scene.paused;
    v.right = v.follows ? wf_grid_columns(&v.grid, line->end)
                        : (int64_t)ceil((view_end(s) - start) / wf_grid_span(&v.grid) - 1e-6);
    if (!same_columns(&v, old) || !same_spec(&v.spec, &old->spec))
        reshape(s, &v, start);
    if ((!v.follows && v.right != old->right) || (old->hidden && !v.hidden))
        unsettle(s);
    s->scene.waterfall.right = v.right;
    *old = v;
    tell_time(s);
}

void absorb_columns(session *s, const column_news *n)
{
    waterfall *w = &s->scene.waterfall;
    const size_t height = (size_t)w->geometry.lanes * w->geometry.rows;
    s->analysis_trouble = n->error;
    s->thinned_s = n->thinned ? s->now : s->thinned_s;
    if (s->wishes.view.follows || n->right == w->right) {
        s->analysed = n->share;
        s->whole_s = n->share == 1 ? s->now : s->whole_s;
        s->blanks = n->blanks;
        s->scene.wave = n->wave;
    }
    for (size_t i = 0, run; i < n->count; i += run) {
        const column_entry *e = &n->entries[i];
        const float *levels = n->levels + i * height;
        for (run = 1; e->width == 1 && i + run < n->count && e[run].width == 1 &&
                      e[run].first == e->first + (int64_t)run;)
            run++;
        if (e->width == 1)
            waterfall_put(w, e->first, run, levels);
        else
            waterfall_repeat(w, e->first, e->width, levels);
        for (int64_t j = 0; s->wishes.view.pitch && j < (int64_t)MAX(run, e->width); j++)
            waterfall_put_pitch(w, e->first + j, n->pitches + (i + (size_t)j % run) * w->geometry.lanes);
    }
}
