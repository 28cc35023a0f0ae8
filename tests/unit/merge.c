/* These tests split a measurement into parts, and compare it with one measurement of the same audio. */
#include <wavefall/measure.h>

#include "suite.h"

enum { RATE = 8000, CHANNELS = 2, MOST_CUTS = 5, MOST_GAPS = 3, PRIMING = RATE / 8 };
enum {
    EVERY_PART = WF_MEASURE_LEVELS | WF_MEASURE_LOUDNESS | WF_MEASURE_BANDS | WF_MEASURE_TONE |
                 WF_MEASURE_BANDWIDTH | WF_MEASURE_PITCH | WF_MEASURE_TRACE
};

typedef struct {
    wf_engine *engine;
    wf_measure_spec spec;
    const float *samples; /* PRIMING frames lie before these. */
    int64_t frames;
    bool is_primed;
    int64_t gaps[MOST_GAPS]; /* Audio was lost before each of these frames. An unused one is -1. */
} recording;

static int open_engine(void **state)
{
    return (int)wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_CPU}, (wf_engine **)state);
}

static int close_engine(void **state)
{
    wf_engine_close(*state);
    return 0;
}

/* The left channel is a distorted tone that swells, over DC and noise. The right one is a gliding tone in
 * bursts that clip, with digital silence between them. */
static float *make_samples(uint64_t seed, int64_t frames)
{
    float *samples = noise(seed, (size_t)frames * CHANNELS);
    for (int64_t i = 0; i < frames; i++) {
        const double t = (double)i / RATE, angle = 2 * M_PI * 220.3 * t + 1;
        float *frame = samples + i * CHANNELS;
        const double swell = 0.3 + 0.25 * sin(0.7 * t);
        frame[0] = (float)(swell * (sin(angle) + 0.1 * sin(2 * angle)) + 0.05 + 0.003 * (double)frame[0]);
        frame[1] = 0.002f * frame[1] + (float)(1.01 * sin(2 * M_PI * (300 + 4 * t) * t));
        if (fmod(t, 5) > 1.7)
            frame[1] = 0;
    }
    return samples;
}

static void add_range(const recording *r, wf_measure *m, int64_t from, int64_t to)
{
    while (from < to) {
        int64_t end = to;
        for (size_t i = 0; i < MOST_GAPS; i++) {
            if (r->gaps[i] == from)
                wf_measure_gap(m);
            else if (r->gaps[i] > from)
                end = MIN(end, r->gaps[i]);
        }
        assert_ok(wf_measure_add(m, r->samples + from * CHANNELS, end - from));
        from = end;
    }
}

static wf_measure *measure_part(const recording *r, int64_t start, int64_t end)
{
    wf_measure *m;
    assert_ok(wf_measure_create(r->engine, &r->spec, &m));
    const int64_t position = MAX(start - wf_measure_warm_up(m), 0);
    if (start > 0)
        assert_ok(wf_measure_seek(m, position));
    if (position == 0 && r->is_primed)
        wf_measure_prime(m, r->samples - (ptrdiff_t)PRIMING * CHANNELS, PRIMING);
    add_range(r, m, position, start);
    if (start > 0)
        wf_measure_clear(m);
    add_range(r, m, start, end);
    return m;
}

#define assert_same(actual, expected, tolerance)      \
    do {                                              \
        if (!isnan(actual) || !isnan(expected))       \
            assert_near(actual, expected, tolerance); \
    } while (0)

#define ROUNDING_DB 2e-4

/* Frees both curves. Rounding in a float transform is relative to the loudest point. */
static void compare_curves(wf_curve *merged, wf_curve *whole)
{
    assert_int_equal(merged->count, whole->count);
    double loudest_db = -200;
    for (size_t i = 0; i < whole->count; i++)
        loudest_db = fmax(loudest_db, (double)whole->db[i]);
    for (size_t i = 0; i < whole->count; i++)
        assert_near(merged->db[i], whole->db[i],
                    ROUNDING_DB + 1e-6 * pow(10, (loudest_db - (double)whole->db[i]) / 20));
    wf_curve_free(merged);
    wf_curve_free(whole);
}

static void compare_levels(const wf_measure *merged, const wf_measure *whole, uint32_t lane)
{
    const wf_levels a = wf_measure_levels(merged, lane), b = wf_measure_levels(whole, lane);
    assert_near(a.peak_db, b.peak_db, 0);
    assert_near(a.true_peak_db, b.true_peak_db, ROUNDING_DB);
    assert_near(a.rms_db, b.rms_db, ROUNDING_DB);
    assert_near(a.dc, b.dc, 1e-12);
    assert_int_equal(a.clipped, b.clipped);
    assert_near(wf_measure_level(merged, lane, WF_OVERALL), wf_measure_level(whole, lane, WF_OVERALL),
                ROUNDING_DB);
}

static void compare_loudness(const wf_measure *merged, const wf_measure *whole)
{
    const wf_loudness a = wf_measure_loudness(merged), b = wf_measure_loudness(whole);
    assert_same(a.momentary, b.momentary, 1e-6);
    assert_same(a.short_term, b.short_term, 1e-6);
    assert_same(a.integrated, b.integrated, 1e-6);
    assert_same(a.range, b.range, 1e-6);
    assert_same(a.max_momentary, b.max_momentary, 1e-6);
    assert_same(a.max_short_term, b.max_short_term, 1e-6);
}

static void compare_tone(const wf_measure *merged, const wf_measure *whole, uint32_t lane)
{
    const wf_tone a = wf_measure_tone(merged, lane, WF_OVERALL), b = wf_measure_tone(whole, lane, WF_OVERALL);
    assert_same(a.hz, b.hz, 1e-4);
    assert_same(a.db, b.db, ROUNDING_DB);
    assert_same(a.thd, b.thd, 1e-5);
    assert_same(a.thd_n, b.thd_n, 1e-5);
    assert_same(a.snr_db, b.snr_db, ROUNDING_DB);
}

static void compare_lane(const wf_measure *merged, const wf_measure *whole, uint32_t parts, uint32_t lane)
{
    wf_curve a, b;
    if (parts & WF_MEASURE_LEVELS)
        compare_levels(merged, whole, lane);
    if (parts & WF_MEASURE_TONE)
        compare_tone(merged, whole, lane);
    if (parts & WF_MEASURE_PITCH)
        assert_same(wf_measure_pitch(merged, lane), wf_measure_pitch(whole, lane), 0);
    if (parts & WF_MEASURE_BANDWIDTH) {
        const wf_bandwidth found = wf_measure_bandwidth(merged, lane),
                           wanted = wf_measure_bandwidth(whole, lane);
        assert_same(found.hz, wanted.hz, 0);
        assert_same(found.drop_db, wanted.drop_db, ROUNDING_DB);
    }
    if (parts & WF_MEASURE_BANDS) {
        assert_ok(wf_measure_bands(merged, lane, WF_OVERALL, &a));
        assert_ok(wf_measure_bands(whole, lane, WF_OVERALL, &b));
        compare_curves(&a, &b);
    }
    if (parts & WF_MEASURE_TRACE) {
        assert_ok(wf_measure_trace(merged, lane, WF_OVERALL, 0, false, &a));
        assert_ok(wf_measure_trace(whole, lane, WF_OVERALL, 0, false, &b));
        compare_curves(&a, &b);
    }
}

/* Measures the parts between the cuts, and merges them from the first on or from the last back. */
static wf_measure *measure_in_parts(const recording *r, const int64_t *cuts, size_t count, bool backwards)
{
    wf_measure *parts[MOST_CUTS + 1];
    for (size_t i = 0; i <= count; i++)
        parts[i] = measure_part(r, i > 0 ? cuts[i - 1] : 0, i < count ? cuts[i] : r->frames);
    for (size_t i = 0; i < count; i++) {
        if (backwards)
            assert_ok(wf_measure_merge(parts[count], parts[count - 1 - i]));
        else
            assert_ok(wf_measure_merge(parts[i + 1], parts[i]));
    }
    for (size_t i = 0; i < count; i++)
        wf_measure_destroy(parts[i]);
    return parts[count];
}

/* Every order of magnitude is about as likely, so that parts are often shorter than a window. */
static int64_t random_length(uint64_t *seed, int64_t most)
{
    const uint32_t bound = 16u << random_below(seed, 16);
    return random_below(seed, (uint32_t)MIN(bound, most + 1));
}

static wf_measure_spec random_spec(uint64_t *seed, uint32_t round)
{
    static float hz[] = {20, 300, 4000}, db[] = {-4, 1, 3};
    wf_measure_spec spec = {.rate = RATE, .channels = CHANNELS, .parts = EVERY_PART, .bands_per_octave = 3};
    spec.size = 256u << random_below(seed, 5);
    spec.window.kind = random_below(seed, WF_WINDOW_COUNT);
    spec.weighting = round % WF_WEIGHTING_COUNT;
    /* A part that is alone sets the warm-up, so a warm-up that is too short for it shows. */
    if (round % 2)
        spec.parts = 1u << round / 2 % 7;
    if (round % 5 == 0)
        spec.response = (wf_curve){.count = COUNT(hz), .hz = hz, .db = db};
    if (round % 11 == 0)
        spec.memory_s = 0.125;
    if (round % 13 == 0)
        spec.mix.kind = WF_MIX_MID;
    return spec;
}

static void merged_parts_read_as_the_whole_does(void **state)
{
    enum { LONGEST = 20 * RATE, SHORTEST_WITH_GAPS = 10 * RATE };
    uint64_t seed = 3342;
    float *samples = make_samples(seed, PRIMING + LONGEST);
    for (uint32_t round = 0; round < 112; round++) {
        recording r = {.engine = *state,
                       .spec = random_spec(&seed, round),
                       .samples = samples + (size_t)PRIMING * CHANNELS};
        r.frames = LONGEST - random_below(&seed, LONGEST / 2);
        if (round % 9 < 2)
            r.frames = 100 + random_length(&seed, LONGEST - 100);
        r.is_primed = random_below(&seed, 2);

        int64_t cuts[MOST_CUTS], cut = 0;
        const size_t count = 1 + random_below(&seed, MOST_CUTS);
        for (size_t i = 0; i < count; i++) {
            cut += random_length(&seed, r.frames - cut);
            cuts[i] = cut;
        }
        /* The gaps lie at a cut, or within a warm-up, or before it. */
        for (size_t i = 0; i < MOST_GAPS; i++) {
            const int64_t near = cuts[random_below(&seed, (uint32_t)count)];
            r.gaps[i] = -1;
            if (r.frames >= SHORTEST_WITH_GAPS && random_below(&seed, 3) == 0)
                r.gaps[i] = near - random_length(&seed, near) / 8 * 8;
        }

        wf_measure *whole = measure_part(&r, 0, r.frames);
        wf_measure *merged = measure_in_parts(&r, cuts, count, random_below(&seed, 2));
        assert_ok(wf_measure_finish(whole));
        assert_ok(wf_measure_finish(merged));
        if (r.spec.parts & WF_MEASURE_LOUDNESS)
            compare_loudness(merged, whole);
        for (uint32_t lane = 0; lane < wf_mix_lanes(r.spec.mix, CHANNELS); lane++)
            compare_lane(merged, whole, r.spec.parts, lane);
        wf_measure_destroy(whole);
        wf_measure_destroy(merged);
    }
    free(samples);
}

/* Each channel has one decaying sound in digital silence. The left one begins with the first sample. */
static void events_in_silence_merge_wherever_they_are_cut(void **state)
{
    enum { FRAMES = 8 * RATE, LONGEST_EVENT = 3 * RATE };
    uint64_t seed = 12;
    for (uint32_t round = 0; round < 42; round++) {
        float *samples = noise(seed, (size_t)FRAMES * CHANNELS);
        const int64_t length = 2 + random_length(&seed, LONGEST_EVENT);
        const int64_t starts[CHANNELS] = {0, FRAMES - length - random_length(&seed, FRAMES - length)};
        for (int64_t i = 0; i < (int64_t)FRAMES * CHANNELS; i++) {
            const int64_t age = i / CHANNELS - starts[i % CHANNELS];
            const double wave = cos(2 * M_PI * 90 * (double)age / RATE) + 1e-3 * (double)samples[i];
            samples[i] = 0;
            if (age >= 0 && age < length)
                samples[i] = (float)(wave * exp(-4 * (double)age / (double)length));
        }
        const recording r = {.engine = *state,
                             .spec = random_spec(&seed, round),
                             .samples = samples,
                             .frames = FRAMES,
                             .gaps = {-1, -1, -1}};
        const int64_t early = random_length(&seed, length), late = starts[1] + random_length(&seed, length);
        const int64_t cuts[] = {MIN(early, late), MAX(early, late)};
        wf_measure *whole = measure_part(&r, 0, FRAMES);
        wf_measure *merged = measure_in_parts(&r, cuts, COUNT(cuts), random_below(&seed, 2));
        assert_ok(wf_measure_finish(whole));
        assert_ok(wf_measure_finish(merged));
        for (uint32_t lane = 0; lane < wf_mix_lanes(r.spec.mix, CHANNELS); lane++)
            compare_lane(merged, whole, r.spec.parts, lane);
        wf_measure_destroy(whole);
        wf_measure_destroy(merged);
        free(samples);
    }
}

static float *steps_of_tone(const double *levels_db, size_t steps, size_t step_frames)
{
    float *samples = allocate(steps * step_frames * CHANNELS, sizeof *samples);
    for (size_t i = 0; i < steps * step_frames; i++) {
        const double sample =
            pow(10, levels_db[i / step_frames] / 20) * sin(2 * M_PI * 1000 * (double)i / RATE + 0.4);
        samples[CHANNELS * i] = samples[CHANNELS * i + 1] = (float)sample;
    }
    return samples;
}

/* These are the first four test signals of EBU Tech 3342: steps of a tone, each 20 s long. */
static void a_merged_range_is_that_of_the_standard(void **state)
{
    enum { STEP = 20 * RATE };
    static const struct {
        size_t steps;
        double levels_db[5], range;
    } cases[] = {
        {2, {-20, -30}, 10}, {2, {-20, -15}, 5}, {2, {-40, -20}, 20}, {5, {-50, -35, -20, -35, -50}, 15}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        float *samples = steps_of_tone(cases[i].levels_db, cases[i].steps, STEP);
        const recording r = {.engine = *state,
                             .spec = {.rate = RATE, .channels = CHANNELS, .parts = WF_MEASURE_LOUDNESS},
                             .samples = samples,
                             .frames = (int64_t)cases[i].steps * STEP,
                             .gaps = {-1, -1, -1}};
        wf_measure *m = measure_in_parts(&r, (int64_t[]){STEP - 77, STEP + 9000}, 2, false);
        assert_near(wf_measure_loudness(m).range, cases[i].range, 0.01);
        wf_measure_destroy(m);
        free(samples);
    }
}

static void a_cleared_part_reads_only_its_own_audio(void **state)
{
    enum { STEP = 10 * RATE };
    float *samples = steps_of_tone((double[]){-6, -20, -20}, 3, STEP);
    const wf_measure_spec spec = {
        .rate = RATE, .channels = CHANNELS, .parts = EVERY_PART, .size = 1024, .bands_per_octave = 1};
    wf_measure *m;
    assert_ok(wf_measure_create(*state, &spec, &m));
    assert_ok(wf_measure_add(m, samples, (int64_t)2 * STEP));
    wf_measure_clear(m);
    assert_ok(wf_measure_add(m, samples + (size_t)2 * STEP * CHANNELS, STEP));
    assert_ok(wf_measure_finish(m));
    wf_curve bands;
    assert_ok(wf_measure_bands(m, 0, WF_OVERALL, &bands));
    assert_near(wf_curve_at(&bands, 1000), -20, 0.01);
    assert_near(wf_measure_levels(m, 1).rms_db, -20, 0.001);
    assert_near(wf_measure_level(m, 0, WF_OVERALL), -20, 0.001);
    assert_near(wf_measure_tone(m, 0, WF_OVERALL).db, -20, 0.001);
    assert_near(wf_measure_loudness(m).range, 0, 0.001);
    wf_curve_free(&bands);
    wf_measure_destroy(m);
    free(samples);
}

static void parts_that_do_not_belong_together_are_refused(void **state)
{
    float *samples = make_samples(1, 300);
    recording r = {.engine = *state,
                   .spec = {.rate = RATE, .channels = CHANNELS, .parts = WF_MEASURE_LEVELS},
                   .samples = samples,
                   .gaps = {-1, -1, -1}};
    wf_measure *first = measure_part(&r, 0, 100), *second = measure_part(&r, 100, 200),
               *third = measure_part(&r, 200, 300);
    r.spec.offset_db = 1;
    wf_measure *calibrated = measure_part(&r, 100, 200);
    assert_int_equal(wf_measure_seek(first, 5), WF_INVALID);
    assert_int_equal(wf_measure_merge(third, first), WF_INVALID);
    assert_contains(wf_last_error(), "ends at frame 100");
    assert_int_equal(wf_measure_merge(calibrated, first), WF_INVALID);
    assert_contains(wf_last_error(), "different specs");
    assert_ok(wf_measure_merge(second, first));
    assert_int_equal(wf_measure_merge(second, first), WF_INVALID);
    assert_ok(wf_measure_finish(second));
    assert_int_equal(wf_measure_merge(third, second), WF_INVALID);
    assert_contains(wf_last_error(), "finished");
    wf_measure_destroy(first);
    wf_measure_destroy(second);
    wf_measure_destroy(third);
    wf_measure_destroy(calibrated);
    free(samples);
}

int run_merge_tests(void)
{
    const struct CMUnitTest merging[] = {
        cmocka_unit_test(merged_parts_read_as_the_whole_does),
        cmocka_unit_test(events_in_silence_merge_wherever_they_are_cut),
        cmocka_unit_test(a_merged_range_is_that_of_the_standard),
        cmocka_unit_test(a_cleared_part_reads_only_its_own_audio),
        cmocka_unit_test(parts_that_do_not_belong_together_are_refused),
    };
    return cmocka_run_group_tests(merging, open_engine, close_engine);
}
