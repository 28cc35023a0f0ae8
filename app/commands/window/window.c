/* wavefall, the window: what must work is started first, so that a mistake is an error and not an empty
 * window. */
#include <math.h>
#include <stdlib.h>

#include "clock.h"
#include "display.h"
#include "engine.h"
#include "interrupt.h"
#include "options/derive.h"
#include "output_conflicts.h"
#include "png_writer.h"
#include "session.h"
#include "stats_file.h"
#include "subcommands.h"

#define IDLE_CHECK_S 0.1
#define LATE_FRAMES 1.25 /* News that takes this long is not waited for. */

typedef struct {
    const settings *given;
    session session;
    display *display;
    analyser *analyser;
    double drawn_s, news_s;
    bool pointer_moved;
} window;

static bool update(window *w, error_text *error)
{
    session *s = &w->session;
    display_fill_screen(w->display, s->full_screen);
    if (!display_attach(w->display, &s->screen.painter, &s->stale, error))
        return false;
    if (s->stale)
        s->wishes.frame_s = display_frame_seconds(w->display);
    s->hidden = !display_is_visible(w->display);
    session_update(s, seconds_now());
    if (w->analyser)
        analyser_wish(w->analyser, &s->wishes);
    return true;
}

static bool draw(window *w, error_text *error)
{
    session *s = &w->session;
    if (!update(w, error))
        return false;
    w->drawn_s = seconds_now();
    const screen_parts parts = (s->repaint ? SCREEN_EVERYTHING : 0) | (s->status_changed ? SCREEN_STATUS : 0);
    w->pointer_moved = false;
    if (s->hidden)
        return true;
    s->repaint = s->status_changed = false;
    screen_draw(&s->screen, &s->scene, parts, w->drawn_s);
    return display_show(w->display, error);
}

static bool handle(window *w, display_result result, const ui_event *event, error_text *error)
{
    session *s = &w->session;
    switch (result) {
    case GOT_EVENT: {
        const ui_request request = screen_handle(&s->screen, &s->scene, event);
        session_request(s, request, event->seconds);
        w->pointer_moved = true;
        if (event->kind == EVENT_MOVE)
            return true;
        break;
    }
    case GOT_DROP:
        open_dropped(s, display_dropped(w->display));
        break;
    case GOT_RESIZE: {
        const extent size = display_size(w->display);
        if (size.width >= SCREEN_MIN_WIDTH && size.height >= SCREEN_MIN_HEIGHT)
            remember(s, "size", label_of("%ux%u", size.width, size.height).text);
        break;
    }
    case GOT_QUIT:
        s->finished = true;
        break;
    case GOT_DISCONNECTED:
        return FAILED(error, DISPLAY_LOST);
    case GOT_REDRAW:
        break;
    default:
        return true;
    }
    s->repaint = true;
    return update(w, error);
}

/* Every event that has come is handled before the next frame is drawn, however slow drawing is. */
static bool drain_events(window *w, error_text *error)
{
    while (!w->session.finished) {
        ui_event event;
        const display_result result = display_next(w->display, &event);
        if (result == GOT_NOTHING)
            break;
        if (!handle(w, result, &event, error))
            return false;
    }
    return true;
}

/* When to draw even without news. */
static double drawing_due(const window *w)
{
    const session *s = &w->session;
    const double tooltip_s = screen_tooltip_time(&s->screen);
    const bool is_shown_again = s->hidden && display_is_visible(w->display);
    if (((s->repaint || w->pointer_moved) && !s->hidden) || is_shown_again)
        return w->drawn_s + LATE_FRAMES * s->wishes.frame_s;
    return tooltip_s > w->drawn_s ? tooltip_s : (double)INFINITY;
}

/* While anything moves, news sets the pace and events are collected just before each frame. Otherwise events
 * set it, and news is collected a few times a second. So no other thread has to wake SDL. */
static void wait_for_work(window *w)
{
    const wishes *wished = &w->session.wishes;
    const double now = seconds_now(), late_s = LATE_FRAMES * wished->frame_s, left_s = drawing_due(w) - now;
    if (!wished->resting || now - w->news_s < late_s)
        analyser_news(w->analyser, fmin(left_s, late_s));
    else
        display_wait(fmin(left_s, IDLE_CHECK_S));
}

static bool run_events(window *w, error_text *error)
{
    session *s = &w->session;
    while (!s->finished) {
        wait_for_work(w);
        if (!drain_events(w, error))
            return false;
        const news *n = analyser_news(w->analyser, 0);
        if (n) {
            w->news_s = seconds_now();
            session_absorb(s, n, w->news_s);
            analyser_return(w->analyser);
        }
        if ((n || seconds_now() >= drawing_due(w)) && !draw(w, error))
            return false;
    }
    return true;
}

static bool save_screenshot(window *w, const char *name, error_text *error)
{
    session *s = &w->session;
    atomic_file file;
    if (!update(w, error))
        return false;
    screen_draw(&s->screen, &s->scene, SCREEN_EVERYTHING, seconds_now());
    if (!display_show(w->display, error))
        return false;
    const canvas copy = display_copy(w->display);
    if (!copy.pixels)
        return NO_MEMORY(error);
    const bool saved = atomic_file_open(&file, name, 0, error) &&
                       atomic_file_close(&file, write_png(&file, &copy, NULL, error), error);
    free(copy.pixels);
    return saved;
}

static bool is_calibrated(const settings *given)
{
    return was_given(given, "calibration") || was_given(given, "spl-offset");
}

/* An input that was named, or is to be recorded or calibrated, has to open and suit the options that were
 * given. */
static bool open_named_input(const settings *given, const input_spec *spec, input **opened, error_text *error)
{
    const bool remembered = *spec->device.name && !given->device;
    if (spec->kind == INPUT_DEVICE && !given->device && !given->record && !is_calibrated(given) &&
        (remembered || (!given->rate && !given->channels)))
        return true;
    static device_list devices;
    if (spec->kind == INPUT_DEVICE && !device_monitor_await(&devices, NULL, error))
        return false;
    *opened = input_start(spec);
    if (!*opened)
        return NO_MEMORY(error);
    wf_stft_spec unused;
    if (input_await(*opened, error) && stft_spec_for(given, input_format_of(*opened), &unused, error))
        return true;
    return *spec->path ? FAILED(error, "%s: %s", spec->path, error->text) : false;
}

static bool check_output_device(const char *name, error_text *error)
{
    if (!name)
        return true;
    const device_identity wanted = device_identity_of(name, "");
    return device_monitor_find(SOUND_OUTPUT, &wanted, NULL, &(sound_device){0}, NULL, error);
}

static void recall(session *s, const settings *given, const char *file)
{
    error_text ignored;
    const bool whole = preferences_load(&s->preferences, &ignored);
    if (whole)
        s->saved_preferences = s->preferences;
    const bool named = file || given->device || was_given(given, "signal");
    settings chosen = *given;
    preferences_apply(&s->preferences, &chosen, named);
    input_spec spec = input_spec_for(&chosen, file);
    spec.duration_s = 0; /* it runs on across inputs, so the analyser keeps count */
    if (!named && chosen.device)
        spec.device = s->preferences.device;
    if (spec.wants_ultrasound && !given->rate && spec.kind == INPUT_DEVICE)
        spec.rate = 0;
    session_begin(s, &chosen, &spec, seconds_now());
    s->preferences_changed = !whole;
    if (!whole) {
        flash(s, TONE_CAUTION, "%s", ignored.text);
        print_message("warning: %s", ignored.text);
    }
}

static bool load_curves(session *s, const settings *given, input *opened, error_text *error)
{
    static const input_format no_input;
    const input_format *format = opened ? input_format_of(opened) : &no_input;
    if (opened && s->wishes.input.kind == INPUT_DEVICE)
        recall_calibrations(s, format);
    if (given->trace && !load_trace(s, given->trace, error))
        return false;
    return calibration_check_channels(given, format->channels, error) &&
           calibration_apply_options(&s->calibrations, input_source_key(format), given, error);
}

static bool report(bool ok, const error_text *error)
{
    if (!ok)
        print_message("%s", error->text);
    return ok;
}

/* Completes every output, and reports what has gone wrong. It does not use the display. */
static bool conclude(window *w)
{
    const settings *s = w->given;
    error_text error = {0};
    static news last;
    bool ok = true;
    analyser_stop(w->analyser, &last);

    const intake_news *in = &last.intake;
    if (s->stats)
        ok &= report(
            write_stats(s->stats, last.device.backend, &in->input, &in->line.format, &in->totals, &error),
            &error);
    absorb_outputs(&w->session, &last);
    tend_errands(&w->session, true);

    ok &= report(!*w->session.output_failure.text, &w->session.output_failure);
    ok &= report(!*w->session.analysis_trouble.text, &w->session.analysis_trouble);
    if (*last.gpu_failure.text)
        print_message("warning: " GPU_FAILED, last.gpu_failure.text);
    const bool unanswered = s->record && in->state == INPUT_OPENING && in->input.kind == INPUT_DEVICE;
    if (in->lost)
        print_message("%s" STILL_LOST, s->record ? "" : "warning: ", in->format.name);
    else if (unanswered)
        print_message(
            "the recording ends early, since the input that was chosen last never opened; check it");
    return report(in->state != INPUT_FAILED, &in->error) && ok && !(in->lost && s->record) && !unanswered;
}

static void exit_without_display(void *context)
{
    window *w = context;
    if (w->analyser)
        conclude(w);
    print_message(DISPLAY_LOST);
    _Exit(EXIT_FAILED); /* Exit handlers of the graphics drivers would use the display again. */
}

static bool open_display(window *w, error_text *error)
{
    const display_spec spec = {.size = w->session.settings.size,
                               .scale = w->given->ui_scale,
                               .on_disconnect = exit_without_display,
                               .context = w};
    w->display = display_open(&spec, error);
    return w->display && draw(w, error);
}

static bool start(window *w, const char *file, error_text *error)
{
    const settings *given = w->given;
    session *s = &w->session;
    wf_engine_spec engine_spec = given->engine;
    engine_spec.falls_back = true;
    wf_engine *engine = NULL;
    input *opened = NULL;
    recall(s, given, file);
    device_monitor_follow();
    if ((was_given(given, "output-dir") && !make_folders(given->output_dir, error)) ||
        !open_engine(engine_spec, &engine, error) || !check_output_device(given->output_device, error) ||
        !open_named_input(given, &s->wishes.input, &opened, error) || !load_curves(s, given, opened, error) ||
        !open_display(w, error)) {
        input_close(opened);
        wf_engine_close(engine);
        return false;
    }
    w->analyser = analyser_start(given, engine, opened, &s->wishes);
    return w->analyser || NO_MEMORY(error);
}

static bool run(window *w)
{
    error_text error = {0};
    const char *screenshot = w->given->screenshot;
    bool ok = report(run_events(w, &error), &error);
    if (ok && screenshot)
        ok = report(save_screenshot(w, screenshot, &error), &error);
    ok &= conclude(w);
    w->analyser = NULL;
    return ok;
}

int run_window(const arguments *a)
{
    error_text error = {0};
    const int status = check_outputs(a, NULL, 0, &error);
    if (!report(!status, &error))
        return status;
    static window w;
    w.given = &a->settings;
    catch_interrupts();
    survive_broken_pipes();
    const bool ok = report(start(&w, a->file_count ? a->files[0] : NULL, &error), &error) && run(&w);
    session_end(&w.session);
    display_close(w.display);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
