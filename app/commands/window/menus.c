/* A menu for each setting that has one, and one for whatever has no button. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "options/presets.h"
#include "session.h"

static label channel_count_choice(const session *s, uint32_t n)
{
    const uint32_t most = MAX(s->intake.format.most_channels, s->intake.format.channels);
    if (s->intake.input.kind != INPUT_DEVICE || most == 1 || n >= most)
        return (label){""};
    return label_of("%u", n + 1);
}

/* Choice `n` of a setting as it would be typed, or nothing past the last. Rates and channels are the input's.
 */
static label choice_text(const session *s, const setting *row, uint32_t n)
{
    const input_format *format = &s->intake.line.format;
    const uint32_t *rates = s->intake.format.rates;
    if (row == setting_named("rate"))
        return n < MAX_RATES && rates[n] ? label_of("%u", rates[n]) : (label){""};
    if (row == setting_named("channels"))
        return channel_count_choice(s, n);
    const bool of_bins = row == setting_named("fft") || row == setting_named("window") ||
                         row == setting_named("smooth") || row == setting_named("density");
    if ((!s->scene.streaming &&
         (row == setting_named("time-axis") || (row == setting_named("average") && !s->settings.hold))) ||
        (of_bins && s->scene.view == VIEW_SPECTRUM && s->settings.bands))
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
    const ui_command *command; /* or else one of the next two */
    uint32_t earlier_tape, menu;
} more_entry;

static bool has_no_other_way(const ui_command *c)
{
    static const action actions[] = {ACT_SAVE_PICTURE,      ACT_SAVE_AUDIO, ACT_SAVE_TRACE, ACT_FREEZE_TRACE,
                                     ACT_CLEAR_TRACES,      ACT_CALIBRATE,  ACT_FIT_RANGE,  ACT_RESET_METERS,
                                     ACT_ZOOM_TO_SELECTION, ACT_SHOW_ALL,   ACT_RESET,      ACT_FULL_SCREEN};
    for (size_t i = 0; i < COUNT(actions); i++)
        if (c->request.action == actions[i])
            return true;
    return false;
}

static uint32_t list_saves(const session *s, const ui_command *c, more_entry *entries)
{
    const char *title = s->scene.selection.made ? "Save the selection"
                        : s->scene.streaming    ? "Save the history"
                                                : "Save as WAV";
    entries[0] = (more_entry){{.text = label_of("%s", title), .key = c->key}, .command = c};
    for (uint32_t e = 0; e < s->intake.earlier_count; e++) {
        const spine *earlier = &s->intake.earlier[e];
        entries[1 + e] = (more_entry){{.text = label_of("Save the earlier %s (%s)", earlier->name.text,
                                                        duration_label(earlier->seconds).text)},
                                      .earlier_tape = earlier->serial};
    }
    return 1 + s->intake.earlier_count;
}

/* Sound and files, then the settings that have no button, then moving about. */
static uint32_t list_more(const session *s, more_entry entries[MAX_CHOICES])
{
    static const topic order[] = {TOPIC_SOUND, TOPIC_SETTINGS, TOPIC_MOVING};
    const scene *sc = &s->scene;
    uint32_t count = 0;
    for (size_t t = 0; t < COUNT(order); t++) {
        const uint32_t first = count;
        for (const ui_command *c = ui_commands; c->key || c->title; c++) {
            if (c->topic != order[t] || !works_in(c, sc->view) || !has_no_other_way(c))
                continue;
            if (c->request.action == ACT_SAVE_AUDIO)
                count += list_saves(s, c, entries + count);
            else
                entries[count++] =
                    (more_entry){{.text = label_of("%s", c->title), .key = c->key}, .command = c};
        }
        for (uint32_t i = FIRST_SETTING_MENU; order[t] == TOPIC_SETTINGS && i < sc->menu_count; i++)
            if (s->screen.layout.toolbar.controls[i].w == 0)
                entries[count++] =
                    (more_entry){{.text = label_of("%s: %s", sc->menus[i].name, sc->menus[i].value.text),
                                  .key = sc->menus[i].key},
                                 .menu = i};
        if (count > first)
            entries[first].choice.ruled = true;
    }
    return count;
}

void list_more_menu(session *s)
{
    more_entry entries[MAX_CHOICES];
    menu *m = &s->scene.menus[MENU_MORE];
    *m = (menu){
        .tip = "Saving and more", .key = KEY_MENU, .rank = 1, .current = -1, .count = list_more(s, entries)};
    for (uint32_t i = 0; i < m->count; i++)
        m->choices[i] = entries[i].choice;
}

static label current_text(const session *s, const setting *row)
{
    if (row == setting_named("rate"))
        return label_of("%u", s->intake.format.rate);
    if (row == setting_named("channels"))
        return label_of("%u", s->intake.format.channels);
    if (row != setting_named("preset"))
        return label_of("%s", text_of(&s->settings, row));
    const char *preset = matching_preset(&s->settings);
    return label_of("%s", preset ? preset : "custom");
}

static void build_setting_menu(const session *s, const setting *row, menu *m)
{
    const label now = current_text(s, row);
    *m = (menu){row->menu.name, row->menu.tip, row->menu.key, row->menu.rank, setting_label(row, now.text),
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
    screen *shown = &s->screen;
    /* Menus come and go with the input, so an open one is looked for again. */
    const setting *open =
        shown->open >= FIRST_SETTING_MENU && shown->open < MAX_MENUS ? s->menu_rows[shown->open] : NULL;
    if (open)
        shown->open = NO_CONTROL;
    sc->menu_count = FIRST_SETTING_MENU;
    for (const setting *row = setting_table; row->name; row++) {
        if (row->menu.views >> sc->view & 1 && *choice_text(s, row, 0).text) {
            if (sc->menu_count == MAX_MENUS)
                abort();
            if (row == open)
                shown->open = (int32_t)sc->menu_count;
            build_setting_menu(s, row, &sc->menus[sc->menu_count]);
            s->menu_rows[sc->menu_count++] = row;
        }
    }
    build_input_menu(s, &sc->menus[MENU_INPUT]);
}

static void choose_more(session *s, uint32_t choice_index)
{
    more_entry entries[MAX_CHOICES];
    if (choice_index >= list_more(s, entries))
        return;
    const more_entry *e = &entries[choice_index];
    if (e->earlier_tape)
        save_audio(s, (excerpt){.tape = e->earlier_tape, .to = INT64_MAX});
    else
        session_request(
            s, e->command ? e->command->request : screen_press(&s->screen, &s->scene, (int32_t)e->menu),
            s->now);
}

void change(session *s, const setting *row, const char *text)
{
    setting_set(&s->settings, row, text, &(error_text){0});
    if (row == setting_named("generator-level"))
        s->settings.generator.dbfs = (double)NAN;
    if (row == setting_named("generate") || row == setting_named("generator-level"))
        wish_generator(s);
    if (!row->menu.passing)
        remember(s, row->name, text);
    s->frozen = false;
    s->stale = true;
}

static void choose_preset(session *s, uint32_t preset)
{
    for (uint32_t n = 0; n < PRESET_SETTINGS; n++)
        change(s, preset_row(n), preset_value(preset, n));
    s->camera.freq = s->settings.freq;
    s->settings.preset = preset;
    if (preset == PRESET_ULTRASOUND)
        reach_for_ultrasound(s);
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
    else if (row == setting_named("channels"))
        choose_channels(s, choice_index + 1);
    else if (row == setting_named("preset"))
        choose_preset(s, choice_index);
    else
        change(s, row, text.text);
}
