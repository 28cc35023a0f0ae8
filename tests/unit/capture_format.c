/* The format in which a device opens, for the kinds of device that a virtual microphone cannot imitate. */
#include "devices/capture_format.h"
#include "suite.h"

typedef struct {
    uint32_t fewest_channels, most_channels;
    uint32_t rates[3];     /* With none, it takes any. */
    uint32_t busy_answers; /* It is busy for this many more questions. */
} hardware;

static sound_result ask(void *context, uint32_t rate, uint32_t channels)
{
    hardware *card = context;
    if (card->busy_answers > 0) {
        card->busy_answers--;
        return SOUND_BUSY;
    }
    bool has_rate = card->rates[0] == 0;
    for (size_t i = 0; i < COUNT(card->rates); i++)
        has_rate |= rate == card->rates[i];
    const bool has_channels = channels >= card->fewest_channels && channels <= card->most_channels;
    return has_rate && has_channels ? SOUND_OK : SOUND_REFUSED;
}

static sound_device device_of(device_kind kind, const char *name, const char *host_api, uint32_t channels,
                              uint32_t rate)
{
    return (sound_device){.identity = device_identity_of(name, host_api),
                          .kind = kind,
                          .channels[SOUND_INPUT] = channels,
                          .rate = rate};
}

static void every_kind_of_device_opens(void **state)
{
    (void)state;
    struct {
        const char *name, *host_api;
        uint32_t claimed_channels, claimed_rate;
        hardware card;
        uint32_t rate, channels, best_rate;
    } cases[] = {
        {"converter", "ALSA", 32, 44100, {1, 32, {0}, 0}, 48000, 2, 0},
        {"Mono (hw:1,0)", "ALSA", 1, 44100, {1, 1, {44100, 48000}, 0}, 48000, 1, 48000},
        {"Stereo (hw:1,0)", "ALSA", 2, 44100, {2, 2, {44100}, 0}, 44100, 2, 44100},
        {"Bats (hw:1,0)", "ALSA", 1, 500000, {1, 1, {500000}, 0}, 500000, 1, 500000},
        {"Studio (hw:1,0)", "ALSA", 16, 44100, {2, 16, {44100, 48000, 96000}, 0}, 48000, 16, 96000},
        {"all or nothing", "ALSA", 18, 96000, {18, 18, {96000, 48000}, 0}, 96000, 18, 96000},
        {"system", "JACK Audio Connection Kit", 8, 44100, {1, 8, {44100}, 0}, 44100, 8, 44100},
        {"Claims too much (hw:1,0)", "ALSA", 2, 44100, {1, 1, {16000}, 0}, 16000, 1, 16000},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const sound_device device = device_of(DEVICE_DIRECT, cases[i].name, cases[i].host_api,
                                              cases[i].claimed_channels, cases[i].claimed_rate);
        input_format format = {0};
        assert_int_equal(capture_format_by_trial(&device, &(input_spec){.watched = true}, ask, &cases[i].card,
                                                 &format, &(error_text){0}),
                         SOUND_OK);
        assert_int_equal(format.rate, cases[i].rate);
        assert_int_equal(format.channels, cases[i].channels);
        assert_int_equal(format.best_rate, cases[i].best_rate);
        assert_false(capture_format_remark(&format, &(error_text){0}));
    }
}

static void a_format_that_was_asked_for_is_never_replaced(void **state)
{
    (void)state;
    const sound_device device = device_of(DEVICE_DIRECT, "stereo only", "ALSA", 2, 44100);
    hardware card = {.fewest_channels = 2, .most_channels = 2, .rates = {44100}};
    static const input_spec impossible[] = {{.rate = 48000}, {.channels = 1}, {.channels = 3}};
    for (size_t i = 0; i < COUNT(impossible); i++) {
        error_text error;
        assert_int_equal(
            capture_format_by_trial(&device, &impossible[i], ask, &card, &(input_format){0}, &error),
            SOUND_REFUSED);
        assert_contains(error.text, "stereo only");
    }
}

static void a_card_that_comes_free_does_not_open_in_whichever_format_was_next(void **state)
{
    (void)state;
    const sound_device device = device_of(DEVICE_DIRECT, "Card (hw:1,0)", "ALSA", 2, 44100);
    hardware card = {.fewest_channels = 2, .most_channels = 2, .rates = {48000, 256000}, .busy_answers = 5};
    static const input_spec spec;
    input_format format = {0};
    uint32_t waits = 0;
    while (capture_format_by_trial(&device, &spec, ask, &card, &format, &(error_text){0}) == SOUND_BUSY)
        waits++;
    assert_int_equal(waits, 5);
    assert_int_equal(format.rate, 48000);
}

static void ultrasound_takes_the_highest_rate_or_says_why_not(void **state)
{
    (void)state;
    const sound_device device = device_of(DEVICE_DIRECT, "Card (hw:1,0)", "ALSA", 1, 44100);
    static const input_spec spec = {.wants_ultrasound = true};
    hardware fast = {.fewest_channels = 1, .most_channels = 1, .rates = {48000, 192000, 500000}};
    hardware slow = {.fewest_channels = 1, .most_channels = 1, .rates = {44100, 48000}};
    input_format raised = {0}, limited = {0};
    error_text reason;
    capture_format_by_trial(&device, &spec, ask, &fast, &raised, &reason);
    assert_int_equal(raised.rate, 500000);
    assert_false(capture_format_lacks_ultrasound(&raised, &reason));
    capture_format_by_trial(&device, &spec, ask, &slow, &limited, &reason);
    assert_true(capture_format_lacks_ultrasound(&limited, &reason));
    assert_contains(reason.text, "nothing above 24 kHz");
}

static void pipewire_is_forced_only_upward_and_only_for_a_source_that_needs_it(void **state)
{
    (void)state;
    static const struct {
        uint32_t source_rate, asked_rate, default_rate, forced_by_other, fixed_rate;
        uint32_t forces;
        double band_hz;
    } cases[] = {
        {48000, 0, 48000, 0, 0, 0, 0},          {44100, 0, 48000, 0, 0, 0, 0},
        {48000, 192000, 48000, 0, 0, 0, 24000}, {384000, 0, 48000, 0, 0, 384000, 0},
        {384000, 48000, 48000, 0, 0, 0, 24000}, {384000, 192000, 48000, 0, 0, 192000, 96000},
        {96000, 0, 192000, 0, 0, 0, 0},         {96000, 0, 48000, 384000, 0, 384000, 0},
        {48000, 0, 48000, 384000, 0, 0, 0},     {384000, 0, 48000, 0, 96000, 0, 48000},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const sound_device device =
            device_of(DEVICE_ON_SERVER, "mic", HOST_API_SERVER, 1, cases[i].source_rate);
        const sound_server_info server = {.answers = true,
                                          .is_pipewire = true,
                                          .default_rate = cases[i].default_rate,
                                          .forced_rate = cases[i].forced_by_other};
        input_format format = {0};
        assert_true(capture_format_on_server(&device, &server, cases[i].fixed_rate,
                                             &(input_spec){.rate = cases[i].asked_rate}, &format,
                                             &(error_text){0}));
        assert_int_equal(format.forces_graph_rate ? format.graph_rate : 0, cases[i].forces);
        assert_near(format.resampled_band_hz, cases[i].band_hz, 0);
    }
}

int run_capture_format_tests(void)
{
    const struct CMUnitTest formats[] = {
        cmocka_unit_test(every_kind_of_device_opens),
        cmocka_unit_test(a_format_that_was_asked_for_is_never_replaced),
        cmocka_unit_test(a_card_that_comes_free_does_not_open_in_whichever_format_was_next),
        cmocka_unit_test(ultrasound_takes_the_highest_rate_or_says_why_not),
        cmocka_unit_test(pipewire_is_forced_only_upward_and_only_for_a_source_that_needs_it),
    };
    return cmocka_run_group_tests(formats, NULL, NULL);
}
