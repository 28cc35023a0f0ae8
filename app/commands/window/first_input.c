#include "first_input.h"

#include "curve_file.h"
#include "derive.h"
#include "devices/device_monitor.h"
#include "path.h"

static bool can_open_later(const settings *given, const input_spec *spec)
{
    const bool is_calibrated =
        setting_was_given(given, SETTING(responses)) || setting_was_given(given, SETTING(spl_offsets));
    if (spec->kind != INPUT_DEVICE || given->device || given->record || is_calibrated)
        return false;
    const bool is_remembered = *spec->device.name != '\0';
    return is_remembered || (given->rate == 0 && given->channels == 0);
}

bool open_first_input(const settings *given, const input_spec *spec, input **opened, error_text *error)
{
    static device_list devices;
    if (can_open_later(given, spec))
        return true;
    if (spec->kind == INPUT_DEVICE && !device_monitor_await(&devices, NULL, error))
        return false;
    *opened = input_start(spec);
    if (!*opened)
        return NO_MEMORY(error);
    if (input_await(*opened, error) && settings_suit_format(given, input_format_of(*opened), error))
        return true;
    if (*spec->path)
        error_set(error, "%s: %s", spec->path, error->text);
    return false;
}

static bool check_output_device(const char *name, error_text *error)
{
    const device_identity wanted = device_identity_of(name, "");
    return device_monitor_find(SOUND_OUTPUT, &wanted, NULL, &(sound_device){0}, NULL, error);
}

static bool check_trace(const char *name, error_text *error)
{
    wf_curve curve;
    if (!load_curve(name, LARGEST_TRACE_MB, &curve, NULL, error))
        return false;
    wf_curve_free(&curve);
    return true;
}

bool check_named_things(const settings *given, error_text *error)
{
    if (setting_was_given(given, SETTING(output_dir)) && !make_folders(given->output_dir, error))
        return false;
    if (given->output_device && !check_output_device(given->output_device, error))
        return false;
    return !given->trace || check_trace(given->trace, error);
}
