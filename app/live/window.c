/* wavefall, the window: what must work is started first, so that a mistake is an error and not an empty
 * window. */
#include <math.h>
#include <stdlib.h>

#include "clock.h"
#include "commands.h"
#include "display.h"
#include "interrupt.h"
#include "options/derive.h"
#include "output/claims.h"
#include "output/image.h"
#include "output/stats.h"
#include "session.h"

typedef struct {
    session session;
    display *display;
    analyser *analyser;
    double drawn_s;
} window;

static bool update(window *w, problem *p)
{
    session *s = &w->session;
    if (!display_attach(w->display, &s->screen.painter, &s->stale, p))
        return false;
    if (s->stale)
        s->wishes.frame_s = display_frame_seconds(w->display);
    session_update(s, seconds_now());
    if (w->analyser)
        analyser_wish(w->analyser, &s->wishes);
    return true;
}

static bool draw(window *w, problem *p)
{
    session *s = &w->session;
    if (!update(w, p))
        return false;
    w->drawn_s = seconds_now();
    if (display_is_visible(w->display))
        display_show(w->display, screen_draw(&s->screen, &s->scene, s->repaint, w->drawn_s));
    s->repaint = false;
    return true;
}

/* News sets the pace. Anything else is drawn with the next news, or on its own if that is late. */
static bool run_events(window *w, problem *p)
{
    session *s = &w->session;
    while (!s->finished) {
        const double tooltip_s = screen_tooltip_time(&s->screen);
        const double due = s->repaint               ? w->drawn_s + 1.25 * s->wishes.frame_s
                           : tooltip_s > w->drawn_s ? tooltip_s
                                                    : (double)INFINITY;
        ui_event event;
        const display_result result = display_next(w->display, due - seconds_now(), &event);
        if (result == GOT_QUIT)
            return true;
        if (result == GOT_EVENT)
            session_request(s, screen_handle(&s->screen, &s->scene, &event), event.seconds);
        s->repaint |= result != GOT_NOTHING;
        if (s->stale && !update(w, p)) /* the next event must meet the menus as they now are */
            return false;

        const news *n = analyser_news(w->analyser);
        if (n) {
            session_absorb(s, n, seconds_now());
            analyser_return(w->analyser);
        }
        if ((n || seconds_now() >= due) && !draw(w, p))
            return false;
    }
    return true;
}

static bool save_screenshot(window *w, const char *name, problem *p)
{
    session *s = &w->session;
    draft file;
    if (!update(w, p) || !draft_open(&file, name, 0, p))
        return false;
    screen_draw(&s->screen, &s->scene, true, seconds_now());
    return draft_close(&file, write_png(&file, &s->screen.painter.canvas, NULL, p), p);
}

/* An input that was named, or is to be recorded, has to open and suit the options. */
static bool open_named_input(const settings *s, const input_spec *spec, input **opened, problem *p)
{
    if (spec->kind == INPUT_DEVICE && !s->device && !s->record && !s->rate && !s->channels)
        return true;
    *opened = input_start(spec);
    if (!*opened)
        return NO_MEMORY(p);
    wf_stft_spec unused;
    if (input_await(*opened, p) && stft_spec_for(s, input_format_of(*opened), &unused, p))
        return true;
    return spec->path ? FAILED(p, "%s: %s", spec->path, p->text) : false;
}

static bool start(window *w, const settings *s, const char *file, problem *p)
{
    input_spec spec = input_spec_for(s, file);
    spec.watched = true;
    spec.duration_s = 0; /* it runs on across inputs, so the analyser keeps count */
    session_begin(&w->session, s, &spec);
    wf_engine *engine = NULL;
    input *opened = NULL;
    if (spec.kind != INPUT_DEVICE || !s->device)
        sound_rescan();
    if ((was_given(s, "output-dir") && !make_folders(s->output_dir, p)) || !open_engine(s, 0, &engine, p) ||
        !open_named_input(s, &spec, &opened, p) || !(w->display = display_open(s->size, s->ui_scale, p)) ||
        !draw(w, p)) {
        input_close(opened);
        wf_engine_close(engine);
        return false;
    }
    w->analyser = analyser_start(s, engine, opened, &w->session.wishes, display_wake);
    return w->analyser || NO_MEMORY(p);
}

static bool report(bool sound, const problem *p)
{
    if (!sound)
        complain("%s", p->text);
    return sound;
}

static bool run(window *w, const settings *s)
{
    problem p = {0};
    news last;
    bool sound = report(run_events(w, &p), &p);
    sound = sound && (!s->screenshot || report(save_screenshot(w, s->screenshot, &p), &p));
    analyser_stop(w->analyser, &last);

    const intake_news *in = &last.intake;
    if (s->stats)
        sound &= report(write_stats(s->stats, last.device.backend, &w->session.wishes.input, &in->format,
                                    &in->totals, &p),
                        &p);
    sound &= report(!*in->lost_recording.text, &in->lost_recording);
    sound &= report(!*w->session.analysis_trouble.text, &w->session.analysis_trouble);
    return report(in->state != INPUT_FAILED, &in->trouble) && sound;
}

int run_window(const arguments *a)
{
    problem p = {0};
    const int status = check_outputs(a, NULL, 0, &p);
    if (!report(!status, &p))
        return status;
    static window w;
    catch_interrupts();
    const bool sound =
        report(start(&w, &a->settings, a->file_count ? a->files[0] : NULL, &p), &p) && run(&w, &a->settings);
    session_end(&w.session);
    display_close(w.display);
    return sound ? EXIT_DONE : EXIT_FAILED;
}
