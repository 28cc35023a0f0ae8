/* These tests cover the measurements that only the window shows. `wavefall measure` is used to test the
 * others. */
#include <wavefall/measure.h>
#include <wavefall/scope.h>

#include "suite.h"

enum { RATE = 48000 };

static int open_engine(void **state)
{
    return (int)wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_CPU}, (wf_engine **)state);
}

static int close_engine(void **state)
{
    wf_engine_close(*state);
    return 0;
}

static wf_measure *trace_of(wf_engine *engine, uint32_t size, wf_window_kind window, double memory_s,
                            const float *samples, int64_t frames)
{
    wf_measure *m;
    assert_ok(wf_measure_create(engine,
                                &(wf_measure_spec){.rate = RATE,
                                                   .channels = 1,
                                                   .parts = WF_MEASURE_TRACE,
                                                   .memory_s = memory_s,
                                                   .size = size,
                                                   .window = {.kind = window, .beta = 9}},
                                &m));
    assert_ok(wf_measure_add(m, samples, frames));
    return m;
}

static void noise_has_one_density_for_every_window_and_size(void **state)
{
    enum { FRAMES = 1 << 19 };
    float *samples = noise(3, FRAMES);
    double squares = 0;
    for (size_t i = 0; i < FRAMES; i++)
        squares += (double)samples[i] * (double)samples[i];
    for (uint32_t i = 0; i < 3 * WF_WINDOW_COUNT; i++) {
        wf_measure *m = trace_of(*state, 64u << 4 * (i % 3), i / 3, 0, samples, FRAMES);
        wf_curve c;
        double power = 0;
        assert_ok(wf_measure_trace(m, 0, WF_OVERALL, 0, true, &c));
        for (size_t k = 0; k < c.count; k++)
            power += pow(10, (double)c.db[k] / 10) / (double)c.count;
        assert_near(10 * log10(power), 10 * log10(2 * squares / FRAMES / (RATE / 2.0)), 0.05);
        wf_curve_free(&c);
        wf_measure_destroy(m);
    }
    free(samples);
}

static void smoothing_leaves_a_flat_spectrum_flat_and_spreads_a_tone(void **state)
{
    static float click[4096] = {[2048] = 1}, sine[4096];
    for (size_t i = 0; i < COUNT(sine); i++)
        sine[i] = (float)sin(2 * M_PI * 400 * (double)i / 4096);
    wf_measure *flat = trace_of(*state, 4096, WF_WINDOW_HANN, 0, click, 4096),
               *line = trace_of(*state, 4096, WF_WINDOW_HANN, 0, sine, 4096);
    for (uint32_t n = 1; n <= 24; n += n == 1 ? 2 : n) {
        wf_curve c;
        assert_ok(wf_measure_trace(flat, 0, WF_OVERALL, n, false, &c));
        for (size_t k = 0; k < c.count; k++)
            assert_near(c.db[k], 20 * log10(4.0 / 4096), 0.001);
        wf_curve_free(&c);
        assert_ok(wf_measure_trace(line, 0, WF_OVERALL, n, false, &c));
        assert_near(c.db[399], 10 * log10(1.5 / (400 * (exp2(0.5 / n) - exp2(-0.5 / n)))), 0.6);
        assert_true(c.db[1599] < -140);
        wf_curve_free(&c);
    }
    wf_measure_destroy(flat);
    wf_measure_destroy(line);
}

static wf_curve finished_trace(wf_engine *engine, wf_window_kind window, const float *samples, int64_t frames)
{
    wf_measure *m = trace_of(engine, 4096, window, 0, samples, frames);
    wf_curve c;
    assert_ok(wf_measure_finish(m));
    assert_ok(wf_measure_trace(m, 0, WF_OVERALL, 0, true, &c));
    wf_measure_destroy(m);
    return c;
}

/* By Parseval's theorem, the density around a burst adds up to its share of the mean square. */
static void a_burst_has_the_same_trace_wherever_it_lies(void **state)
{
    enum { BURST = 1000 };
    static const struct {
        int64_t frames;
        double hum;
    } cases[] = {{3000, 0}, {6000, 0}, {RATE, 0}, {RATE / 4, 0.5}, {RATE, 0.5}};
    static float samples[RATE];
    for (size_t round = 0; round < 3 * COUNT(cases); round++) {
        static const wf_window_kind windows[] = {WF_WINDOW_HANN, WF_WINDOW_BLACKMAN_HARRIS,
                                                 WF_WINDOW_FLAT_TOP};
        const int64_t frames = cases[round / 3].frames, last = frames - BURST;
        const int64_t starts[] = {0, 300, 1500, last / 2, last - 1500, last - 300, last};
        for (size_t place = 0; place < COUNT(starts); place++) {
            for (int64_t i = 0; i < frames; i++)
                samples[i] = (float)(cases[round / 3].hum * cos(2 * M_PI * 50 * (double)i / RATE));
            for (int64_t i = 0; i < BURST; i++)
                samples[starts[place] + i] += (float)(0.5 * pow(sin(M_PI * (double)i / BURST), 2) *
                                                      sin(2 * M_PI * 9000 * (double)i / RATE));
            wf_curve c = finished_trace(*state, windows[round % 3], samples, frames);
            double power = 0;
            for (size_t k = wf_curve_find(&c, 8500); k < wf_curve_find(&c, 9500); k++)
                power += pow(10, (double)c.db[k] / 10) * (double)c.hz[0];
            assert_near(10 * log10(power), 10 * log10(0.25 * 3 / 8 * BURST / (double)frames), 0.1);
            wf_curve_free(&c);
        }
    }
}

/* The harmonics of 50 Hz are cut off at their common peak. Whole windows leave nothing above them. */
static void the_cut_of_a_sustained_sound_is_not_in_the_trace(void **state)
{
    static float samples[RATE];
    for (int32_t harmonics = 1; harmonics <= 40; harmonics += 39) {
        for (size_t i = 0; i < COUNT(samples); i++) {
            double sum = 0;
            for (int32_t n = 1; n <= harmonics; n++)
                sum += cos(2 * M_PI * 50 * n * (double)i / RATE);
            samples[i] = (float)(sum / harmonics);
        }
        wf_curve c = finished_trace(*state, WF_WINDOW_HANN, samples, COUNT(samples));
        for (size_t k = wf_curve_find(&c, 5000); k < c.count; k++)
            assert_true(c.db[k] < -140);
        wf_curve_free(&c);
    }
}

static void averages_decay_alike_everywhere_and_outlive_a_nan(void **state)
{
    enum { SECOND = 48 * 1024 };
    float *samples = noise(9, SECOND), *silence = allocate(SECOND, sizeof *silence);
    samples[SECOND - 3000] = NAN;
    silence[5000] = INFINITY;
    wf_measure *m = trace_of(*state, 4096, WF_WINDOW_HANN, 1, samples, SECOND);
    wf_curve before, after;
    for (int32_t i = 0; i < 8; i++)
        assert_ok(wf_measure_add(m, samples, SECOND));
    assert_ok(wf_measure_add(m, silence, SECOND));
    assert_ok(wf_measure_trace(m, 0, WF_RECENT, 0, false, &before));
    for (int64_t done = 0; done < SECOND; done += 768)
        assert_ok(wf_measure_add(m, silence + done, 768));
    assert_ok(wf_measure_trace(m, 0, WF_RECENT, 0, false, &after));
    for (size_t k = 0; k < before.count; k++)
        assert_near(after.db[k] - before.db[k], 10 * log10(exp(-(double)SECOND / RATE)), 0.01);
    wf_curve_free(&before);
    wf_curve_free(&after);
    wf_measure_destroy(m);
    free(samples);
    free(silence);
}

static void skimming_keeps_levels_and_time_true(void **state)
{
    float *samples = allocate(RATE, sizeof *samples), *silence = allocate(RATE, sizeof *silence);
    for (size_t i = 0; i < RATE; i++)
        samples[i] = (float)(0.5 * sin(2 * M_PI * 750 * (double)i / RATE));
    wf_measure *m = trace_of(*state, 4096, WF_WINDOW_HANN, 1, samples, RATE);
    wf_curve c;
    for (int32_t i = 0; i < 20; i++)
        wf_measure_skim(m, samples, RATE);
    assert_ok(wf_measure_add(m, samples, RATE));
    wf_measure_skim(m, silence, RATE);
    assert_ok(wf_measure_add(m, silence, 1));
    assert_ok(wf_measure_trace(m, 0, WF_RECENT, 0, false, &c));
    assert_near(c.db[wf_curve_find(&c, 749)], 20 * log10(0.5) + 10 * log10(exp(-1)), 0.1);
    wf_curve_free(&c);
    wf_measure_destroy(m);
    free(samples);
    free(silence);
}

static void retuning_applies_to_the_level_so_far(void **state)
{
    static float sine[2 * RATE];
    for (size_t i = 0; i < COUNT(sine); i++)
        sine[i] = (float)sin(2 * M_PI * 100 * (double)i / RATE);
    wf_measure_spec spec = {.rate = RATE, .channels = 1, .parts = WF_MEASURE_BANDS, .bands_per_octave = 3};
    wf_measure *m;
    assert_ok(wf_measure_create(*state, &spec, &m));
    assert_ok(wf_measure_add(m, sine, COUNT(sine)));
    spec.weighting = WF_WEIGHTING_A;
    spec.response = (wf_curve){.count = 2, .hz = (float[]){10, 1000}, .db = (float[]){-6, 0}};
    assert_ok(wf_measure_retune(m, &spec));
    assert_near(wf_measure_level(m, 0, WF_OVERALL), -19.14 + 3, 0.02);
    assert_ok(wf_measure_add(m, sine, COUNT(sine)));
    assert_near(wf_measure_level(m, 0, WF_OVERALL), -19.14 + 3, 0.02);
    wf_measure_destroy(m);
}

/* In table 4 of IEC 61672-1, a burst of 200 ms reads 1.0 dB low with Fast. */
static void the_recent_level_has_the_standard_time_weighting(void **state)
{
    enum { BURST = RATE / 5 };
    static float samples[2 * RATE + BURST];
    for (size_t i = 0; i < BURST; i++)
        samples[COUNT(samples) - BURST + i] = (float)sin(2 * M_PI * 100 * (double)i / RATE);
    wf_measure *m;
    assert_ok(wf_measure_create(
        *state,
        &(wf_measure_spec){.rate = RATE, .channels = 1, .parts = WF_MEASURE_LEVELS, .memory_s = 0.125}, &m));
    for (size_t done = 0; done < COUNT(samples); done += 100)
        assert_ok(wf_measure_add(m, samples + done, 100));
    assert_near(wf_measure_level(m, 0, WF_RECENT), -1.0, 0.05);
    wf_measure_destroy(m);
}

static void the_trigger_holds_a_wave_still(void **state)
{
    (void)state;
    const double period = 109.37;
    float wave[1000], opposed[1000], quadrature[1000];
    for (int32_t shift = 0; shift < 40; shift++) {
        for (int32_t i = 0; i < 1000; i++) {
            const double angle = 2 * M_PI * (i + 3.3 * shift) / period;
            /* It rises through zero twice in a period. */
            wave[i] = (float)(sin(angle) + 0.9 * sin(2 * angle));
            opposed[i] = -0.1f * wave[i];
            quadrature[i] = (float)cos(angle);
        }
        assert_near(remainder(wf_trigger(wave, 984) + 3.3 * shift, period), 0, 0.05);
    }
    assert_near(wf_correlation(wave, opposed, 984), -1, 1e-6);
    assert_near(wf_correlation(wave, quadrature, 984), 0, 0.01);
}

int run_measure_tests(void)
{
    const struct CMUnitTest measures[] = {
        cmocka_unit_test(noise_has_one_density_for_every_window_and_size),
        cmocka_unit_test(smoothing_leaves_a_flat_spectrum_flat_and_spreads_a_tone),
        cmocka_unit_test(a_burst_has_the_same_trace_wherever_it_lies),
        cmocka_unit_test(the_cut_of_a_sustained_sound_is_not_in_the_trace),
        cmocka_unit_test(averages_decay_alike_everywhere_and_outlive_a_nan),
        cmocka_unit_test(skimming_keeps_levels_and_time_true),
        cmocka_unit_test(retuning_applies_to_the_level_so_far),
        cmocka_unit_test(the_recent_level_has_the_standard_time_weighting),
        cmocka_unit_test(the_trigger_holds_a_wave_still),
    };
    return cmocka_run_group_tests(measures, open_engine, close_engine);
}
