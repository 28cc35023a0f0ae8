/* The input list: the devices, then everything else. */
#include <string.h>

#include "session.h"
#include "text.h"

/* The entries that follow the devices are in this order. */
typedef enum {
    ENTRY_DEVICE,
    ENTRY_LAST_OTHER,
    ENTRY_DEMO,
    ENTRY_ADOPT_CALIBRATION,
    ENTRY_STOP,
    ENTRY_CLEAR,
    ENTRY_CHANNEL, /* These take the place of all others while a calibration needs a channel. */
    ENTRY_KINDS
} entry_kind;

typedef struct {
    entry_kind kind;
    const sound_device *device;
    uint32_t channel;
} entry;

_Static_assert(MAX_SOUND_DEVICES + ENTRY_KINDS <= MAX_CHOICES, "the menu holds every entry");

static bool is_offered(const session *s, const sound_device *device)
{
    return device_serves(device, SOUND_INPUT) &&
           !(s->devices.server.answers && device_is_stock_alias(device));
}

static uint32_t list_entries(session *s, entry entries[MAX_CHOICES])
{
    uint32_t count = 0;
    for (; s->is_asking_for_channel && count < s->intake.format.channels; count++)
        entries[count] = (entry){.kind = ENTRY_CHANNEL, .channel = count + 1};
    if (count > 0)
        return count;
    for (const sound_device *device = s->devices.at; device < s->devices.at + s->devices.count; device++)
        if (is_offered(s, device))
            entries[count++] = (entry){.kind = ENTRY_DEVICE, .device = device};
    for (entry_kind kind = ENTRY_LAST_OTHER; kind <= ENTRY_CLEAR; kind++) {
        if (kind == ENTRY_LAST_OTHER && s->last_other.kind == INPUT_NONE)
            continue;
        if (kind == ENTRY_ADOPT_CALIBRATION && !adoptable_calibration(s))
            continue;
        entries[count++] = (entry){.kind = kind};
    }
    return count;
}

/* The spec has no kind for an entry that is not an input. */
static input_spec entry_input(const session *s, entry e)
{
    switch (e.kind) {
    case ENTRY_DEVICE:
        return (input_spec){.kind = INPUT_DEVICE, .device = e.device->identity};
    case ENTRY_LAST_OTHER:
        return s->last_other;
    case ENTRY_DEMO:
        return (input_spec){.kind = INPUT_SIGNAL, .signal.kind = SIGNAL_DEMO};
    default:
        return (input_spec){.kind = INPUT_NONE};
    }
}

static label short_name(const char *name)
{
    label text;
    text_copy(text.text, sizeof text.text, name);
    return text;
}

static label entry_text(session *s, entry e)
{
    switch (e.kind) {
    case ENTRY_DEVICE:
        return short_name(e.device->identity.name);
    case ENTRY_LAST_OTHER:
        if (s->last_other.kind == INPUT_FILE)
            return short_name(base_name(s->last_other.path));
        return label_of("Signal: %s", signal_names[s->last_other.signal.kind]);
    case ENTRY_DEMO:
        return label_of("Demo signal");
    case ENTRY_ADOPT_CALIBRATION:
        return label_of("Use the stored calibration of \"%.60s\"", adoptable_calibration(s)->input.name);
    case ENTRY_CHANNEL:
        return label_of("The calibration is for channel %u", e.channel);
    case ENTRY_STOP:
        return label_of("Stop listening");
    default:
        return label_of(s->clearing ? "Really clear the history" : "Clear the history");
    }
}

static label entry_detail(entry e)
{
    if (e.kind != ENTRY_DEVICE)
        return (label){""};
    if (e.device->kind == DEVICE_DIRECT)
        return label_of("%s", device_is_on_jack(e.device) ? "JACK" : e.device->identity.host_api);
    return label_of("%s, %u ch", hz_label(e.device->rate).text, e.device->channels[SOUND_INPUT]);
}

static bool is_current(const session *s, entry e)
{
    const input_spec *now = &s->intake.input;
    switch (e.kind) {
    case ENTRY_DEVICE:
        return now->kind == INPUT_DEVICE &&
               e.device == device_list_find(&s->devices, SOUND_INPUT,
                                            s->intake.format.rate ? &s->intake.format.device : &now->device);
    case ENTRY_LAST_OTHER:
        return now->kind == s->last_other.kind && now->signal.kind == s->last_other.signal.kind &&
               strcmp(now->path, s->last_other.path) == 0;
    case ENTRY_DEMO:
        return now->kind == INPUT_SIGNAL && now->signal.kind == SIGNAL_DEMO;
    case ENTRY_STOP:
        return now->kind == INPUT_NONE;
    default:
        return false;
    }
}

/* A rule divides the microphones, the monitors, the direct devices, the other inputs and the commands. */
static uint32_t group_of(entry e)
{
    if (e.kind == ENTRY_DEVICE)
        return e.device->kind;
    return DEVICE_KINDS + (e.kind > ENTRY_DEMO);
}

static label input_title(const intake_news *in)
{
    if (in->format.rate)
        return short_name(in->format.name);
    if (*in->input.device.name)
        return short_name(in->input.device.name);
    return label_of(in->state == INPUT_OPENING ? "Opening…" : "No input");
}

static tone input_tone(const intake_news *in)
{
    if (in->state == INPUT_FAILED || in->lost)
        return TONE_ALARM;
    if (in->state != INPUT_RUNNING && !in->over)
        return TONE_PLAIN;
    return in->input.kind == INPUT_SIGNAL ? TONE_CAUTION : TONE_GOOD;
}

void build_input_menu(session *s, menu *m)
{
    entry entries[MAX_CHOICES];
    *m = (menu){.tip = "Input: a microphone, or drop a file here",
                .key = 'd',
                .rank = 1,
                .value = input_title(&s->intake),
                .count = list_entries(s, entries),
                .current = -1};
    for (uint32_t i = 0; i < m->count; i++) {
        m->choices[i] = (choice){.text = entry_text(s, entries[i]),
                                 .ruled = i > 0 && group_of(entries[i]) != group_of(entries[i - 1]),
                                 .detail = entry_detail(entries[i])};
        if (is_current(s, entries[i]))
            m->current = (int32_t)i;
    }
    s->scene.input_tone = input_tone(&s->intake);
}

/* Returns the place of an entry in the list, or -1 if it has gone. */
static int32_t find_entry(session *s, entry_kind kind, const device_identity *device)
{
    entry entries[MAX_CHOICES];
    const uint32_t count = list_entries(s, entries);
    for (uint32_t i = 0; i < count; i++)
        if (entries[i].kind == kind &&
            (kind != ENTRY_DEVICE || device_has_same_id(&entries[i].device->identity, device)))
            return (int32_t)i;
    return -1;
}

void follow_devices(session *s)
{
    const bool is_listing = s->screen.open == MENU_INPUT;
    if (is_listing && !s->was_listing_inputs)
        device_monitor_request_probe();
    s->was_listing_inputs = is_listing;
    if (!is_listing || s->is_asking_for_channel) {
        s->stale |= device_monitor_update(&s->devices);
        return;
    }

    entry entries[MAX_CHOICES];
    const int32_t last = (int32_t)list_entries(s, entries) - 1;
    const entry lit = entries[CLAMP(s->screen.popup.lit, 0, last)];
    const device_identity lit_device = entry_input(s, lit).device;
    if (!device_monitor_update(&s->devices))
        return;
    s->stale = true;
    const int32_t place = find_entry(s, lit.kind, &lit_device);
    /* Enter must not take whichever device has moved into the place of one that has gone. */
    s->screen.popup.lit = place >= 0 ? place : find_entry(s, ENTRY_DEMO, NULL);
}

void take_up_input(session *s, const input_spec *spec)
{
    s->flash_until_s = 0;
    switch_to(s, *spec);
    s->chosen_serial = s->wishes.input_serial;
}

static void remember_count(session *s, const char *name, uint32_t count)
{
    remember(s, name, count > 0 ? label_of("%u", count).text : "");
}

void remember_input(session *s, const input_spec *spec, const input_format *format)
{
    const bool is_demo = spec->kind == INPUT_SIGNAL && spec->signal.kind == SIGNAL_DEMO;
    if (spec->kind != INPUT_DEVICE && !is_demo)
        return;
    const bool rate_was_raised = spec->wants_ultrasound && format->rate == format->best_rate;
    s->preferences.device = format->device;
    remember(s, "signal", is_demo ? signal_names[SIGNAL_DEMO] : "");
    remember_count(s, "rate", rate_was_raised ? format->rate : spec->rate);
    remember_count(s, "channels", spec->channels);
}

void ask_for_channel(session *s)
{
    s->is_asking_for_channel = s->stale = true;
    s->flash_until_s = 0;
    s->screen.open = NO_CONTROL;
    screen_press(&s->screen, &s->scene, MENU_INPUT);
    s->screen.popup.lit = 0;
}

void choose_input(session *s, uint32_t choice_index)
{
    entry entries[MAX_CHOICES];
    if (choice_index >= list_entries(s, entries))
        return;
    const entry chosen = entries[choice_index];
    if (chosen.kind == ENTRY_ADOPT_CALIBRATION) {
        offer_calibration(s, NULL);
    } else if (chosen.kind == ENTRY_CHANNEL) {
        calibrate_channel(s, chosen.channel);
    } else if (chosen.kind == ENTRY_CLEAR && s->clearing) {
        s->wishes.clear_serial++;
    } else if (chosen.kind == ENTRY_CLEAR) {
        s->clearing = true;
        screen_press(&s->screen, &s->scene, MENU_INPUT);
        s->screen.popup.lit = (int32_t)choice_index;
    } else {
        const input_spec spec = entry_input(s, chosen);
        *s->demo_reason.text = '\0';
        if (!is_current(s, chosen) || s->intake.state == INPUT_FAILED || s->intake.lost)
            take_up_input(s, &spec);
    }
}
