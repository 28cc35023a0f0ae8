/* Tests how devices are listed, how the one that is meant is found, and how it is remembered. */
#include <stdio.h>

#include "devices/device_lookup.h"
#include "settings_file.h"
#include "suite.h"
#include "text.h"

static device_list on_server, direct, merged;

static int empty_lists(void **state)
{
    (void)state;
    on_server.count = direct.count = 0;
    on_server.server.answers = true;
    return unsetenv("PULSE_SOURCE") + unsetenv("PIPEWIRE_NODE");
}

static sound_device *add_source(const char *name, const char *id, const char *model)
{
    sound_device device = {.identity = device_identity_of(name, HOST_API_SERVER), .channels[SOUND_INPUT] = 2};
    text_copy_key(device.identity.id, NAME_SIZE, id);
    text_copy_key(device.identity.model, NAME_SIZE, model);
    device.kind = strstr(name, WHAT_IS_PLAYING) ? DEVICE_MONITOR : DEVICE_ON_SERVER;
    device_list_add(&on_server, &device);
    return &on_server.at[on_server.count - 1];
}

static void add_direct(const char *name, const char *host_api)
{
    device_list_add(&direct, &(sound_device){.identity = device_identity_of(name, host_api),
                                             .kind = DEVICE_DIRECT,
                                             .channels[SOUND_INPUT] = 2});
}

/* Returns the id of the input that is found, or the error. */
static error_text look_up(device_identity wanted)
{
    error_text result;
    device_list_merge(&merged, &on_server, &direct);
    const sound_device *device = device_lookup(&merged, SOUND_INPUT, &wanted, &result);
    if (device)
        error_set(&result, "%s", device->identity.id);
    return result;
}

static error_text look_up_typed(const char *text)
{
    return look_up(device_identity_of(text, ""));
}

static void inputs_are_found_by_name_part_id_or_index(void **state)
{
    (void)state;
    add_source("What is playing: USB Headset", "headset.monitor", "a");
    add_source("What is playing: Speakers", "speakers.monitor", "b")->hears_default_output = true;
    add_source("Built-in Microphone", "pci", "c")->is_default[SOUND_INPUT] = true;
    add_source("USB Headset Microphone", "usb", "d");
    add_direct("USB Headset: - (hw:2,0)", "ALSA");
    add_direct("default", "ALSA");
    add_direct("system", "JACK Audio Connection Kit");
    static const char *const cases[][2] = {
        {"", "pci"},
        {"default", "pci"},
        {"pulse", "pci"},
        {"pipewire", "pci"},
        {"headset", "usb"},
        {"hw:2", "USB Headset: - (hw:2,0)"},
        {"usb", "usb"},
        {"1", "usb"},
        {"system", "system"},
        {"What is playing", "speakers.monitor"},
        {"playing", "speakers.monitor"},
        {"playing: usb", "headset.monitor"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(look_up_typed(cases[i][0]).text, cases[i][1]);
    assert_contains(look_up_typed("micro").text, "give more of the name");
    assert_contains(look_up_typed("99").text, "there is no input");

    setenv("PIPEWIRE_NODE", "usb", true);
    assert_string_equal(look_up_typed("default").text, "usb");
    setenv("PULSE_SOURCE", "gone", true);
    assert_contains(look_up_typed("default").text, "PULSE_SOURCE");
    assert_string_equal(look_up_typed("pipewire").text, "usb");
}

static void the_default_is_never_a_monitor_or_a_guess(void **state)
{
    (void)state;
    add_source("What is playing: Speakers", "speakers.monitor", "a")->hears_default_output = true;
    add_direct("default", "ALSA");
    assert_contains(look_up_typed("default").text, "no microphone was found");
    add_source("Webcam", "webcam", "b");
    assert_contains(look_up_typed("").text, "no default microphone");
}

/* A PortAudio with a PulseAudio host API lists the server's devices a second time, under the same names. */
static void portaudios_own_pulseaudio_devices_give_way_to_the_servers(void **state)
{
    (void)state;
    add_source("Studio Microphone", "mic_a", "a");
    add_direct("Default Source", HOST_API_SERVER);
    add_direct("Studio Microphone", HOST_API_SERVER);
    assert_string_equal(look_up(device_identity_of("Studio Microphone", HOST_API_SERVER)).text, "mic_a");
    assert_int_equal(merged.count, 1);
}

static void a_device_is_known_again_in_another_place(void **state)
{
    (void)state;
    const device_identity remembered = add_source("UltraMic", "usb-0:1", "UltraMic 1234")->identity;
    on_server.count = 0;
    add_source("UltraMic", "usb-0:3", "UltraMic 9999");
    assert_contains(look_up(remembered).text, "there is no input");
    add_source("UltraMic", "usb-0:2", "UltraMic 1234");
    assert_string_equal(look_up(remembered).text, "usb-0:2");

    add_direct("Other: - (hw:2,0)", "ALSA");
    add_direct("USB Audio: - (hw:11,0)", "ALSA");
    assert_string_equal(look_up(device_identity_of("USB Audio: - (hw:2,0)", "ALSA")).text,
                        "USB Audio: - (hw:11,0)");
}

static void one_of_two_alike_never_stands_in_for_the_other(void **state)
{
    (void)state;
    add_source("USB Mic", "first", "USB Mic");
    add_source("USB Mic", "second", "USB Mic");
    assert_string_equal(look_up_typed("USB Mic (2)").text, "second");
    const device_identity second = merged.at[1].identity;
    on_server.count = 1;
    assert_contains(look_up(second).text, "there is no input");
}

static void long_and_odd_names_are_remembered_whole(void **state)
{
    static preferences saved, loaded;
    char name[700] = "", id[700] = "";
    for (size_t i = 0; i < 200; i++) {
        memcpy(name + 3 * i, "Ж ", sizeof "Ж ");
        memcpy(id + 3 * i, "id.", sizeof "id.");
    }
    const device_identity devices[] = {add_source(name, id, name)->identity,
                                       add_source(" \"Mic\" ; left", "a=b ;c", "")->identity};
    setenv("XDG_CONFIG_HOME", *state, true);
    for (size_t i = 0; i < COUNT(devices); i++) {
        assert_true(settings_file_load(&saved, &(error_text){0}));
        loaded = saved;
        saved.device = devices[i];
        stored_calibration *calibration = stored_calibration_add(&saved.calibrations, &devices[i], 7);
        calibration->file = path_of("/%s/%s ;\n.txt", id, devices[i].name);
        assert_true(settings_file_save(&loaded, &saved, &(error_text){0}));

        assert_true(settings_file_load(&loaded, &(error_text){0}));
        assert_string_equal(loaded.device.name, devices[i].name);
        assert_string_equal(loaded.device.model, devices[i].model);
        assert_string_equal(look_up(loaded.device).text, devices[i].id);
        assert_string_equal(stored_calibration_find(&loaded.calibrations, &devices[i], 7)->file.text,
                            calibration->file.text);
    }
    assert_int_equal(remove(saved.file.text) + remove("wavefall"), 0);
}

int run_device_lookup_tests(void)
{
    const struct CMUnitTest lookups[] = {
        cmocka_unit_test_setup(inputs_are_found_by_name_part_id_or_index, empty_lists),
        cmocka_unit_test_setup(the_default_is_never_a_monitor_or_a_guess, empty_lists),
        cmocka_unit_test_setup(portaudios_own_pulseaudio_devices_give_way_to_the_servers, empty_lists),
        cmocka_unit_test_setup(a_device_is_known_again_in_another_place, empty_lists),
        cmocka_unit_test_setup(one_of_two_alike_never_stands_in_for_the_other, empty_lists),
        cmocka_unit_test_setup(long_and_odd_names_are_remembered_whole, empty_lists),
    };
    return cmocka_run_group_tests(lookups, enter_scratch, leave_scratch);
}
