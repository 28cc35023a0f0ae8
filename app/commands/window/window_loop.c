#include "window_loop.h"

#include <math.h>
#include <stdlib.h>

#include "clock.h"
#include "devices/device_monitor.h"
#include "display.h"
#include "engine.h"
#include "file_dialog.h"
#include "first_input.h"
#include "stats_file.h"

#define IDLE_CHECK_S 0.1
#define LATE_REFRESHES 1.25 /* A report that takes this many display refreshes is not waited for. */

struct window_loop {
    const settings *given;
    session *session;
    display *display;
    analysis_thread *analysis;
    analysis_request request;
    double drawn_s, reported_s;
    bool is_visible, has_pointer_moved;
};

session *window_loop_session(window_loop *w)
{
    return w->session;
}

static bool *needs_repaint(window_loop *w)
{
    return &session_screen(w->session)->panes.panes->context->needs_repaint;
}

static void meet_demands(window_loop *w)
{
    desktop_demands *demands = session_demands(w->session);
    display_set_pointer(w->display, demands->pointer);
    if (demands->text_area.w > 0)
        display_set_text_area(w->display, demands->text_area);
    if (demands->copied)
        display_set_clipboard(demands->copied);
    if (demands->wants_file_dialog)
        file_dialog_open(display_portal_name(w->display).text);
    demands->copied = NULL;
    demands->wants_file_dialog = false;
}

static bool update(window_loop *w, error_text *error)
{
    const desktop_demands *demands = session_demands(w->session);
    display_fill_screen(w->display, demands->is_full_screen);
    if (!display_attach(w->display, &session_screen(w->session)->painter, needs_repaint(w), error))
        return false;
    if (*needs_repaint(w))
        w->request.refresh_s = display_refresh_seconds(w->display);
    w->is_visible = display_is_visible(w->display);
    session_update(w->session, seconds_now(), w->is_visible);
    meet_demands(w);

    session_write_request(w->session, &w->request);
    w->request.is_resting = !w->is_visible || !demands->is_moving;
    if (w->analysis)
        analysis_thread_request(w->analysis, &w->request);
    return true;
}

static bool draw(window_loop *w, bool even_if_hidden, error_text *error)
{
    if (!update(w, error))
        return false;
    w->drawn_s = seconds_now();
    w->has_pointer_moved = false;
    if (!w->is_visible && !even_if_hidden)
        return true;
    screen_draw(session_screen(w->session), w->drawn_s);
    return display_show(w->display, error);
}

/* The next event has to meet the views as this one leaves them. A pointer that only moves changes none. */
bool window_loop_handle(window_loop *w, const ui_event *event, error_text *error)
{
    session_handle(w->session, event);
    w->has_pointer_moved = true;
    return event->kind == EVENT_MOVE || update(w, error);
}

static bool handle_display(window_loop *w, display_result result, const ui_event *event, error_text *error)
{
    switch (result) {
    case GOT_EVENT:
        return window_loop_handle(w, event, error);
    case GOT_DISCONNECTED:
        return FAILED(error, DISPLAY_LOST);
    case GOT_DROP:
        session_open_file(w->session, display_dropped(w->display));
        break;
    case GOT_RESIZE:
        session_remember_size(w->session, display_size(w->display));
        break;
    case GOT_QUIT:
        session_demands(w->session)->is_finished = true;
        break;
    case GOT_REDRAW:
        break;
    default:
        return true;
    }
    *needs_repaint(w) = true;
    return update(w, error);
}

/* Every event that has come is handled before the next picture is drawn, however slow drawing is. */
static bool drain_events(window_loop *w, error_text *error)
{
    while (!session_demands(w->session)->is_finished) {
        ui_event event;
        const display_result result = display_next(w->display, &event);
        if (result == GOT_NOTHING)
            break;
        if (!handle_display(w, result, &event, error))
            return false;
    }
    return true;
}

static void poll_file_dialog(window_loop *w)
{
    path file;
    const dialog_state state = file_dialog_poll(&file);
    if (state == DIALOG_CHOSE)
        session_open_file(w->session, file.text);
    else if (state == DIALOG_FAILED)
        session_ask_for_file_name(w->session);
}

/* Returns when to draw even without a report. */
static double drawing_due(window_loop *w)
{
    const bool has_changes = w->is_visible && (*needs_repaint(w) || w->has_pointer_moved);
    const bool is_shown_again = !w->is_visible && display_is_visible(w->display);
    if (has_changes || is_shown_again)
        return w->drawn_s + LATE_REFRESHES * w->request.refresh_s;
    const double tooltip_s = controls_tooltip_time(&session_screen(w->session)->controls);
    return tooltip_s > w->drawn_s ? tooltip_s : (double)INFINITY;
}

/* While anything moves, reports set the pace and events are collected just before each picture. Otherwise
 * events set it, and reports are collected a few times a second. So no other thread has to wake SDL. */
static void wait_for_work(window_loop *w)
{
    const double now = seconds_now(), late_s = LATE_REFRESHES * w->request.refresh_s,
                 left_s = drawing_due(w) - now;
    if (!w->request.is_resting || now - w->reported_s < late_s)
        analysis_thread_report(w->analysis, fmin(left_s, late_s));
    else
        display_wait(fmin(left_s, IDLE_CHECK_S));
}

bool window_loop_step(window_loop *w, error_text *error)
{
    wait_for_work(w);
    if (!drain_events(w, error))
        return false;
    poll_file_dialog(w);
    const analysis_report *report = analysis_thread_report(w->analysis, 0);
    if (report) {
        w->reported_s = seconds_now();
        session_absorb(w->session, report, w->reported_s);
        analysis_thread_release_report(w->analysis);
    }
    if (!report && seconds_now() < drawing_due(w))
        return true;
    return draw(w, false, error);
}

canvas window_loop_capture(window_loop *w, error_text *error)
{
    *needs_repaint(w) = true;
    if (!draw(w, true, error))
        return (canvas){0};
    const canvas copy = display_copy(w->display);
    if (!copy.pixels)
        error_set(error, NO_MEMORY_TEXT);
    return copy;
}

/* Returns false, having printed why, if the input has failed, or has left a recording incomplete. */
static bool conclude_input(const input_report *in, bool was_recording)
{
    if (in->is_lost) {
        print_diagnostic("%s" STILL_LOST, was_recording ? "" : "warning: ", in->format.name);
        return !was_recording;
    }
    if (was_recording && in->state == INPUT_OPENING && in->spec.kind == INPUT_DEVICE) {
        print_diagnostic(
            "the recording ends early, since the input that was chosen last never opened; check it");
        return false;
    }
    if (in->state == INPUT_FAILED)
        print_diagnostic("%s", in->error.text);
    return in->state != INPUT_FAILED;
}

/* It does not use the display. */
static bool conclude(window_loop *w)
{
    static analysis_report last;
    analysis_thread_stop(w->analysis, &last);
    w->analysis = NULL;

    const input_report *in = &last.input;
    const char *stats = w->given->stats;
    error_text error;
    bool ok = !stats || write_stats(stats, last.engine.device.backend, &in->spec, &in->store.format,
                                    &in->totals, &error);
    if (!ok)
        print_diagnostic("%s", error.text);
    ok &= session_conclude(w->session, &last);
    ok &= conclude_input(in, w->given->record != NULL);
    return ok;
}

bool window_loop_close(window_loop *w)
{
    const bool ok = !w->analysis || conclude(w);
    session_destroy(w->session);
    display_close(w->display);
    free(w);
    return ok;
}

static void exit_without_display(void *context)
{
    window_loop *w = context;
    if (w->analysis)
        conclude(w);
    print_diagnostic(DISPLAY_LOST);
    _Exit(EXIT_FAILED); /* Exit handlers of the graphics drivers would use the display again. */
}

static bool open_display(window_loop *w, error_text *error)
{
    const display_spec spec = {.size = session_settings(w->session)->size,
                               .title = w->given->title,
                               .scale = w->given->ui_scale,
                               .on_disconnect = exit_without_display,
                               .context = w};
    w->display = display_open(&spec, error);
    return w->display && draw(w, false, error);
}

/* Fills in the engine and the open input, which the caller closes if this fails. */
static bool start(window_loop *w, analysis_spec *spec, error_text *error)
{
    const settings *given = w->given;
    wf_engine_spec engine = given->engine;
    engine.falls_back = true;
    session_write_request(w->session, &w->request);
    device_monitor_follow();
    if (!check_named_things(given, error) || !open_engine(engine, &spec->engine, error) ||
        !open_first_input(given, &w->request.input.spec, &spec->opened, error))
        return false;
    const input_format *format = spec->opened ? input_format_of(spec->opened) : NULL;
    if (!session_calibrate(w->session, format, error) || !open_display(w, error))
        return false;

    session_connect(w->session, spec);
    w->analysis = analysis_thread_start(spec, &w->request);
    if (!w->analysis)
        return NO_MEMORY(error);
    return true;
}

window_loop *window_loop_open(const command_line *line, error_text *error)
{
    window_loop *w = calloc(1, sizeof *w);
    if (!w) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    const settings *given = &line->settings;
    analysis_spec spec = {.duration_s = given->duration_s,
                          .history_s = given->history_s,
                          .output_device = given->output_device ? given->output_device : ""};
    w->given = given;
    w->session = session_create(line, error);
    if (w->session && start(w, &spec, error))
        return w;
    input_close(spec.opened);
    wf_engine_close(spec.engine);
    window_loop_close(w);
    return NULL;
}
