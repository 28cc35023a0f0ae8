#include "input_menu.h"

#include <string.h>

#include "shortcuts.h"
#include "text.h"

enum { MOST_NAMED_MICROPHONES = 3, OTHER_CHOICES = 6 };

_Static_assert(MAX_SOUND_DEVICES + OTHER_CHOICES <= MAX_CHOICES, "the menu holds every choice");

label short_name(const char *name)
{
    label text;
    text_copy(text.text, sizeof text.text, name);
    return text;
}

static bool is_offered(const device_list *devices, const sound_device *device)
{
    return device_serves(device, SOUND_INPUT) && !(devices->server.answers && device_is_stock_alias(device));
}

/* A choice stands for a device and not for a place in the list, which changes as devices come and go. */
static ui_command device_command(const sound_device *device)
{
    const device_identity *identity = &device->identity;
    const path whole = path_of("%s\n%s\n%s", identity->host_api, identity->id, identity->model);
    return (ui_command){.action = ACTION_USE_DEVICE, .item = text_hash(whole.text)};
}

static const sound_device *find_device(const device_list *devices, ui_command command)
{
    for (const sound_device *device = devices->at; device < devices->at + devices->count; device++)
        if (is_offered(devices, device) && is_same_command(device_command(device), command))
            return device;
    return NULL;
}

/* Returns the choice that stands for the present input. It has no action if there is none. */
static ui_command present_choice(const input_control *control)
{
    const input_report *in = &control->report;
    const input_spec *now = &in->spec, *other = &control->last_other;
    if (now->kind == INPUT_NONE)
        return command_of(ACTION_STOP_LISTENING);
    if (now->kind == INPUT_DEVICE) {
        const device_identity *identity = in->format.rate > 0 ? &in->format.device : &now->device;
        const sound_device *device = device_list_find(&control->devices, SOUND_INPUT, identity);
        return device ? device_command(device) : command_of(ACTION_NONE);
    }
    if (now->kind == INPUT_SIGNAL && now->signal.kind == SIGNAL_DEMO)
        return command_of(ACTION_USE_DEMO);
    if (now->kind == other->kind && now->signal.kind == other->signal.kind &&
        strcmp(now->path, other->path) == 0)
        return command_of(ACTION_USE_LAST_OTHER);
    return command_of(ACTION_NONE);
}

static label device_detail(const sound_device *device)
{
    if (device->kind != DEVICE_DIRECT)
        return label_of("%s, %u ch", hz_label(device->rate).text, device->channels[SOUND_INPUT]);
    return label_of("%s", device_is_on_jack(device) ? "JACK" : device->identity.host_api);
}

/* A line divides the microphones, the monitors and the direct devices. */
static void add_devices(menu *m, const device_list *devices)
{
    const sound_device *last = NULL;
    for (const sound_device *device = devices->at; device < devices->at + devices->count; device++) {
        if (!is_offered(devices, device))
            continue;
        menu_choice *choice = menu_add(m, device_command(device), short_name(device->identity.name));
        choice->detail = device_detail(device);
        choice->is_ruled = last && last->kind != device->kind;
        last = device;
    }
}

void fill_input_menu(menu *m, const input_control *control)
{
    add_devices(m, &control->devices);

    const uint32_t first_other = m->count;
    const input_spec *other = &control->last_other;
    if (other->kind == INPUT_FILE)
        menu_add(m, command_of(ACTION_USE_LAST_OTHER), short_name(base_name(other->path)));
    if (other->kind == INPUT_SIGNAL)
        menu_add(m, command_of(ACTION_USE_LAST_OTHER),
                 label_of("Signal: %s", signal_names[other->signal.kind]));
    /* Enter must not take whichever device has moved into the place of one that has gone. */
    m->safe_choice = m->count;
    menu_add(m, command_of(ACTION_USE_DEMO), label_of("Demo signal"));
    menu_rule_at(m, first_other);

    const uint32_t first_command = m->count;
    const shortcut *opening = shortcut_for(ACTION_ASK_FOR_FILE);
    const stored_calibration *unassigned = calibration_control_unassigned(control->calibration);
    menu_add(m, shortcut_command(opening), label_of("%s", opening->title))->detail = key_name(opening->key);
    if (unassigned)
        menu_add(m, command_of(ACTION_ADOPT_CALIBRATION),
                 label_of("Use the stored calibration of \"%.60s\"", unassigned->input.name));
    menu_add(m, command_of(ACTION_STOP_LISTENING), label_of("Stop listening"));
    menu_add(m, command_of(MENU_CLEAR_HISTORY), label_of("Clear the history"));
    menu_rule_at(m, first_command);

    const ui_command present = present_choice(control);
    for (menu_choice *choice = m->choices; choice < m->choices + m->count; choice++)
        choice->is_current = is_same_command(choice->command, present);
}

void fill_clear_history_menu(menu *m)
{
    menu_add(m, command_of(ACTION_CLEAR_HISTORY), label_of("Really clear the history"));
    menu_add(m, command_of(ACTION_NONE), label_of("Keep it"));
}

void fill_calibrated_channel_menu(menu *m, const input_control *control)
{
    for (uint32_t channel = 1; channel <= control->report.format.channels; channel++)
        menu_add(m, (ui_command){.action = ACTION_CALIBRATE_CHANNEL, .item = channel},
                 label_of("The calibration is for channel %u", channel));
}

static void use_input(input_control *control, ui_command command)
{
    input_spec spec = {.kind = INPUT_NONE};
    if (command.action == ACTION_USE_DEVICE) {
        const sound_device *device = find_device(&control->devices, command);
        if (!device)
            return;
        spec = (input_spec){.kind = INPUT_DEVICE, .device = device->identity};
    } else if (command.action == ACTION_USE_LAST_OTHER) {
        spec = control->last_other;
    } else if (command.action == ACTION_USE_DEMO) {
        spec = (input_spec){.kind = INPUT_SIGNAL, .signal.kind = SIGNAL_DEMO};
    }
    *control->demo_reason.text = '\0';
    const bool is_working = control->report.state != INPUT_FAILED && !control->report.is_lost;
    if (!is_working || !is_same_command(command, present_choice(control)))
        input_control_choose(control, &spec);
}

void input_menu_run(input_control *control, ui_command command)
{
    if (command.action == ACTION_CLEAR_HISTORY)
        control->request.clear_serial++;
    else if (command.action == ACTION_ADOPT_CALIBRATION)
        calibration_control_offer(control->calibration, NULL, 0);
    else if (command.action == ACTION_CALIBRATE_CHANNEL)
        calibration_control_assign(control->calibration, (uint32_t)command.item);
    else
        use_input(control, command);
}

static bool is_microphone(const device_list *devices, const sound_device *device)
{
    if (!device_serves(device, SOUND_INPUT) || device->kind == DEVICE_MONITOR)
        return false;
    if (device_is_stock_alias(device) || device_name_means_default(device->identity.name))
        return false;
    return device->kind == DEVICE_ON_SERVER || !devices->server.answers;
}

error_text other_microphones(const input_control *control)
{
    const device_list *devices = &control->devices;
    error_text names = {0};
    uint32_t count = 0;
    for (const sound_device *device = devices->at; device < devices->at + devices->count; device++) {
        const bool is_present = device_has_same_id(&device->identity, &control->report.format.device);
        if (is_present || !is_microphone(devices, device) || count == MOST_NAMED_MICROPHONES)
            continue;
        error_set(&names, "%s%s\"%s\"", names.text, count > 0 ? " or " : "", device->identity.name);
        count++;
    }
    if (count > 0)
        error_set(&names, "Press D to choose %s instead.", names.text);
    else
        error_set(&names, "Press D for the input list.");
    return names;
}
