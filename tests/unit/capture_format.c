/* Tests the format in which a device opens, for the kinds of device that a virtual microphone cannot imitate.
 */
#include "devices/capture_format.h"
#include "suite.h"

typedef struct {
    uint32_t fewest_channels, most_channels;
    uint32_t rates[3];     /* If this list is empty, the card takes any rate. */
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
        struct {
            uint32_t channels, rate;
        } claimed;
        hardware card;
        struct {
            uint32_t rate, channels, best_rate;
        } expected;
    } cases[] = {
        {.name = "converter",
         .host_api = "ALSA",
         .claimed = {.channels = 32, .rate = 44100},
         .card = {.fewest_channels = 1, .most_channels = 32, .rates = {0}},
         .expected = {.rate = 48000, .channels = 2, .best_rate = 0}},
        {.name = "Mono (hw:1,0)",
         .host_api = "ALSA",
         .claimed = {.channels = 1, .rate = 44100},
         .card = {.fewest_channels = 1, .most_channels = 1, .rates = {44100, 48000}},
         .expected = {.rate = 48000, .channels = 1, .best_rate = 48000}},
        {.name = "Stereo (hw:1,0)",
         .host_api = "ALSA",
         .claimed = {.channels = 2, .rate = 44100},
         .card = {.fewest_channels = 2, .most_channels = 2, .rates = {44100}},
         .expected = {.rate = 44100, .channels = 2, .best_rate = 44100}},
        {.name = "Bats (hw:1,0)",
         .host_api = "ALSA",
         .claimed = {.channels = 1, .rate = 500000},
         .card = {.fewest_channels = 1, .most_channels = 1, .rates = {500000}},
         .expected = {.rate = 500000, .channels = 1, .best_rate = 500000}},
        {.name = "Studio (hw:1,0)",
         .host_api = "ALSA",
         .claimed = {.channels = 16, .rate = 44100},
         .card = {.fewest_channels = 2, .most_channels = 16, .rates = {44100, 48000, 96000}},
         .expected = {.rate = 48000, .channels = 16, .best_rate = 96000}},
        {.name = "all or nothing",
         .host_api = "ALSA",
         .claimed = {.channels = 18, .rate = 96000},
         .card = {.fewest_channels = 18, .most_channels = 18, .rates = {96000, 48000}},
         .expected = {.rate = 96000, .channels = 18, .best_rate = 96000}},
        {.name = "system",
         .host_api = "JACK Audio Connection Kit",
         .claimed = {.channels = 8, .rate = 44100},
         .card = {.fewest_channels = 1, .most_channels = 8, .rates = {44100}},
         .expected = {.rate = 44100, .channels = 8, .best_rate = 44100}},
        {.name = "Claims too much (hw:1,0)",
         .host_api = "ALSA",
         .claimed = {.channels = 2, .rate = 44100},
         .card = {.fewest_channels = 1, .most_channels = 1, .rates = {16000}},
         .expected = {.rate = 16000, .channels = 1, .best_rate = 16000}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const sound_device device = device_of(DEVICE_DIRECT, cases[i].name, cases[i].host_api,
                                              cases[i].claimed.channels, cases[i].claimed.rate);
        input_format format = {0};
        assert_int_equal(capture_format_by_trial(&device, &(input_spec){.watched = true}, ask, &cases[i].card,
                                                 &format, &(error_text){0}),
                         SOUND_OK);
        assert_int_equal(format.rate, cases[i].expected.rate);
        assert_int_equal(format.channels, cases[i].expected.channels);
        assert_int_equal(format.best_rate, cases[i].expected.best_rate);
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
        {.source_rate = 48000, .default_rate = 48000},
        {.source_rate = 44100, .default_rate = 48000},
        {.source_rate = 48000, .asked_rate = 192000, .default_rate = 48000, .band_hz = 24000},
        {.source_rate = 384000, .default_rate = 48000, .forces = 384000},
        {.source_rate = 384000, .asked_rate = 48000, .default_rate = 48000, .band_hz = 24000},
        {.source_rate = 384000,
         .asked_rate = 192000,
         .default_rate = 48000,
         .forces = 192000,
         .band_hz = 96000},
        {.source_rate = 96000, .default_rate = 192000},
        {.source_rate = 96000, .default_rate = 48000, .forced_by_other = 384000, .forces = 384000},
        {.source_rate = 48000, .default_rate = 48000, .forced_by_other = 384000},
        {.source_rate = 384000, .default_rate = 48000, .fixed_rate = 96000, .band_hz = 48000},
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
