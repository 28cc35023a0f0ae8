/* The spectrum, the scope and the meters. */
#include <stdio.h>
#include <unistd.h>
#include <wavefall/meter.h>

#include "scope/scope.h"
#include "spectrogram/spectrogram.h"
#include "spectrum/spectrum.h"
#include "suite.h"

enum { RATE = 16000, FRAMES = 20 * RATE };

/* The file has 440.3 Hz at -20 dB for ten seconds and then 3 kHz at -6 dB, with the right channel opposed. */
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

static spectrum *spectrum_of(const driver *d)
{
    assert_string_equal(driver_view(d)->type->name, "spectrum");
    return driver_view(d)->state;
}

static const measurement *meters_of(const driver *d)
{
    assert_string_equal(driver_view(d)->type->name, "meters");
    return driver_view(d)->state;
}

static void every_view_measures_the_selection(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        driver *d = driver_start(i == 0 ? "in.wav --backend cpu" : "in.wav --backend cpu --history 1");
        driver_settle(d);
        select_times(d, "2 to 8");
        PRESS(d, '2');
        driver_settle(d);
        const trace shown = trace_of_lane(spectrum_of(d), 0);
        peak peaks[2];
        assert_true(find_peaks(&shown, 20, 8000, peaks, 2) == 1 || peaks[1].db < -120);
        assert_near(peaks[0].hz, 440.3, 0.005);
        assert_near(peaks[0].db, -20, 0.005);

        PRESS(d, '4');
        driver_settle(d);
        const readings *r = &meters_of(d)->readings;
        assert_int_equal(r->lanes, 2);
        assert_near(r->of[r->loudest].tone.hz, 440.3, 0.001);
        assert_near(r->of[1].leq_db, -20, 0.01);

        PRESS(d, '3');
        driver_settle(d);
        const scope *waves = driver_view(d)->state;
        assert_near(waves->correlation, -1, 1e-6);
        assert_near(waves->taken.samples[0][(size_t)waves->start + 9], 0.1, 0.002);

        PRESS(d, KEY_ESCAPE, '2', 'h', 'b', KEY_DOWN, KEY_ENTER);
        driver_settle(d);
        const lane_readings *bands = &spectrum_of(d)->measurement.readings.of[0];
        assert_near(wf_curve_at(&bands->curve, 501.187), -23.01, 0.1);
        assert_near(wf_curve_at(&bands->held, 501.187), -20, 0.1);
        driver_stop(d);
    }
}

static void freeze_save_and_load(driver *d)
{
    PRESS(d, WITH_SHIFT | 'f', WITH_SHIFT | 's');
    driver_settle(d);
    const path saved = last_file("wavefall-*.txt");
    driver_drop(d, saved.text);
    unlink(saved.text);
    assert_int_equal(spectrum_of(d)->kept_count, 2);
}

static void a_trace_is_saved_and_loaded_again(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu --view spectrum");
    driver_settle(d);
    freeze_save_and_load(d);
    const wf_curve *frozen = &spectrum_of(d)->kept[0].curve, *loaded = &spectrum_of(d)->kept[1].curve;
    assert_true(frozen->count == 2047 && loaded->count == 2047);
    for (size_t k = 0; k < 2047; k++) {
        assert_near(loaded->hz[k], (double)(k + 1) * RATE / 4096, 1e-3);
        assert_near(loaded->db[k], frozen->db[k], 1e-3);
    }
    driver_stop(d);
}

static void held_peaks_are_read_labelled_frozen_and_saved(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu --view spectrum --hold");
    driver_settle(d);
    const spectrum *s = spectrum_of(d);
    const trace held = trace_of_lane(s, 0);
    peak labelled[2];
    assert_near(read_at_cursor(&held, 3000, 2990, 3010).db, -6.02, 0.1);
    assert_int_equal(find_peaks(&held, 20, 8000, labelled, 2), 2);
    assert_near(labelled[1].hz, 440.3, 2);
    assert_near(labelled[1].db, -20, 0.3);

    freeze_save_and_load(d);
    assert_contains(s->kept[0].name.text, "held peaks");
    for (size_t i = 0; i < 2; i++)
        assert_near(wf_curve_at(&s->kept[i].curve, 3000), -6.02, 0.01);
    driver_stop(d);
}

static bool has_current_readings(const driver *d)
{
    return measurement_is_current(meters_of(d), driver_view(d));
}

static void a_calibration_stays_with_its_input(void **state)
{
    (void)state;
    driver *d = driver_start("--signal sine:1000:-30 --backend cpu --view meters");
    const measurement *m = meters_of(d);
    const lane_readings *lane = &m->readings.of[0];
    PRESS(d, WITH_SHIFT | 'c');
    assert_contains(d->screen->notice.text, "no input to calibrate");
    STEP_UNTIL(d, has_current_readings(d) && fabs(lane->tone.hz - 1000) < 0.01);
    driver_drop(d, "mic.txt");
    STEP_UNTIL(d, measurement_is_calibrated(m, 0) && fabs(lane->level_db - -32) < 0.01);

    PRESS(d, WITH_SHIFT | 'c');
    STEP_UNTIL(d, m->request.calibrations.is_spl[0]);
    assert_near(lane->level_db, 94, 0.01);
    assert_string_equal(measurement_unit(m, 0).text, "dB SPL");
    assert_contains(measurement_about(m, driver_view(d), 0, NULL).text, "calibrated with mic.txt");

    const int64_t heard = m->readings.heard_frames;
    PRESS(d, 'v', KEY_DOWN, KEY_ENTER, 'j', KEY_DOWN, KEY_ENTER);
    STEP_UNTIL(d, m->request.spec.weighting != WF_WEIGHTING_Z);
    assert_near(lane->leq_db, 94, 0.01);
    assert_true(m->readings.heard_frames >= heard);

    PRESS(d, 'd');
    driver_choose(d, "Demo signal");
    STEP_UNTIL(d, d->timeline->log.of[EVENT_INPUT_BEGAN].count == 2 && has_current_readings(d));
    assert_false(measurement_is_calibrated(m, 0));
    assert_true(lane->leq_db < 0);
    driver_stop(d);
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
    driver *d = driver_start("many.wav --backend cpu --view spectrum --channel all --scale linear");
    driver_settle(d);
    const spectrum *s = spectrum_of(d);
    assert_int_equal(s->measurement.readings.lanes, MANY);
    for (uint32_t n = 1; n <= MANY; n++)
        assert_near(wf_curve_at(trace_of_lane(s, n - 1).curve, 250.0 * n), -(double)n, 0.01);
    const box plot = driver_view(d)->plot;
    driver_click(d, plot.x + plot.w * 250 * 11 / (RATE / 2), plot.y + plot.h * 20 / 120);
    assert_int_equal(s->lane + 1, 11);
    assert_near(s->marker_hz, 2750, 0.01);
    driver_stop(d);
}

static void the_scope_shows_the_pair_with_the_loudest_channel(void **state)
{
    (void)state;
    enum { CHANNELS = 6 };
    float *samples = allocate((size_t)CHANNELS * RATE, sizeof *samples);
    for (size_t i = 0; i < RATE; i++)
        samples[i * CHANNELS + 3] = (float)(0.5 * sin(2 * M_PI * 1000 * (double)i / RATE));
    write_wav("surround.wav", RATE, CHANNELS, samples, RATE, 4 * (int64_t)RATE);
    free(samples);
    driver *d = driver_start("surround.wav --backend cpu --view scope");
    driver_settle(d);
    const samples_result *taken = &((const scope *)driver_view(d)->state)->taken;
    assert_true(taken->channel + 1 == 3 && taken->lanes == 2);
    assert_near(wf_peak(taken->samples[1], taken->count), 0.5, 1e-6);
    driver_stop(d);
}

static void the_large_level_stays_with_the_calibrated_channel(void **state)
{
    (void)state;
    write_many_channels();
    driver *d = driver_start("many.wav --backend cpu --view meters");
    const readings *r = &meters_of(d)->readings;
    driver_settle(d);
    driver_drop(d, "mic.txt");
    driver_choose(d, "The calibration is for channel 3");
    driver_settle(d);
    assert_int_equal(r->featured + 1, 3);
    assert_near(r->of[2].leq_db, -3 - 2, 0.01);
    assert_near(r->of[1].leq_db, -2, 0.01);

    PRESS(d, WITH_CTRL | 'x');
    driver_set(d, SETTING(mix), "9");
    driver_settle(d);
    PRESS(d, WITH_SHIFT | 'c');
    assert_contains(d->screen->notice.text, "no clean, steady tone");

    driver_set(d, SETTING(mix), "4");
    driver_settle(d);
    PRESS(d, WITH_SHIFT | 'c');
    driver_set(d, SETTING(mix), "max");
    driver_settle(d);
    assert_int_equal(r->featured + 1, 4);
    assert_string_equal(measurement_unit(meters_of(d), r->featured).text, "dB SPL");
    assert_near(r->of[3].leq_db, 94, 0.01);
    assert_near(r->of[2].leq_db, -3, 0.01);
    assert_near(r->of[0].leq_db, -1, 0.01);

    PRESS(d, '2');
    driver_settle(d);
    const spectrum *s = spectrum_of(d);
    const trace shown = trace_of_lane(s, s->lane);
    assert_near(peak_between(&shown, 20, 8000).db, 94, 0.01);
    assert_true(s->lane + 1 == 4 && !is_lane_on_axis(s, 0));
    driver_stop(d);
}

static void the_cursor_reads_noise_as_the_trace_shows_it(void **state)
{
    (void)state;
    float *samples = noise(1, FRAMES);
    for (size_t i = 0; i < FRAMES; i++)
        samples[i] = (float)(0.1 * (double)samples[i] + 0.1 * sin(2 * M_PI * 440.3 * (double)i / RATE));
    write_wav("noise.wav", RATE, 1, samples, FRAMES, FRAMES);
    free(samples);
    driver *d = driver_start("noise.wav --backend cpu --view spectrum");
    driver_settle(d);

    const trace shown = trace_of_lane(spectrum_of(d), 0);
    const double variance = 0.1 * 0.1 / 3, noise_db = 10 * log10(4 * variance * 1.5 / 4096);
    double sum_db = 0;
    for (int32_t hz = 1000; hz < 7000; hz += 60) {
        sum_db += read_at_cursor(&shown, hz, hz - 30, hz + 30).db;
        const peak marked = peak_between(&shown, hz - 30, hz + 30);
        assert_near(marked.db, wf_curve_at(shown.curve, marked.hz), 1e-3);
    }
    assert_near(sum_db / 100, noise_db, 0.15);
    assert_near(read_at_cursor(&shown, 445, 442, 448).db, -20, 0.05);
    driver_stop(d);
}

/* A pipe is a live input that need not be waited for. */
static void leq_covers_the_history_whenever_the_meters_are_opened(void **state)
{
    (void)state;
    FILE *stream = popen("cat in.wav", "re"); /* NOLINT(cert-env33-c) */
    driver *d = driver_start(label_of("/dev/fd/%d --backend cpu", fileno(stream)).text);
    const double leq_db = 10 * log10((0.1 * 0.1 + 0.5 * 0.5) / 2);
    driver_settle(d);
    PRESS(d, '4');
    driver_settle(d);
    const measurement *m = meters_of(d);
    assert_true(m->is_live);
    assert_near(m->readings.of[0].leq_db, leq_db, 0.01);

    driver_set(d, SETTING(mix), "2");
    driver_settle(d);
    assert_int_equal(m->readings.lanes, 1);
    assert_near(m->readings.of[0].leq_db, leq_db, 0.01);
    driver_stop(d);
    pclose(stream);
}

static void a_hidden_spectrogram_is_not_analysed(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu");
    const waterfall *w = &((const spectrogram *)driver_view(d)->state)->waterfall;
    driver_settle(d);
    const uint64_t stamp = w->stamp;
    PRESS(d, '3', KEY_HOME);
    select_times(d, "1 to 2");
    PRESS(d, 'z');
    driver_settle(d);
    assert_int_equal(w->stamp, stamp);
    PRESS(d, '1');
    driver_settle(d);
    assert_near(w->geometry.column_s * w->geometry.width, 1.2, 0.01);
    driver_stop(d);
}

int run_reading_tests(void)
{
    const struct CMUnitTest views[] = {
        cmocka_unit_test(every_view_measures_the_selection),
        cmocka_unit_test(a_trace_is_saved_and_loaded_again),
        cmocka_unit_test(held_peaks_are_read_labelled_frozen_and_saved),
        cmocka_unit_test(a_calibration_stays_with_its_input),
        cmocka_unit_test(every_channel_has_a_trace_that_a_click_chooses),
        cmocka_unit_test(the_scope_shows_the_pair_with_the_loudest_channel),
        cmocka_unit_test(the_large_level_stays_with_the_calibrated_channel),
        cmocka_unit_test(the_cursor_reads_noise_as_the_trace_shows_it),
        cmocka_unit_test(leq_covers_the_history_whenever_the_meters_are_opened),
        cmocka_unit_test(a_hidden_spectrogram_is_not_analysed),
    };
    return cmocka_run_group_tests(views, make_files, leave_scratch);
}
