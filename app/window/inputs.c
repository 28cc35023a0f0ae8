/* The input list: the devices, then everything else. */
#include <stdio.h>
#include <string.h>

#include "session.h"

typedef struct {
    enum { ENTRY_INPUT, ENTRY_REFRESH, ENTRY_CLEAR } kind;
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

/* False past the end. */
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
    const input_spec *other = &s->last_other;
    if (other->kind != INPUT_NONE && n-- == 0)
        *e = (entry){.input = *other,
                     .text = other->kind == INPUT_FILE
                                 ? label_of("%s", base_name(other->path))
                                 : label_of("Signal: %s", signal_names[other->signal.kind])};
    else if (n == 0)
        *e = (entry){.input = {.kind = INPUT_SIGNAL, .signal.kind = SIGNAL_DEMO}, .text = {"Demo signal"}};
    else if (n == 1)
        *e = (entry){.kind = ENTRY_REFRESH, .text = {"Refresh this list"}};
    else if (n == 2)
        e->text = (label){"Stop listening"};
    else if (n == 3)
        *e = (entry){.kind = ENTRY_CLEAR,
                     .text = label_of(s->clearing ? "Really clear the history" : "Clear the history")};
    return *e->text.text;
}

static bool is_current(const session *s, const entry *e)
{
    const input_spec *now = &s->intake.input;
    const input_format *format = &s->intake.format;
    if (e->kind != ENTRY_INPUT || e->input.kind != now->kind)
        return false;
    if (now->kind == INPUT_DEVICE)
        return strcmp(e->input.device, format->rate ? format->name : now->device) == 0 &&
               strcmp(e->input.host_api, format->rate ? format->host_api : now->host_api) == 0;
    return now->kind == INPUT_SIGNAL ? e->input.signal.kind == now->signal.kind
                                     : strcmp(e->input.path, now->path) == 0;
}

void build_input_menu(session *s, menu *m)
{
    const intake_news *in = &s->intake;
    *m = (menu){.tip = "Input: a microphone, or drop a file here", .key = 'd', .rank = 1, .current = -1};
    bool after_device = false;
    for (entry e; input_entry(s, m->count, &e); m->count++) {
        m->choices[m->count] = (choice){e.text, .ruled = e.kind == ENTRY_REFRESH ||
                                                         (after_device && e.input.kind != INPUT_DEVICE)};
        after_device = e.input.kind == INPUT_DEVICE;
        if (is_current(s, &e))
            m->current = (int32_t)m->count;
    }
    m->value = label_of("%s", in->format.rate              ? in->format.name
                              : *in->input.device          ? in->input.device
                              : in->state == INPUT_OPENING ? "Opening…"
                                                           : "No input");
    s->scene.input_tone = in->state == INPUT_FAILED || in->lost     ? TONE_ALARM
                          : in->state != INPUT_RUNNING && !in->over ? TONE_PLAIN
                          : in->input.kind == INPUT_SIGNAL          ? TONE_CAUTION
                                                                    : TONE_GOOD;
}

static void take_up(session *s, const input_spec *spec)
{
    s->flash_until_s = 0;
    switch_to(s, *spec);
    s->chosen_serial = s->wishes.input_serial;
}

void remember_input(session *s, const input_spec *spec)
{
    const bool device = spec->kind == INPUT_DEVICE,
               demo = spec->kind == INPUT_SIGNAL && spec->signal.kind == SIGNAL_DEMO;
    if (device || demo) {
        remember(s, "device", device ? spec->device : "");
        remember(s, "host-api", device ? spec->host_api : "");
        remember(s, "signal", demo ? signal_names[SIGNAL_DEMO] : "");
        remember(s, "rate", spec->rate ? label_of("%u", spec->rate).text : "");
    }
}

void choose_input(session *s, uint32_t choice_index)
{
    entry e;
    input_entry(s, choice_index, &e);
    if (e.kind == ENTRY_INPUT) {
        *s->demo_reason.text = '\0';
        if (!is_current(s, &e) || s->intake.state == INPUT_FAILED)
            take_up(s, &e.input);
    } else if (e.kind == ENTRY_CLEAR && s->clearing) {
        s->wishes.clear_serial++;
    } else if (e.kind == ENTRY_CLEAR) {
        s->clearing = true;
        screen_press(&s->screen, &s->scene, MENU_INPUT);
        s->screen.popup.lit = (int32_t)choice_index;
    } else {
        sound_rescan();
        screen_press(&s->screen, &s->scene, MENU_INPUT);
    }
}

void choose_rate(session *s, uint32_t rate)
{
    const input_format *format = &s->intake.format;
    input_spec same = s->intake.input;
    if (same.kind == INPUT_DEVICE) {
        snprintf(same.device, NAME_SIZE, "%s", format->name);
        snprintf(same.host_api, NAME_SIZE, "%s", format->host_api);
    }
    same.rate = rate;
    if (s->intake.lost)
        flash(s, TONE_GOOD, "The rate can be changed when the input is back.");
    else if (same.rate != format->rate)
        take_up(s, &same);
}
