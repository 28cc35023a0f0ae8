/* The input list, and a menu for each setting that has one. */
#include <stdio.h>
#include <string.h>

#include "session.h"

typedef struct {
    enum { ENTRY_INPUT, ENTRY_REFRESH } kind;
    input_spec input;
    label text;
} entry;

static bool is_listed_twice(const sound_list *list, const sound_device *device)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (&list->at[i] != device && list->at[i].inputs && strcmp(list->at[i].name, device->name) == 0)
            return true;
    return false;
}

/* Entry `n` of the input list, or false past its end: the devices, then everything else. */
static bool input_entry(const session *s, uint32_t n, entry *e)
{
    *e = (entry){0};
    for (uint32_t i = 0; i < s->devices.count; i++) {
        const sound_device *device = &s->devices.at[i];
        if (device->inputs && n-- == 0) {
            e->input.kind = INPUT_DEVICE;
            snprintf(e->input.device, NAME_SIZE, "%s", device->name);
            snprintf(e->input.host_api, NAME_SIZE, "%s", device->host_api);
            e->text = label_of(is_listed_twice(&s->devices, device) ? "%s (%s)" : "%s", device->name,
                               device->host_api);
            return true;
        }
    }
    const input_spec *launch = &s->launch_input;
    const bool can_return = launch->kind == INPUT_FILE
                                ? strcmp(launch->path, "-") != 0
                                : launch->kind == INPUT_SIGNAL && launch->signal.kind != SIGNAL_DEMO;
    if (can_return && n-- == 0)
        *e = (entry){.input = *launch,
                     .text = launch->path
                                 ? label_of("%s", base_name(launch->path))
                                 : label_of("Signal: %s", text_of(&s->settings, setting_named("signal")))};
    else if (n == 0)
        *e = (entry){.input = {.kind = INPUT_SIGNAL, .signal.kind = SIGNAL_DEMO}, .text = {"Demo signal"}};
    else if (n == 1)
        *e = (entry){.kind = ENTRY_REFRESH, .text = {"Refresh this list"}};
    else if (n == 2)
        e->text = (label){"Stop listening and clear the history"};
    return *e->text.text;
}

static bool is_current(const session *s, const entry *e)
{
    const input_spec *now = &s->wishes.input;
    const input_format *format = &s->intake.format;
    if (e->kind != ENTRY_INPUT || e->input.kind != now->kind)
        return false;
    if (now->kind == INPUT_DEVICE)
        return strcmp(e->input.device, format->rate ? format->name : now->device) == 0 &&
               strcmp(e->input.host_api, format->rate ? format->host_api : now->host_api) == 0;
    return now->kind != INPUT_SIGNAL || e->input.signal.kind == now->signal.kind;
}

static void build_input_menu(session *s, menu *m)
{
    const intake_news *in = &s->intake;
    *m = (menu){.tip = "Choose the input", .key = 'd', .current = -1};
    for (entry e; input_entry(s, m->count, &e); m->count++) {
        m->choices[m->count] = e.text;
        m->rule += e.input.kind == INPUT_DEVICE;
        if (is_current(s, &e))
            m->current = (int32_t)m->count;
    }
    const input_spec *wished = &s->wishes.input;
    m->value = label_of("%s", in->format.rate              ? in->format.name
                              : *wished->device            ? wished->device
                              : in->state == INPUT_OPENING ? "Opening…"
                                                           : "No input");
    s->scene.input_tone = in->state == INPUT_FAILED      ? TONE_ALARM
                          : in->state != INPUT_RUNNING   ? TONE_PLAIN
                          : wished->kind == INPUT_SIGNAL ? TONE_CAUTION
                                                         : TONE_GOOD;
}

/* Choice `n` of a setting as it would be typed, or nothing past the last. Rates and channels are the input's.
 */
static label choice_text(const session *s, const setting *row, uint32_t n)
{
    const input_format *format = &s->intake.format;
    if (row == setting_named("rate"))
        return n < MAX_RATES && format->rates[n] ? label_of("%u", format->rates[n]) : (label){""};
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

void build_menus(session *s)
{
    scene *sc = &s->scene;
    const screen *shown = &s->screen;
    const setting *open = shown->open > 0 && shown->open < MAX_MENUS ? s->menu_rows[shown->open] : NULL;
    build_input_menu(s, &sc->menus[0]);
    sc->menu_count = 1;
    for (const setting *row = setting_table; row->name; row++) {
        if (!row->menu.name || !*choice_text(s, row, 0).text)
            continue;
        const label now = row == setting_named("rate") ? label_of("%u", s->intake.format.rate)
                                                       : label_of("%s", text_of(&s->settings, row));
        menu *m = &sc->menus[sc->menu_count];
        *m =
            (menu){row->menu.name, row->menu.tip, row->menu.key, setting_label(row, now.text), .current = -1};
        for (label text; *(text = choice_text(s, row, m->count)).text; m->count++) {
            m->choices[m->count] = setting_label(row, text.text);
            if (strcasecmp(text.text, now.text) == 0)
                m->current = (int32_t)m->count;
        }
        s->menu_rows[sc->menu_count++] = row;
    }
    /* Menus come and go with the input, and an open one must not turn into another. */
    if (open && (shown->open >= (int32_t)sc->menu_count || s->menu_rows[shown->open] != open))
        s->screen.open = NO_CONTROL;
}

static void choose_input(session *s, uint32_t choice, double now)
{
    entry e;
    input_entry(s, choice, &e);
    if (e.kind == ENTRY_INPUT) {
        if (!is_current(s, &e) || s->intake.state == INPUT_FAILED)
            switch_to(s, e.input);
    } else if (s->scene.recording && s->wishes.input.kind == INPUT_DEVICE) {
        flash(s, now, "Refreshing interrupts the input for a moment. Stop recording first.");
    } else {
        sound_rescan();
        screen_open_menu(&s->screen, &s->scene, 0);
    }
}

void choose(session *s, uint32_t menu_index, uint32_t choice, double now)
{
    if (menu_index == 0) {
        choose_input(s, choice, now);
        return;
    }
    const setting *row = s->menu_rows[menu_index];
    setting_set(&s->settings, row, choice_text(s, row, choice).text, &(problem){0});
    if (row == setting_named("rate") && s->settings.rate != s->intake.format.rate) {
        input_spec same = s->wishes.input;
        snprintf(same.device, NAME_SIZE, "%s", s->intake.format.name);
        snprintf(same.host_api, NAME_SIZE, "%s", s->intake.format.host_api);
        same.rate = s->settings.rate;
        switch_to(s, same);
    }
}
