/* Which stretch of time and frequency the window shows. The view is derived from the settings, the input and
 * the layout every time, and analysed again whenever it comes out different. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "options/derive.h"
#include "session.h"

#define LIVE_SPAN_S 10.0
#define FEWEST_WINDOWS 4.0 /* in view, or a long FFT would show one smear */

/* A choice that suited the last input gives way if this one lacks that channel or those frequencies. */
static wf_stft_spec fitting_spec(session *s, double now)
{
    const input_format silence = {.rate = 48000, .channels = WF_MAX_CHANNELS};
    const input_format *format = s->intake.format.rate ? &s->intake.format : &silence;
    wf_stft_spec spec;
    problem p;
    if (!stft_spec_for(&s->settings, format, &spec, &p) && format != &silence) {
        const bool frequencies = spec.axis.low_hz >= spec.axis.high_hz;
        flash(s, now,
              frequencies ? "This input holds nothing that high, so all of it is shown."
                          : "This input lacks that channel, so the loudest is shown.");
        setting_set(&s->settings, setting_named(frequencies ? "freq" : "channel"), frequencies ? ":" : "max",
                    &p);
        s->stale = true;
        stft_spec_for(&s->settings, format, &spec, &p);
    }
    if (format == &silence)
        spec = (wf_stft_spec){.channels = 1, .axis = {WF_SCALE_LOG, 20, 20000}};
    return spec;
}

/* In samples. A file of unknown length gets twice the room whenever it needs more. */
static double view_span(const session *s, double start)
{
    const intake_news *in = &s->intake;
    const double usual = LIVE_SPAN_S * in->format.rate;
    if (in->format.stream)
        return fmin(fmax(usual, FEWEST_WINDOWS * s->settings.fft), (double)in->capacity);
    const int64_t end = in->state > INPUT_RUNNING ? in->end
                        : in->format.frames >= 0
                            ? MIN(in->format.frames, in->capacity)
                            : (int64_t)(usual * exp2(ceil(log2(1 + (double)in->end / usual))));
    return fmax((double)end_for(&s->settings, &in->format, end) - start, 1);
}

static bool same_analysis(const view *a, const view *b)
{
    const wf_stft_spec *x = &a->spec, *y = &b->spec;
    return a->width == b->width && a->grid.origin == b->grid.origin && a->grid.hop == b->grid.hop &&
           a->grid.frames == b->grid.frames && x->size == y->size && x->rows == y->rows &&
           x->window.kind == y->window.kind && x->window.beta == y->window.beta &&
           x->mix.kind == y->mix.kind && x->mix.channel == y->mix.channel && x->pool == y->pool &&
           x->axis.scale == y->axis.scale && x->axis.low_hz == y->axis.low_hz &&
           x->axis.high_hz == y->axis.high_hz;
}

static void reshape(session *s, view *v, double start)
{
    const input_format *format = &s->intake.format;
    const geometry g = {
        v->width,     wf_mix_lanes(v->spec.mix, format->channels),    v->spec.rows,
        v->spec.axis, ((double)format->first + start) / format->rate, wf_grid_span(&v->grid) / format->rate};
    free(s->scene.newest);
    s->scene.newest = NULL;
    if (!waterfall_reshape(&s->scene.waterfall, &g, v->right))
        v->width = 0;
    v->serial++;
    s->repaint = true;
}

void update_view(session *s, double now)
{
    const intake_news *in = &s->intake;
    view v = {.serial = s->wishes.view.serial, .input = s->wishes.input_serial, .spec = fitting_spec(s, now)};
    const uint32_t lanes = wf_mix_lanes(v.spec.mix, v.spec.channels);
    if (s->stale) {
        build_menus(s);
        screen_lay_out(&s->screen, &s->scene, &v.spec.axis, lanes);
    }
    if (!in->format.rate)
        return;

    const box plot = s->screen.plot;
    const double start = in->format.stream ? 0 : (double)start_for(&s->settings, &in->format);
    v.width = (uint32_t)plot.w;
    v.spec.rows = lane_rows(plot, lanes, lane_gap(&s->screen.painter, plot, lanes));
    v.spec.resident_frames = in->capacity;
    v.grid = wf_grid_of_span(start, view_span(s, start) / v.width, hop_for(&s->settings));
    v.follows = in->format.stream && !s->scene.paused;
    v.right = in->format.stream
                  ? (int64_t)ceil((double)(v.follows ? in->end : s->paused_at) / wf_grid_span(&v.grid))
                  : v.width;
    /* Columns that were on their way when the pause began have been thrown away, so resuming starts afresh.
     */
    if (!same_analysis(&v, &s->wishes.view) || v.follows > s->wishes.view.follows)
        reshape(s, &v, start);
    s->wishes.view = v;
}

/* Until their audio is complete, the last columns show the newest reading. */
static void scroll(session *s, const column_news *n, size_t height)
{
    waterfall *w = &s->scene.waterfall;
    if (n->has_newest && (s->scene.newest || (s->scene.newest = malloc(height * sizeof(float)))))
        memcpy(s->scene.newest, n->newest, height * sizeof(float));
    const int64_t provisional = MAX(MIN(w->right, n->ready), 0);
    w->right = MAX(w->right, n->right);
    if (s->scene.newest)
        waterfall_repeat(w, provisional, s->scene.newest);
}

void absorb_columns(session *s, const column_news *n)
{
    waterfall *w = &s->scene.waterfall;
    const size_t height = (size_t)w->geometry.lanes * w->geometry.rows;
    s->analysis_trouble = n->trouble;
    if (s->wishes.view.follows && !*n->trouble.text)
        scroll(s, n, height);
    for (size_t i = 0, run; i < n->count; i += run) {
        for (run = 1; i + run < n->count && n->numbers[i + run] == n->numbers[i] + (int64_t)run;)
            run++;
        waterfall_put(w, n->numbers[i], run, n->levels + i * height);
    }
}
