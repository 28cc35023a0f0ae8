#include "toolbar.h"

#include <string.h>

#include "input_menu.h"
#include "shortcuts.h"

/* These are in points. */
enum {
    NARROWEST_INPUT = 150,
    WIDEST_INPUT = 280,
    WIDEST_LAYOUT = 190,
    NAMED_BUTTON = 86,
    PLAY_BUTTON = 72,
    ROOM_FOR_NAMES = 820,
    LEAST_FOR_METERS = 170
};

bool is_same_toolbar_state(const toolbar_state *a, const toolbar_state *b)
{
    return strcmp(a->input_name.text, b->input_name.text) == 0 &&
           strcmp(a->layout_name.text, b->layout_name.text) == 0 && a->input_severity == b->input_severity &&
           a->is_stream == b->is_stream && a->is_paused == b->is_paused &&
           a->is_recording == b->is_recording && a->is_generating == b->is_generating &&
           a->play_speed == b->play_speed;
}

void toolbar_describe_input(toolbar_state *state, const input_report *in)
{
    if (in->format.rate > 0)
        state->input_name = short_name(in->format.name);
    else if (*in->spec.device.name)
        state->input_name = short_name(in->spec.device.name);
    else
        state->input_name = label_of(in->state == INPUT_OPENING ? "Opening…" : "No input");

    if (in->state == INPUT_FAILED || in->is_lost)
        state->input_severity = SEVERITY_ALARM;
    else if (in->state != INPUT_RUNNING && !in->is_over)
        state->input_severity = SEVERITY_PLAIN;
    else
        state->input_severity = in->spec.kind == INPUT_SIGNAL ? SEVERITY_CAUTION : SEVERITY_GOOD;
}

static button shortcut_button(action wanted, button_icon icon)
{
    const shortcut *row = shortcut_for(wanted);
    return (button){
        .command = shortcut_command(row), .icon = icon, .tip = label_of("%s", row->title), .key = row->key};
}

/* Its width stays the same whatever it says, so that nothing moves. A width of zero shows only the icon. */
static button named_button(action wanted, button_icon icon, const char *text, int32_t width)
{
    button b = shortcut_button(wanted, icon);
    if (width > 0)
        b.text = label_of("%s", text);
    b.area.w = width;
    return b;
}

static void add_stream_buttons(button_list *buttons, const painter *p, box *row, const toolbar_state *state,
                               int32_t width)
{
    button record = named_button(ACTION_RECORD, ICON_DOT, "Record", width);
    record.dot_colour = theme.alarm;
    if (state->is_recording) {
        record = named_button(ACTION_RECORD, ICON_STOP, "Stop", width);
        record.highlight = theme.alarm;
    }
    buttons_add_right(buttons, p, row, record);

    button pause = named_button(ACTION_PAUSE, ICON_PAUSE, "Pause", width);
    if (state->is_paused) {
        pause = named_button(ACTION_PAUSE, ICON_PLAY, "Go live", width);
        pause.highlight = theme.accent;
    }
    buttons_add_right(buttons, p, row, pause);
}

static button setting_button(setting_id id, const view *focused, const input_report *in)
{
    const setting_menu *offered = &setting_row(id)->menu;
    return (button){.command = setting_menu_command(id, 0, focused, in),
                    .text = setting_menu_value(id, focused, in),
                    .tip = label_of("%s", offered->tip),
                    .key = offered->key,
                    .opens_menu = true};
}

static bool leaves_room_for_meters(const painter *p, box row, const button *b)
{
    return row.w - button_width(p, b) >= px(p, LEAST_FOR_METERS);
}

static void add_generator(button_list *buttons, const painter *p, box *row, const toolbar_state *state,
                          const view *focused, const input_report *in)
{
    button signal = setting_button(SETTING(generator), focused, in);
    button loudness = setting_button(SETTING(generator_db), focused, in);
    if (state->is_generating)
        signal.highlight = theme.caution;
    else
        signal.text = signal.tip;
    box rest = *row;
    rest.w -= button_width(p, &signal);
    if (state->is_generating && leaves_room_for_meters(p, rest, &loudness))
        buttons_add_right(buttons, p, row, loudness);
    if (leaves_room_for_meters(p, *row, &signal))
        buttons_add_right(buttons, p, row, signal);
}

box toolbar_add_buttons(button_list *buttons, const painter *p, box row, const toolbar_state *state,
                        const view *focused, const input_report *in)
{
    const bool has_names = row.w >= px(p, ROOM_FOR_NAMES);
    button source = shortcut_button(MENU_INPUTS, ICON_DOT);
    source.text = state->input_name;
    source.dot_colour = severity_colour(state->input_severity);
    source.opens_menu = source.is_strong = true;
    source.area.w = CLAMP(row.w / 5, px(p, NARROWEST_INPUT), px(p, WIDEST_INPUT));
    buttons_add_left(buttons, p, &row, source);

    if (has_names && setting_has_menu(SETTING(rate), focused, in))
        buttons_add_left(buttons, p, &row, setting_button(SETTING(rate), focused, in));

    button arrangement = shortcut_button(MENU_LAYOUTS, ICON_NONE);
    arrangement.name = label_of("Layout");
    arrangement.text = state->layout_name;
    arrangement.opens_menu = true;
    arrangement.area.w = MIN(button_width(p, &arrangement), px(p, WIDEST_LAYOUT));
    buttons_add_left(buttons, p, &row, arrangement);

    buttons_add_right(buttons, p, &row, shortcut_button(ACTION_LIST_KEYS, ICON_HELP));
    buttons_add_right(buttons, p, &row, shortcut_button(MENU_MORE, ICON_MORE));
    if (state->is_stream)
        add_stream_buttons(buttons, p, &row, state, has_names ? px(p, NAMED_BUTTON) : 0);
    add_generator(buttons, p, &row, state, focused, in);
    return row;
}

static button play_button(action wanted, const char *text, bool is_engaged, int32_t width)
{
    if (!is_engaged)
        return named_button(wanted, ICON_PLAY, text, width);
    button b = named_button(wanted, ICON_STOP, "Stop", width);
    b.highlight = theme.accent;
    return b;
}

void toolbar_add_play_buttons(button_list *buttons, const painter *p, box *row, const toolbar_state *state)
{
    const bool is_slow = state->play_speed > 0 && state->play_speed < 1;
    const int32_t width = px(p, PLAY_BUTTON);
    buttons_add_right(buttons, p, row, play_button(ACTION_PLAY_SLOWLY, "Slow", is_slow, width));
    buttons_add_right(buttons, p, row, play_button(ACTION_PLAY, "Play", state->play_speed == 1, width));
}
