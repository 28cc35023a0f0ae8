/* Finding and opening the kinds of device that a virtual microphone cannot imitate. */
#include "input/negotiate.h"
#include "suite.h"

typedef struct {
    uint32_t fewest, most; /* channels */
    uint32_t rates[2];     /* none for any */
} hardware;

static bool accepts(void *context, uint32_t rate, uint32_t channels)
{
    const hardware *h = context;
    return channels >= h->fewest && channels <= h->most &&
           (!h->rates[0] || rate == h->rates[0] || rate == h->rates[1]);
}

static void every_kind_of_device_opens(void **state)
{
    (void)state;
    struct {
        sound_device device;
        hardware hardware;
        uint32_t rate, channels;
    } cases[] = {
        {{"sound server", "ALSA", 32, .rate = 44100}, {1, 32, {0}}, 48000, 2},
        {{"mono only", "ALSA", 1, .rate = 44100}, {1, 1, {44100, 48000}}, 48000, 1},
        {{"stereo only", "ALSA", 2, .rate = 44100}, {2, 2, {44100}}, 44100, 2},
        {{"bat detector", "ALSA", 1, .rate = 384000}, {1, 1, {384000}}, 384000, 1},
        {{"all or nothing", "ALSA", 18, .rate = 96000}, {18, 18, {96000, 48000}}, 96000, 18},
        {{"native", "JACK", 8, .rate = 44100}, {1, 8, {44100, 48000}}, 44100, 2},
        {{"claims too much", "ALSA", 2, .rate = 44100}, {1, 1, {16000}}, 16000, 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        input_format format = {0};
        problem p;
        assert_true(negotiate(&cases[i].device, &(input_spec){.watched = true}, accepts, &cases[i].hardware,
                              &format, &p));
        assert_int_equal(format.rate, cases[i].rate);
        assert_int_equal(format.channels, cases[i].channels);
        assert_int_equal(format.resampled, i == 0);
    }
}

static void format_that_was_asked_for_is_never_replaced(void **state)
{
    (void)state;
    const sound_device device = {"stereo only", "ALSA", 2, .rate = 44100};
    hardware h = {2, 2, {44100}};
    const input_spec impossible[] = {{.rate = 48000}, {.channels = 1}, {.channels = 3}};
    for (size_t i = 0; i < COUNT(impossible); i++) {
        problem p;
        assert_false(negotiate(&device, &impossible[i], accepts, &h, &(input_format){0}, &p));
        assert_contains(p.text, "stereo only");
    }
}

static void inputs_are_found_by_name_part_or_index(void **state)
{
    (void)state;
    static const sound_list list = {
        .count = 5,
        .at = {{"HDMI", "ALSA", .outputs = 2},
               {"USB Mic (hw:2,0)", "ALSA", .inputs = 1},
               {"USB", "ALSA", .inputs = 2},
               {"default", "ALSA", .inputs = 2, .default_input = true},
               {"USB", "JACK", .inputs = 2}},
    };
    static const struct {
        const char *name, *host_api;
        int32_t index;
    } cases[] = {{"", "", 3},     {"USB", "", 2},   {"USB", "JACK", 4}, {"mic", "", 1}, {"2", "", 2},
                 {"usb", "", -1}, {"HDMI", "", -1}, {"0", "", -1},      {"9", "", -1},  {"Mic", "ALSA", -1}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_int_equal(find_device(&list, false, cases[i].name, cases[i].host_api, &(problem){0}),
                         cases[i].index);
}

int run_negotiation_tests(void)
{
    const struct CMUnitTest negotiation[] = {
        cmocka_unit_test(every_kind_of_device_opens),
        cmocka_unit_test(format_that_was_asked_for_is_never_replaced),
        cmocka_unit_test(inputs_are_found_by_name_part_or_index),
    };
    return cmocka_run_group_tests(negotiation, NULL, NULL);
}
