/* Automatic settings in the window. */
#include "clock.h"
#include "seeded.h"
#include "spectrogram/spectrogram.h"
#include "suite.h"

enum { RATE = 16000, SECONDS = 8, FRAMES = SECONDS * RATE };

/* The first half has two steady tones 12 Hz apart, and the second a click every 20 ms. */
static int make_files(void **state)
{
    enter_scratch(state);
    float *samples = noise(1, FRAMES);
    for (size_t i = 0; i < FRAMES; i++) {
        const double seconds = (double)i / RATE,
                     tones = sin(2 * M_PI * 1000 * seconds) + sin(2 * M_PI * 1012 * seconds);
        const double click = i % (RATE / 50) == 0 ? 0.9 : 0;
        samples[i] = 1e-4f * samples[i] + (float)(i < FRAMES / 2 ? 0.1 * tones : click);
    }
    write_wav("in.wav", RATE, 1, samples, FRAMES, FRAMES);
    write_wav("tones.wav", RATE, 1, samples, FRAMES / 2, FRAMES / 2);
    free(samples);
    return 0;
}

static void show(driver *d, const char *times)
{
    select_times(d, times);
    timeline_show(d->timeline, (d->timeline->selection.to_s - d->timeline->selection.from_s) * RATE,
                  d->timeline->selection.to_s * RATE);
    PRESS(d, KEY_ESCAPE);
    driver_settle(d);
}

static void the_size_follows_the_view_and_the_axis_stays(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu");
    driver_settle(d);
    const view *v = driver_view(d);
    const wf_axis axis = view_frequency_axis(v);
    show(d, "0.2 to 3.8");
    assert_true(v->settings->fft.size >=
                2048); /* Hann needs 2 bins between tones, which takes 2667 samples. */
    show(d, "5 to 5.5");
    assert_true(v->settings->fft.size <= 256); /* The clicks are 320 samples apart. */
    assert_true(is_same_axis(axis, view_frequency_axis(v)));

    PRESS(d, 'f');
    assert_string_equal(buttons_find(&d->screen->controls.buttons, d->screen->controls.open)->text.text,
                        label_of("Auto (%u)", v->settings->fft.size).text);
    PRESS(d, KEY_ESCAPE, '2');
    assert_true(driver_view(d)->settings->fft.size == 4096 && driver_view(d)->settings->range.low == -120);
    driver_stop(d);
}

static void a_file_opens_on_its_band_and_home_shows_all(void **state)
{
    (void)state;
    driver *d = driver_start("tones.wav --backend cpu");
    driver_settle(d);
    const view *v = driver_view(d);
    const wf_axis opening = view_frequency_axis(v);
    assert_true(opening.low_hz < 1000 && opening.high_hz > 1012 && opening.high_hz <= 2000);
    assert_near(v->settings->range.high, -19, 6);
    assert_true(v->settings->range.high - v->settings->range.low >= 60);
    PRESS(d, KEY_HOME);
    assert_near(view_frequency_axis(v).high_hz, RATE / 2.0, 0);
    PRESS(d, '0');
    assert_true(is_same_axis(opening, view_frequency_axis(v)));
    driver_stop(d);

    d = driver_start("tones.wav --backend cpu --scale log");
    driver_settle(d);
    driver_set(d, SETTING(scale), AUTO);
    driver_settle(d);
    assert_true(is_same_axis(opening, view_frequency_axis(driver_view(d))));
    driver_stop(d);
}

static void remembered_settings_that_show_nothing_give_way(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu");
    driver_settle(d);
    driver_set(d, SETTING(freq), "6k:7k");
    driver_set(d, SETTING(range), "-60:0");
    driver_stop(d);

    d = driver_start_again("tones.wav --backend cpu");
    driver_settle(d);
    const view *v = driver_view(d);
    assert_contains(d->screen->notice.text, "show nothing of this file");
    assert_true(view_frequency_axis(v).low_hz < 1000 && view_frequency_axis(v).high_hz > 1012);
    PRESS(d, 'g');
    assert_contains(buttons_find(&d->screen->controls.buttons, d->screen->controls.open)->text.text,
                    fixed(v->settings->range.low, 0).text);
    PRESS(d, KEY_ESCAPE);
    driver_drop(d, "in.wav");
    driver_settle(d);
    assert_true(view_frequency_axis(v).low_hz == 6000 && v->settings->range.low == -60);
    driver_stop(d);

    d = driver_start_again("tones.wav --backend cpu --range -60:0 --view spectrogram[freq=6k:7k]");
    driver_settle(d);
    assert_near(view_frequency_axis(driver_view(d)).low_hz, 6000, 0);
    driver_stop(d);
}

/* Tilting the picture behind the view's back stands in for a sound that has suddenly become much louder. */
static void a_live_range_drifts_and_nothing_else_moves(void **state)
{
    (void)state;
    driver *d = driver_start("--signal white:-70 --rate 8000 --channels 1 --backend cpu --size 640x400");
    const view *v = driver_view(d);
    shading *s = &((spectrogram *)v->state)->shading;
    STEP_UNTIL(d, s->is_fitted);
    const settings first = *v->settings;
    const double began = seconds_now();
    for (size_t row = 0; row < WF_MAX_ROWS; row++)
        s->shades.raised_db[row] = 40;
    STEP_UNTIL(d, v->settings->range.low >= first.range.low + 1);
    assert_true(v->settings->range.low - first.range.low <= 0.5 + (seconds_now() - began));
    assert_true(v->settings->scale == WF_SCALE_ERB &&
                (v->settings->fft.size == first.fft.size || d->timeline->store.end >= 80000));
    driver_stop(d);
}

static void whitening_brings_its_own_range(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu --range -100:-10");
    driver_settle(d);
    PRESS(d, WITH_SHIFT | 'w');
    driver_settle(d);
    assert_near(driver_view(d)->settings->range.low, 0, 0);
    PRESS(d, WITH_SHIFT | 'w');
    driver_settle(d);
    assert_true(driver_view(d)->settings->range.low < -40);
    driver_stop(d);
}

int run_focus_tests(void)
{
    const struct CMUnitTest focusing[] = {
        cmocka_unit_test(the_size_follows_the_view_and_the_axis_stays),
        cmocka_unit_test(a_file_opens_on_its_band_and_home_shows_all),
        cmocka_unit_test(remembered_settings_that_show_nothing_give_way),
        cmocka_unit_test(a_live_range_drifts_and_nothing_else_moves),
        cmocka_unit_test(whitening_brings_its_own_range),
    };
    return cmocka_run_group_tests(focusing, make_files, leave_scratch);
}
