/* The spectrum, scope and meters views, with the real analysis thread. */
#include <stdio.h>

#include "peaks.h"
#include "pilot.h"
#include "suite.h"

enum { RATE = 16000, FRAMES = 20 * RATE };

/* 440.3 Hz at -20 for ten seconds, then 3 kHz at -6, with the right channel opposed. */
static int make_files(void **state)
{
    float *samples = allocate((size_t)2 * FRAMES, sizeof *samples);
    for (size_t i = 0; i < FRAMES; i++) {
        const double angle = 2 * M_PI * (double)i / RATE;
        samples[2 * i] = (float)(i < FRAMES / 2 ? 0.1 * sin(440.3 * angle) : 0.5 * sin(3000 * angle));
        samples[2 * i + 1] = -samples[2 * i];
    }
    enter_scratch(state);
    write_wav("in.wav", RATE, 2, samples, FRAMES, FRAMES);
    free(samples);
    FILE *file = fopen("mic.txt", "w");
    return !file || fputs("10 2\n20000 2\n", file) < 0 || fclose(file);
}

static void every_view_measures_the_selection(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        pilot *p = pilot_start(i ? "in.wav --backend cpu --history 1" : "in.wav --backend cpu");
        const instruments *in = &p->session.scene.instruments;
        pilot_settle(p);
        pilot_request(p, (ui_request){ACT_SELECT, .at = {0.1, 0}, .by = {0.3, 1}});
        TYPE_KEYS(p, '2');
        pilot_settle(p);
        peak peaks[2];
        assert_true(find_peaks(in, 20, 8000, peaks, 2) == 1 || peaks[1].db < -120);
        assert_near(peaks[0].hz, 440.3, 0.005);
        assert_near(peaks[0].db, -20, 0.005);
        TYPE_KEYS(p, '4');
        pilot_settle(p);
        TYPE_KEYS(p, '4');
        assert_int_equal(in->readings.lanes, 2);
        assert_near(in->readings.tone.hz, 440.3, 0.001);
        assert_near(in->readings.at[1].leq_db, -20, 0.01);
        TYPE_KEYS(p, '3');
        pilot_settle(p);
        assert_near(in->scope.correlation, -1, 1e-6);
        assert_near(in->scope.samples[0][(size_t)in->scope.start + 9], 0.1, 0.002);

        TYPE_KEYS(p, KEY_ESCAPE, '2', 'h', 'b', KEY_DOWN, KEY_ENTER);
        pilot_settle(p);
        assert_near(wf_curve_at(&in->traces.now[0], 501.187), -23.01, 0.1);
        assert_near(wf_curve_at(&in->traces.held[0], 501.187), -20, 0.1);
        pilot_stop(p);
    }
}

static void a_trace_is_saved_and_loaded_again(void **state)
{
    (void)state;
    pilot *p = pilot_start("in.wav --backend cpu --view spectrum");
    const instruments *in = &p->session.scene.instruments;
    pilot_settle(p);
    TYPE_KEYS(p, WITH_SHIFT | 'f', WITH_SHIFT | 's');
    pilot_settle(p);
    const char *name = p->session.flash.text + strlen("Saved ");
    open_dropped(&p->session, path_of("%.*s", (int)strlen(name) - 1, name).text);
    assert_true(in->kept_count == 2 && in->kept[0].curve.count == 2047 && in->kept[1].curve.count == 2047);
    for (size_t k = 0; k < 2047; k++) {
        assert_near(in->kept[1].curve.hz[k], (double)(k + 1) * RATE / 4096, 1e-3);
        assert_near(in->kept[1].curve.db[k], in->kept[0].curve.db[k], 1e-3);
    }
    pilot_stop(p);
}

static void step_until_tone(pilot *p, double hz)
{
    const readings *r = &p->session.scene.instruments.readings;
    do
        pilot_step(p);
    while (!p->session.measured || r->lanes == 0 || !(fabs(r->tone.hz - hz) < 0.01));
}

static void a_calibration_stays_with_its_input(void **state)
{
    (void)state;
    pilot *p = pilot_start("--signal sine:1000:-30 --rate 8000 --backend cpu --view meters");
    session *s = &p->session;
    const instruments *in = &s->scene.instruments;
    TYPE_KEYS(p, WITH_SHIFT | 'c');
    assert_contains(s->scene.notice, "no input to calibrate");
    step_until_tone(p, 1000);
    open_dropped(s, "mic.txt");
    step_until_tone(p, 1000), step_until_tone(p, 1000);
    assert_near(in->readings.at[0].level_db, -32, 0.01);
    TYPE_KEYS(p, WITH_SHIFT | 'c');
    step_until_tone(p, 1000);
    assert_near(in->readings.at[0].level_db, 94, 0.01);
    assert_string_equal(in->unit.text, "dB SPL");
    assert_contains(in->about.text, "calibrated with mic.txt");
    const uint32_t serial = s->wishes.gauges[GAUGE_METERS].part.serial;
    TYPE_KEYS(p, 'v', KEY_DOWN, KEY_ENTER, 'j', KEY_DOWN, KEY_ENTER);
    step_until_tone(p, 1000);
    assert_near(in->readings.at[0].leq_db, 94, 0.01);
    assert_int_equal(s->wishes.gauges[GAUGE_METERS].part.serial, serial); /* it has not started again */
    TYPE_KEYS(p, 'j', KEY_UP, KEY_ENTER);

    switch_to(s, (input_spec){INPUT_SIGNAL, .signal = {SIGNAL_SINE, 500, -40}, .rate = 8000});
    step_until_tone(p, 500);
    assert_near(in->readings.at[0].leq_db, -40, 0.01);
    assert_true(!in->calibrated && s->intake.line.mark_count == 2);
    pilot_stop(p);
}

enum { MANY = 16 };

/* Channel n has 250 n Hz at -n dB. */
static void write_many_channels(void)
{
    float *samples = allocate((size_t)MANY * RATE, sizeof *samples);
    for (size_t i = 0; i < RATE; i++) {
        for (size_t c = 0; c < MANY; c++) {
            const double n = (double)c + 1;
            samples[i * MANY + c] = (float)(exp10(-n / 20) * sin(2 * M_PI * 250 * n * (double)i / RATE));
        }
    }
    write_wav("many.wav", RATE, MANY, samples, RATE, 2 * (int64_t)RATE);
    free(samples);
}

static void every_channel_has_a_trace_that_a_click_chooses(void **state)
{
    (void)state;
    write_many_channels();
    pilot *p = pilot_start("many.wav --backend cpu --view spectrum --channel all --scale linear");
    const instruments *in = &p->session.scene.instruments;
    pilot_settle(p);
    assert_int_equal(in->traces.lanes, MANY);
    for (uint32_t n = 1; n <= MANY; n++)
        assert_near(wf_curve_at(&in->traces.now[n - 1], 250.0 * n), -(double)n, 0.01);
    pilot_request(p, (ui_request){ACT_POINT, .at = {250.0 * 11 / (RATE / 2.0), 1 - 20.0 / 120}});
    assert_int_equal(in->lane + 1, 11);
    assert_near(in->marker_hz, 2750, 0.01);
    pilot_stop(p);
}

static void the_large_level_stays_with_the_calibrated_channel(void **state)
{
    (void)state;
    write_many_channels();
    pilot *p = pilot_start("many.wav --backend cpu --view meters");
    session *s = &p->session;
    const instruments *in = &s->scene.instruments;
    pilot_settle(p);
    open_dropped(s, "mic.txt");
    pilot_step(p);
    TYPE_KEYS(p, KEY_DOWN, KEY_DOWN, KEY_ENTER);
    pilot_settle(p);
    assert_int_equal(in->readings.featured + 1, 3);
    assert_near(in->readings.at[2].leq_db, -3 - 2, 0.01);
    assert_near(in->readings.at[1].leq_db, -2, 0.01);

    TYPE_KEYS(p, WITH_CTRL | 'x');
    pilot_set(p, "channel", "9");
    pilot_settle(p);
    TYPE_KEYS(p, WITH_SHIFT | 'c');
    assert_contains(s->scene.notice, "no clean, steady tone");
    pilot_set(p, "channel", "4");
    pilot_settle(p);
    TYPE_KEYS(p, WITH_SHIFT | 'c');
    pilot_set(p, "channel", "max");
    pilot_settle(p);
    assert_int_equal(in->readings.featured + 1, 4);
    assert_string_equal(in->unit.text, "dB SPL");
    assert_near(in->readings.at[3].leq_db, 94, 0.01);
    assert_near(in->readings.at[2].leq_db, -3, 0.01);
    assert_near(in->readings.at[0].leq_db, -1, 0.01);

    TYPE_KEYS(p, '2');
    pilot_settle(p);
    assert_near(peak_between(in, 20, 8000).db, 94, 0.01);
    assert_true(in->lane + 1 == 4 && !is_lane_on_axis(in, 0));
    pilot_stop(p);
}

static void the_cursor_reads_noise_as_the_trace_shows_it(void **state)
{
    (void)state;
    float *samples = noise(1, FRAMES);
    for (size_t i = 0; i < FRAMES; i++)
        samples[i] = (float)(0.1 * (double)samples[i] + 0.1 * sin(2 * M_PI * 440.3 * (double)i / RATE));
    write_wav("noise.wav", RATE, 1, samples, FRAMES, FRAMES);
    free(samples);
    pilot *p = pilot_start("noise.wav --backend cpu --view spectrum");
    const instruments *in = &p->session.scene.instruments;
    pilot_settle(p);
    const double variance = 0.1 * 0.1 / 3, noise_db = 10 * log10(4 * variance * 1.5 / 4096);
    double sum_db = 0;
    for (int32_t hz = 1000; hz < 7000; hz += 60) {
        sum_db += read_at_cursor(in, hz, hz - 30, hz + 30).db;
        const peak marked = peak_between(in, hz - 30, hz + 30);
        assert_near(marked.db, wf_curve_at(&in->traces.now[0], marked.hz), 1e-3);
    }
    assert_near(sum_db / 100, noise_db, 0.15);
    assert_near(read_at_cursor(in, 445, 442, 448).db, -20, 0.05);
    pilot_stop(p);
}

static void held_peaks_are_read_frozen_and_saved(void **state)
{
    (void)state;
    pilot *p = pilot_start("in.wav --backend cpu --view spectrum --hold");
    const instruments *in = &p->session.scene.instruments;
    pilot_settle(p);
    assert_near(read_at_cursor(in, 3000, 2990, 3010).db, -6.02, 0.1);
    TYPE_KEYS(p, WITH_SHIFT | 'f', WITH_SHIFT | 's');
    pilot_settle(p);
    const char *name = p->session.flash.text + strlen("Saved ");
    open_dropped(&p->session, path_of("%.*s", (int)strlen(name) - 1, name).text);
    assert_contains(in->kept[0].name.text, "held peaks");
    for (size_t i = 0; i < 2; i++)
        assert_near(wf_curve_at(&in->kept[i].curve, 3000), -6.02, 0.01);
    pilot_stop(p);
}

static void step_until_measured(pilot *p)
{
    do
        pilot_step(p);
    while (!p->session.measured || p->session.scene.instruments.readings.lanes == 0);
}

/* A pipe is a live input that need not be waited for. */
static void leq_covers_the_history_whenever_the_meters_are_opened(void **state)
{
    (void)state;
    FILE *stream = popen("cat in.wav", "re"); /* NOLINT(cert-env33-c) */
    pilot *p = pilot_start(label_of("/dev/fd/%d --backend cpu", fileno(stream)).text);
    const instruments *in = &p->session.scene.instruments;
    const double leq_db = 10 * log10((0.1 * 0.1 + 0.5 * 0.5) / 2);
    pilot_settle(p);
    TYPE_KEYS(p, '4');
    step_until_measured(p);
    assert_true(in->live);
    assert_near(in->readings.at[0].leq_db, leq_db, 0.01);
    pilot_set(p, "channel", "2");
    step_until_measured(p);
    assert_int_equal(in->readings.lanes, 1);
    assert_near(in->readings.at[0].leq_db, leq_db, 0.01);
    pilot_stop(p);
    pclose(stream);
}

static void a_hidden_spectrogram_is_not_analysed(void **state)
{
    (void)state;
    pilot *p = pilot_start("in.wav --backend cpu --view scope");
    const waterfall *w = &p->session.scene.waterfall;
    pilot_settle(p);
    for (uint32_t x = 0; x < w->geometry.width; x++)
        assert_true(w->held[x] == INT64_MIN);
    TYPE_KEYS(p, '1');
    pilot_settle(p);
    assert_true(w->held[0] == 0);
    pilot_stop(p);
}

int run_instrument_tests(void)
{
    const struct CMUnitTest views[] = {
        cmocka_unit_test(every_view_measures_the_selection),
        cmocka_unit_test(a_trace_is_saved_and_loaded_again),
        cmocka_unit_test(a_calibration_stays_with_its_input),
        cmocka_unit_test(every_channel_has_a_trace_that_a_click_chooses),
        cmocka_unit_test(the_large_level_stays_with_the_calibrated_channel),
        cmocka_unit_test(the_cursor_reads_noise_as_the_trace_shows_it),
        cmocka_unit_test(held_peaks_are_read_frozen_and_saved),
        cmocka_unit_test(leq_covers_the_history_whenever_the_meters_are_opened),
        cmocka_unit_test(a_hidden_spectrogram_is_not_analysed),
    };
    return cmocka_run_group_tests(views, make_files, leave_scratch);
}
