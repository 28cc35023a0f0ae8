#include "session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "curve_file.h"
#include "input_menu.h"
#include "interrupt.h"
#include "keys.h"
#include "layout_menu.h"
#include "menus.h"
#include "navigation.h"
#include "pane_control.h"
#include "setting_control.h"
#include "status_text.h"

#define RESTLESS_S 1.0 /* The results of what the user has asked for may take this long to come. */

struct session {
    settings settings;
    autosave saved;
    notices notices;
    timeline timeline;
    task_list tasks;
    event_queue events;
    view_context context;

    calibration_control calibration;
    input_control input;
    input_levels levels;
    sound_control sound;
    output_control output;
    pane_control panes;
    setting_control setter;
    analysis_health health;

    screen screen;
    desktop_demands demands;
    bool was_visible;
    double asked_s; /* The user last did something at this time. */
};

static void connect_parts(session *s)
{
    timeline_init(&s->timeline);
    task_list_init(&s->tasks);
    event_queue_init(&s->events);
    input_levels_reset(&s->levels);
    s->notices.now = s->levels.heard_s = s->asked_s = seconds_now();
    s->context = (view_context){.medium = SHOWN_IN_WINDOW,
                                .timeline = &s->timeline,
                                .tasks = &s->tasks,
                                .notices = &s->notices,
                                .calibrations = &s->calibration.list,
                                .calibration_control = &s->calibration,
                                .saver = &s->output.saver,
                                .meters = s->levels.meters};
    s->calibration.notices = s->input.notices = s->sound.notices = s->output.saver.notices = &s->notices;
    s->calibration.saved = s->input.saved = s->panes.saved = &s->saved;
    s->input.calibration = &s->calibration;
    s->sound.timeline = &s->timeline;
    s->output.saver.folder = s->settings.output_dir;
    s->output.split_s = s->settings.split_s;
    s->panes.list = (pane_list){.context = &s->context, .base = &s->settings};
    s->setter = (setting_control){.panes = &s->panes, .input = &s->input, .sound = &s->sound};
    screen_init(&s->screen, &s->panes.list);
}

static void load_preferences(session *s, bool is_input_named)
{
    error_text ignored;
    if (!autosave_load(&s->saved, &ignored)) {
        notices_post(&s->notices, SEVERITY_CAUTION, "%s", ignored.text);
        print_diagnostic("warning: %s", ignored.text);
    }
    preferences_apply(&s->saved.current, &s->settings, is_input_named);
}

static void ask_for_first_input(session *s, const char *file, bool is_input_named)
{
    const settings *chosen = &s->settings;
    input_spec spec = input_spec_for(chosen, file);
    for (uint32_t place = 0; place < s->panes.list.count; place++)
        input_spec_widen(&spec, &pane_list_nth(&s->panes.list, place)->settings.values);
    spec.duration_s = 0; /* It runs on across inputs, so the analysis thread keeps count. */
    if (!is_input_named && chosen->device)
        spec.device = s->saved.current.device;
    if (spec.wants_ultrasound && spec.kind == INPUT_DEVICE && !setting_was_given(chosen, SETTING(rate)))
        spec.rate = 0;

    s->input.wants_ultrasound = pane_control_wants_ultrasound(&s->panes);
    input_control_switch(&s->input, spec);
    s->input.report.spec = s->input.request.spec;
    s->input.may_use_demo = spec.kind == INPUT_DEVICE && !is_input_named;
    s->timeline.is_stream = spec.kind != INPUT_FILE;
}

session *session_create(const command_line *line, error_text *error)
{
    session *s = calloc(1, sizeof *s);
    if (!s) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    s->settings = line->settings;
    connect_parts(s);
    const char *file = line->word_count > 0 ? line->words[0] : NULL;
    const bool is_input_named =
        file || s->settings.device || setting_was_given(&s->settings, SETTING(signal));
    load_preferences(s, is_input_named);
    if (!pane_control_begin(&s->panes, error)) {
        session_destroy(s);
        return NULL;
    }
    ask_for_first_input(s, file, is_input_named);
    sound_control_generate(&s->sound, generator_for(&s->settings));
    if (s->settings.record)
        output_control_record(&s->output, path_of("%s", s->settings.record));
    return s;
}

static void save_files(session *s, bool should_wait)
{
    error_text error;
    file_saver_collect(&s->output.saver, should_wait);
    if (!autosave_advance(&s->saved, should_wait, &error))
        notices_post(&s->notices, SEVERITY_CAUTION, "The settings will not be remembered: %s", error.text);
}

void session_destroy(session *s)
{
    if (!s)
        return;
    save_files(s, true);
    pane_list_free(&s->panes.list);
    task_list_destroy(&s->tasks);
    event_queue_destroy(&s->events);
    timeline_free(&s->timeline);
    calibration_list_free(&s->calibration.list);
    painter_close(&s->screen.painter);
    free(s);
}

bool session_calibrate(session *s, const input_format *first, error_text *error)
{
    const input_spec *spec = &s->input.request.spec;
    if (!first)
        return true;
    if (spec->kind == INPUT_DEVICE)
        calibration_control_recall(&s->calibration, first, spec->channels == 0);
    return check_calibrated_channels(&s->settings, first->channels, error) &&
           apply_calibration_options(&s->settings, input_source_key(first), &s->calibration.list, error);
}

const settings *session_settings(const session *s)
{
    return &s->settings;
}

screen *session_screen(session *s)
{
    return &s->screen;
}

desktop_demands *session_demands(session *s)
{
    return &s->demands;
}

void session_connect(session *s, analysis_spec *spec)
{
    spec->tasks = &s->tasks;
    spec->events = &s->events;
}

void session_write_request(const session *s, analysis_request *request)
{
    request->input = s->input.request;
    request->recording = s->output.record;
    request->save = s->output.save;
    request->play = s->sound.play;
    request->generator = s->sound.generator;
}

static void absorb_input(session *s, const analysis_report *report)
{
    const input_change change = input_control_absorb(&s->input, &report->input);
    if (change != INPUT_IS_SAME) {
        s->context.needs_repaint = true;
        s->levels.heard_s = s->notices.now;
    }
    if (change == INPUT_HAS_OPENED && s->timeline.is_paused) /* Whoever chose an input wants to see it. */
        timeline_go_live(&s->timeline);
    if (timeline_follow_store(&s->timeline, &report->input.store))
        input_levels_reset(&s->levels);
    event_queue_drain(&s->events, s->timeline.store.id, &s->timeline.log);
    if (timeline_trim(&s->timeline))
        notices_post(&s->notices, SEVERITY_CAUTION, "The selection has left the history.");
    if (report->has_overview) {
        s->timeline.overview = report->overview;
        s->screen.has_new_overview = true;
    }
    input_levels_absorb(&s->levels, &report->input, report->meters, s->notices.now);
}

void session_absorb(session *s, const analysis_report *report, double now)
{
    s->notices.now = now;
    task_list_collect(&s->tasks);
    analysis_health_absorb(&s->health, &report->engine, &s->context);
    output_control_absorb(&s->output, &report->recording, &report->save);
    absorb_input(s, report);
    sound_control_absorb_playback(&s->sound, &report->play, s->screen.tracker.is_pressed);
    if (!sound_control_absorb_generator(&s->sound, &report->generator))
        setting_control_set(&s->setter, SETTING(generator), "off");
    for (uint32_t place = 0; place < s->panes.list.count; place++)
        pane_receive(pane_list_nth(&s->panes.list, place));
}

static void fill_menu_of(const session *s, ui_command opener, menu *m)
{
    fill_menu(m, opener,
              &(menu_sources){.panes = &s->panes.list,
                              .input = &s->input,
                              .preferences = &s->saved.current,
                              .buttons = &s->screen.controls.buttons});
}

static void open_menu(session *s, ui_command opener)
{
    if (opener.action == MENU_INPUTS)
        device_monitor_request_probe();
    menu m;
    fill_menu_of(s, opener, &m);
    controls_open_menu(&s->screen.controls, opener, &m);
    s->context.needs_repaint = true;
}

void session_open_file(session *s, const char *file)
{
    s->asked_s = s->notices.now;
    s->context.needs_repaint = true;
    if (is_curve_file(file)) {
        pane_control_open_text_file(&s->panes, file);
        return;
    }
    const settings plain = default_settings();
    input_control_switch(&s->input, input_spec_for(&plain, file));
}

void session_ask_for_file_name(session *s)
{
    open_menu(s, command_of(MENU_FILE_NAME));
    controls_explain(&s->screen.controls,
                     "This desktop offers no file dialog. Installing xdg-desktop-portal adds one.");
}

void session_remember_size(session *s, extent size)
{
    if (size.width >= SCREEN_MIN_WIDTH && size.height >= SCREEN_MIN_HEIGHT)
        autosave_set(&s->saved, SETTING(size), label_of("%ux%u", size.width, size.height).text);
}

static void toggle_pause(session *s)
{
    timeline *t = &s->timeline;
    if (!t->is_stream)
        sound_control_toggle(&s->sound, 1);
    else if (t->is_paused)
        timeline_go_live(t);
    else
        timeline_pause(t);
}

/* Esc first silences, and otherwise clears whatever is marked or said. */
static void escape(session *s)
{
    if (s->sound.is_generating)
        setting_control_set(&s->setter, SETTING(generator), "off");
    if (s->timeline.is_playing) {
        sound_control_toggle(&s->sound, 1);
        return;
    }
    s->output.saver.is_failure_shown = false;
    notices_dismiss(&s->notices);
    timeline_deselect(&s->timeline);
    view_navigate(pane_list_focused_view(&s->panes.list), (navigation){.kind = NAVIGATE_ESCAPE});
}

static void reset_meters(session *s)
{
    input_levels_clear_clipping(&s->levels);
    if (!s->timeline.is_frozen)
        s->timeline.reset_frame = s->timeline.store.end;
}

static void save_audio(session *s, uint32_t earlier_store)
{
    audio_range range = {.store = earlier_store, .to = INT64_MAX};
    if (earlier_store == 0)
        range = timeline_selected_range(&s->timeline);
    output_control_save_audio(&s->output, range);
}

static box paint_snapshot(void *context, const canvas *target)
{
    return screen_draw_snapshot(context, target);
}

static void run_own_action(session *s, ui_command command, const char *typed)
{
    switch (command.action) {
    case ACTION_PAUSE:
        toggle_pause(s);
        break;
    case ACTION_PLAY:
        sound_control_toggle(&s->sound, 1);
        break;
    case ACTION_PLAY_SLOWLY:
        sound_control_toggle(&s->sound, SLOW_SPEED);
        break;
    case ACTION_ESCAPE:
        escape(s);
        break;
    case ACTION_RESET_METERS:
        reset_meters(s);
        break;
    case ACTION_RECORD:
        output_control_toggle_recording(&s->output, &s->input.report);
        break;
    case ACTION_SAVE_AUDIO:
        save_audio(s, (uint32_t)command.item);
        break;
    case ACTION_SAVE_PICTURE:
        output_control_save_picture(&s->output, screen_snapshot_size(&s->screen), paint_snapshot, &s->screen);
        break;
    case ACTION_ASK_FOR_FILE:
        s->demands.wants_file_dialog = true;
        break;
    case ACTION_OPEN_TYPED_FILE:
        session_open_file(s, path_from_typed(typed).text);
        break;
    case ACTION_LIST_KEYS:
        list_keys(&s->screen.keys, &s->panes.list, &s->input.report);
        break;
    case ACTION_FULL_SCREEN:
        s->demands.is_full_screen = !s->demands.is_full_screen;
        break;
    case ACTION_QUIT:
        s->demands.is_finished = true;
        break;
    default:
        break;
    }
}

/* It fails, with a sentence for the user, if the typed text is refused. */
static bool run(session *s, ui_command command, const char *typed, error_text *complaint)
{
    if (command.pane > 0)
        s->panes.list.focus = command.pane - 1;
    if (command.action <= LAST_MENU)
        open_menu(s, command);
    else if (command.action <= LAST_INPUT_ACTION)
        input_menu_run(&s->input, command);
    else if (command.action <= LAST_PANE_ACTION)
        return pane_control_run(&s->panes, command, typed, complaint);
    else if (command.action <= LAST_SETTING_ACTION)
        return setting_control_run(&s->setter, command, typed, complaint);
    else
        run_own_action(s, command, typed);
    return true;
}

/* Any command closes the menu and the key list. One that would open the same again does no more. */
static void take_command(session *s, ui_command command)
{
    screen *shown = &s->screen;
    const bool is_covered = controls_have_menu(&shown->controls) || shown->keys.count > 0;
    const bool is_sounding = s->timeline.is_playing || s->sound.is_generating;
    const bool only_closes = is_same_command(command, shown->controls.open) ||
                             (command.action == ACTION_LIST_KEYS && shown->keys.count > 0) ||
                             (command.action == ACTION_ESCAPE && is_covered && !is_sounding);
    controls_close_menu(&shown->controls);
    shown->keys.count = 0;
    screen_let_go(shown);
    error_text complaint;
    if (!only_closes && !run(s, command, shown->controls.popup.field.text, &complaint))
        controls_refuse_text(&shown->controls, complaint.text);
}

void session_handle(session *s, const ui_event *event)
{
    s->notices.now = s->asked_s = event->seconds;
    s->context.needs_repaint |= event->kind != EVENT_MOVE;
    const screen_result result = screen_handle(&s->screen, event);
    s->panes.has_changed |= result.has_changed_layout;
    s->demands.copied = result.controls.copied;
    ui_command command = result.controls.command;
    if (event->kind == EVENT_KEY && !result.controls.is_taken)
        command = command_for_key(event->key, &s->panes.list, &s->input.report);
    if (command.action != ACTION_NONE)
        take_command(s, command);
}

static void update_menu(session *s)
{
    controls *c = &s->screen.controls;
    if (s->calibration.needs_channel)
        open_menu(s, command_of(MENU_CALIBRATED_CHANNEL));
    s->calibration.needs_channel = false;
    if (!controls_have_menu(c))
        return;
    menu m;
    fill_menu_of(s, c->open, &m);
    if (m.count > 0 || m.typed.action != ACTION_NONE)
        popup_refill(&c->popup, &m);
    else
        controls_close_menu(c);
}

static void update_toolbar(session *s)
{
    const timeline *t = &s->timeline;
    toolbar_state state = {.layout_name = s->screen.toolbar.layout_name,
                           .is_stream = t->is_stream,
                           .is_paused = t->is_paused,
                           .is_recording = s->output.is_recording,
                           .is_generating = s->sound.is_generating,
                           .play_speed = t->is_playing ? s->sound.play.speed : 0};
    if (s->context.needs_repaint)
        state.layout_name = present_layout_name(&s->panes.list, &s->saved.current);
    toolbar_describe_input(&state, &s->input.report);
    screen_set_toolbar(&s->screen, &state);
}

static void update_status(session *s)
{
    const status_sources sources = {.focused = pane_list_focused_view(&s->panes.list),
                                    .input = &s->input,
                                    .levels = &s->levels,
                                    .output = &s->output,
                                    .health = &s->health};
    status_field fields[STATUS_FIELDS];
    write_status_line(fields, &sources);
    screen_set_status(&s->screen, fields);
    const notice pressing = most_pressing_notice(&sources);
    screen_set_notice(&s->screen, &pressing);
}

/* When --duration is over, the last picture shows all of the audio. */
static bool has_shown_the_end(const session *s)
{
    const input_report *in = &s->input.report;
    const analysis_health *health = &s->health;
    const bool is_drawn = health->tasks.is_settled || health->is_thinning || has_error(&health->error);
    return in->is_over && (is_drawn || interrupted());
}

void session_update(session *s, double now, bool is_visible)
{
    const input_report *in = &s->input.report;
    desktop_demands *demands = &s->demands;
    is_visible |= in->is_over;
    s->notices.now = now;
    s->context.needs_repaint |= is_visible != s->was_visible;
    s->was_visible = is_visible;

    device_monitor_update(&s->input.devices);
    pane_control_update(&s->panes);
    setting_control_update(&s->setter);
    sound_control_update(&s->sound, pane_list_focused_view(&s->panes.list)->settings->mix);
    save_files(s, false);
    update_toolbar(s);
    update_menu(s);
    demands->pointer = screen_update(&s->screen, in, is_visible);
    analysis_health_update(&s->health, &s->panes.list);
    update_status(s);

    controls *c = &s->screen.controls;
    demands->text_area = controls_have_menu(c) ? popup_field_box(&c->popup, &s->screen.painter) : (box){0};
    demands->is_moving =
        in->state <= INPUT_RUNNING || s->timeline.is_playing || now - s->asked_s < RESTLESS_S;
    demands->is_finished |= has_shown_the_end(s);
}

bool session_is_settled(const session *s)
{
    const input_report *in = &s->input.report;
    const bool is_saving = output_control_is_saving_audio(&s->output) || s->output.saver.job.is_started;
    return in->serial == s->input.request.serial && in->state > INPUT_RUNNING && s->health.tasks.is_settled &&
           !is_saving;
}

bool session_conclude(session *s, const analysis_report *last)
{
    output_control_absorb(&s->output, &last->recording, &last->save);
    pane_control_update(&s->panes);
    save_files(s, true);
    const error_text *const failures[] = {&s->output.saver.failure, &s->health.error};
    bool ok = true;
    for (size_t i = 0; i < COUNT(failures); i++) {
        if (has_error(failures[i])) {
            print_diagnostic("%s", failures[i]->text);
            ok = false;
        }
    }
    if (has_error(&last->engine.failure))
        print_diagnostic("warning: " GPU_FAILED, last->engine.failure.text);
    return ok;
}
