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
        assert_true(find_peaks(&in->traces, 20, 8000, peaks, 2) == 1 || peaks[1].db < -120);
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
    assert_contains(s->scene.notice, "no clean, steady tone");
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
        cmocka_unit_test(a_hidden_spectrogram_is_not_analysed),
    };
    return cmocka_run_group_tests(views, make_files, leave_scratch);
}
