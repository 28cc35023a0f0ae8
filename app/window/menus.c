/* A menu for each setting that has one, and one for whatever has no button. */
#include <string.h>

#include "options/presets.h"
#include "session.h"

/* Choice `n` of a setting as it would be typed, or nothing past the last. Rates and channels are the input's.
 */
static label choice_text(const session *s, const setting *row, uint32_t n)
{
    const input_format *format = &s->intake.line.format;
    const uint32_t *rates = s->intake.format.rates;
    if (row == setting_named("rate"))
        return n < MAX_RATES && rates[n] ? label_of("%u", rates[n]) : (label){""};
    if (row == setting_named("time-axis") && !s->scene.streaming)
        return (label){""};
    if (row == setting_named("channel") && format->channels > 1) {
        static const char *const mixes[] = {"max", "all", "mid", "side"};
        return n < 2                      ? label_of("%s", mixes[n])
               : n < 2 + format->channels ? label_of("%u", n - 1)
               : n < 4 + format->channels ? label_of("%s", mixes[n - format->channels])
                                          : (label){""};
    }
    if (!row->menu.choices)
        return label_of("%s", n < row->name_count ? row->names[n] : "");
    const char *word = row->menu.choices;
    for (; n > 0 && *word; n--) {
        word += strcspn(word, " ");
        word += *word == ' ';
    }
    return label_of("%.*s", (int)strcspn(word, " "), word);
}

typedef struct {
    choice choice;
    enum { MORE_COMMAND, MORE_EARLIER, MORE_SETTING } kind;
    uint32_t which; /* the action, the earlier tape or the menu */
} more_entry;

static uint32_t list_more(const session *s, more_entry entries[MAX_CHOICES])
{
    static const action actions[] = {ACT_SAVE_PICTURE, ACT_SAVE_AUDIO, ACT_ZOOM_TO_SELECTION, ACT_SHOW_ALL,
                                     ACT_RESET,        ACT_FIT_RANGE,  ACT_FULL_SCREEN};
    const scene *sc = &s->scene;
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT(actions); i++) {
        const ui_command *command = command_for_action(actions[i]);
        const bool audio = actions[i] == ACT_SAVE_AUDIO;
        const char *title = !audio               ? command->title
                            : sc->selection.made ? "Save the selection"
                            : sc->streaming      ? "Save the history"
                                                 : "Save as WAV";
        entries[count++] =
            (more_entry){{label_of("%s", title), command->key, actions[i] == ACT_ZOOM_TO_SELECTION},
                         MORE_COMMAND,
                         actions[i]};
        for (uint32_t e = 0; audio && e < s->intake.earlier_count; e++) {
            const spine *earlier = &s->intake.earlier[e];
            entries[count++] = (more_entry){{.text = label_of("Save the earlier %s (%s)", earlier->name.text,
                                                              duration_label(earlier->seconds).text)},
                                            MORE_EARLIER,
                                            earlier->serial};
        }
    }
    for (uint32_t i = FIRST_SETTING_MENU; i < sc->menu_count; i++) {
        const menu *m = &sc->menus[i];
        const bool first = entries[count - 1].kind != MORE_SETTING;
        if (m->tucked)
            entries[count++] =
                (more_entry){{label_of("%s: %s", m->name, m->value.text), m->key, first}, MORE_SETTING, i};
    }
    return count;
}

static void build_more_menu(const session *s, menu *m)
{
    more_entry entries[MAX_CHOICES];
    *m = (menu){.tip = "Saving and more", .key = KEY_MENU, .current = -1, .count = list_more(s, entries)};
    for (uint32_t i = 0; i < m->count; i++)
        m->choices[i] = entries[i].choice;
}

static void build_setting_menu(const session *s, const setting *row, menu *m)
{
    const char *preset = matching_preset(&s->settings);
    const label now = row == setting_named("rate")     ? label_of("%u", s->intake.format.rate)
                      : row == setting_named("preset") ? label_of("%s", preset ? preset : "custom")
                                                       : label_of("%s", text_of(&s->settings, row));
    *m = (menu){row->menu.name, row->menu.tip, row->menu.key, row->menu.tucked, setting_label(row, now.text),
                .current = -1};
    for (label text; *(text = choice_text(s, row, m->count)).text; m->count++) {
        m->choices[m->count].text = setting_label(row, text.text);
        if (strcasecmp(text.text, now.text) == 0)
            m->current = (int32_t)m->count;
    }
}

void build_menus(session *s)
{
    scene *sc = &s->scene;
    const screen *shown = &s->screen;
    const setting *open =
        shown->open >= FIRST_SETTING_MENU && shown->open < MAX_MENUS ? s->menu_rows[shown->open] : NULL;
    sc->menu_count = FIRST_SETTING_MENU;
    for (const setting *row = setting_table; row->name; row++) {
        if (row->menu.name && *choice_text(s, row, 0).text) {
            build_setting_menu(s, row, &sc->menus[sc->menu_count]);
            s->menu_rows[sc->menu_count++] = row;
        }
    }
    build_input_menu(s, &sc->menus[MENU_INPUT]);
    build_more_menu(s, &sc->menus[MENU_MORE]);
    /* Menus come and go with the input, and an open one must not turn into another. */
    if (open && (shown->open >= (int32_t)sc->menu_count || s->menu_rows[shown->open] != open))
        s->screen.open = NO_CONTROL;
}

static void choose_more(session *s, uint32_t choice_index)
{
    more_entry entries[MAX_CHOICES];
    if (choice_index >= list_more(s, entries))
        return;
    const more_entry *e = &entries[choice_index];
    if (e->kind == MORE_EARLIER)
        save_audio(s, (excerpt){.tape = e->which, .to = INT64_MAX});
    else
        session_request(s,
                        e->kind == MORE_SETTING ? screen_press(&s->screen, &s->scene, (int32_t)e->which)
                                                : (ui_request){.action = e->which},
                        s->now);
}

static void change(session *s, const setting *row, const char *text)
{
    setting_set(&s->settings, row, text, &(problem){0});
    remember(s, row->name, text);
    s->stale = true;
}

static void choose_preset(session *s, uint32_t preset)
{
    for (uint32_t n = 0; n < PRESET_SETTINGS; n++)
        change(s, preset_row(n), preset_value(preset, n));
    s->camera.freq = s->settings.freq;
}

void fit_range(session *s)
{
    int32_t low_db, high_db;
    if (waterfall_fit(&s->scene.waterfall, &s->scene.shades, &low_db, &high_db))
        change(s, setting_named("range"), label_of("%d:%d", low_db, high_db).text);
    else
        flash(s, TONE_PLAIN, "There is only silence in view.");
}

void choose(session *s, uint32_t menu_index, uint32_t choice_index)
{
    if (menu_index < FIRST_SETTING_MENU) {
        (menu_index == MENU_INPUT ? choose_input : choose_more)(s, choice_index);
        return;
    }
    const setting *row = s->menu_rows[menu_index];
    const label text = choice_text(s, row, choice_index);
    if (row == setting_named("rate"))
        choose_rate(s, s->intake.format.rates[choice_index]);
    else if (row == setting_named("preset"))
        choose_preset(s, choice_index);
    else
        change(s, row, text.text);
}
