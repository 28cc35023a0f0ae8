/* These tests call every public function with bad arguments. wavefall/status.h says what each must give. */
#include <wavefall/wavefall.h>

#include "suite.h"

enum { RATE = 8000, FRAMES = 2048 };

#define UNKNOWN 99 /* No enumeration has this value. */

#define NOT_A_NUMBER ((double)NAN)
#define assert_nan(value) assert_true(isnan(value))

/* Another error is made first, so that the cause cannot be left over from an earlier call. */
#define assert_refused(call, cause)              \
    do {                                         \
        wf_curve_create(0, NULL);                \
        assert_int_equal(call, WF_INVALID);      \
        assert_contains(wf_last_error(), cause); \
    } while (0)

static const float samples[2 * FRAMES] = {0.5f, -0.25f};

static int open_engine(void **state)
{
    return (int)wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_CPU}, (wf_engine **)state);
}

static int close_engine(void **state)
{
    wf_engine_close(*state);
    return 0;
}

static void engines_check_their_arguments(void **state)
{
    wf_engine *engine = *state;
    assert_refused(wf_engine_open(NULL, &engine), "wf_engine_open was given NULL for the spec");
    assert_null(engine);
    assert_refused(wf_engine_open(&(wf_engine_spec){0}, NULL), "wf_engine_open");
    assert_refused(wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_COUNT}, &engine), "back end");
    assert_refused(wf_engine_open(&(wf_engine_spec){.indexed = true}, &engine), "numbered");
    assert_refused(wf_check_backend(WF_BACKEND_COUNT), "back end");
    assert_refused(wf_check_device(NULL), "wf_list_devices");
    assert_refused(wf_check_device(&(wf_device){.backend = UNKNOWN}), "back end");
    assert_int_equal(wf_list_devices(NULL, 4), 0);
    assert_string_equal(wf_engine_device(NULL)->name, "");
    assert_string_equal(wf_engine_failure(NULL), "");
    assert_string_equal(wf_engine_skipped(NULL), "");
    wf_engine_accelerate(NULL);
    wf_engine_set_cancellation(NULL, (wf_cancellation){0});
    wf_engine_close(NULL);
}

static void histograms_check_their_arguments(void **state)
{
    const wf_histogram_spec good = {.size = 64,
                                    .channels = 2,
                                    .rate = RATE,
                                    .axis = {WF_SCALE_LINEAR, 0, 4000},
                                    .columns = 4,
                                    .rows = 3,
                                    .low_db = -60};
    wf_histogram *histogram;
    wf_histogram_spec bad[4] = {good, good, good, good};
    bad[0].rows = 0;
    bad[1].high_db = NOT_A_NUMBER;
    bad[2].size = 65;
    bad[3].rows = bad[3].columns = WF_MAX_ROWS;
    static const char *const causes[] = {"columns and rows", "rising levels", "power of two", "cells"};
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_refused(wf_histogram_create(*state, &bad[i], &histogram), causes[i]);
    assert_refused(wf_histogram_create(NULL, &good, &histogram), "NULL");

    uint32_t counts[2 * 4 * 3];
    const wf_audio mono = wf_audio_of(samples, FRAMES, 1), stereo = wf_audio_of(samples, FRAMES, 2);
    const wf_grid grid = wf_grid_of_hop(0, 4), pooled = wf_grid_of_span(0, 100, 4);
    assert_ok(wf_histogram_create(*state, &good, &histogram));
    assert_refused(wf_histogram_run(histogram, &mono, &grid, 0, 1, counts), "2 channels");
    assert_refused(wf_histogram_run(histogram, &stereo, &pooled, 0, 1, counts), "one FFT frame");
    assert_refused(wf_histogram_run(histogram, &stereo, &grid, 0, UINT32_MAX, counts), "at a time");
    assert_refused(wf_histogram_run(histogram, &stereo, &grid, 0, 1, NULL), "NULL");
    assert_int_equal(wf_histogram_points(histogram, 3), 9);
    assert_int_equal(
        wf_histogram_points(histogram, 4) + wf_histogram_cells(NULL) + wf_histogram_most_frames(NULL), 0);
    wf_histogram_destroy(histogram);
    wf_histogram_destroy(NULL);
}

static void audio_and_histories_check_their_arguments(void **state)
{
    (void)state;
    assert_int_equal(wf_audio_of(NULL, 5, 1).end, 0);
    assert_int_equal(wf_audio_of(samples, -1, 1).end, 0);
    assert_int_equal(wf_audio_of(samples, 5, WF_MAX_CHANNELS + 1).channels, 0);
    assert_int_equal(wf_audio_of(NULL, 0, 2).channels, 2);
    int64_t frames = 5;
    assert_null(wf_audio_run(&(wf_audio){.samples = samples}, 0, &frames));
    assert_int_equal(frames, 0);
    assert_null(wf_audio_run(NULL, 0, NULL));
    assert_int_equal(wf_count_unusable(NULL, 5), 0);

    wf_history *history;
    assert_refused(wf_history_create(1, 10, NULL), "wf_history_create");
    assert_refused(wf_history_create(0, 10, &history), "channels");
    assert_refused(wf_history_create(1, 0, &history), "frames");
    assert_ok(wf_history_create(1, 10, &history));
    wf_history_append(history, samples, 4);
    wf_history_append(history, NULL, 4);
    wf_history_append(history, samples, -4);
    wf_history_restart(history, -1);
    wf_history_trim(history, -1);
    assert_true(wf_history_audio(history).first == 0 && wf_history_audio(history).end == 4);
    wf_history_trim(history, 1);
    wf_history_trim(history, INT64_MAX);
    assert_int_equal(wf_history_audio(history).first, 4);
    wf_history_destroy(history);

    wf_history_append(NULL, samples, 4);
    wf_history_restart(NULL, 0);
    wf_history_trim(NULL, 1);
    wf_history_destroy(NULL);
    assert_int_equal(wf_history_audio(NULL).end, 0);
}

static void grids_check_their_arguments(void **state)
{
    (void)state;
    const wf_grid made[] = {wf_grid_of_hop(0, 0),         wf_grid_of_hop(INT64_MIN, 1),
                            wf_grid_of_hop(0, INT64_MAX), wf_grid_of_span(NOT_A_NUMBER, 1, 1),
                            wf_grid_of_span(0, -1, 1),    wf_grid_of_span(0, 1e300, 1),
                            wf_grid_of_span(0, 1, 0)};
    for (size_t i = 0; i < COUNT(made); i++)
        assert_true(made[i].origin == 0 && made[i].hop == 0 && made[i].frames == 0);
    enum { BAD_GRIDS = 4 };
    const wf_grid *const bad[BAD_GRIDS] = {NULL, &(wf_grid){.frames = 1}, &(wf_grid){.hop = 1},
                                           &(wf_grid){.hop = INT64_MAX, .frames = 9}};
    for (size_t i = 0; i < BAD_GRIDS; i++) {
        assert_near(wf_grid_span(bad[i]), 0, 0);
        assert_int_equal(wf_grid_columns(bad[i], 100), 0);
        assert_int_equal(wf_grid_centre(bad[i], 3), 0);
        assert_int_equal(wf_grid_first_sample(bad[i], 16, 3), 0);
        assert_int_equal(wf_grid_end_sample(bad[i], 16, 3), 0);
        assert_int_equal(wf_grid_ready(bad[i], 16, 100), 0);
    }
    const wf_grid grid = wf_grid_of_hop(0, 1000);
    assert_int_equal(wf_grid_centre(&grid, INT64_MAX), 0);
    assert_int_equal(wf_grid_ready(&grid, 16, INT64_MAX), 0);
    assert_int_equal(wf_grid_columns(&grid, WF_MAX_POSITION), WF_MAX_POSITION / 1000 + 1);
}

static void scales_and_windows_check_their_arguments(void **state)
{
    (void)state;
    enum { BAD_AXES = 3 };
    const wf_axis *const bad[BAD_AXES] = {NULL,
                                          &(wf_axis){.scale = WF_SCALE_COUNT, .low_hz = 1, .high_hz = 2},
                                          &(wf_axis){.scale = WF_SCALE_LOG, .high_hz = 2}};
    for (size_t i = 0; i < BAD_AXES; i++) {
        assert_nan(wf_axis_position(bad[i], 1.5));
        assert_nan(wf_axis_hz(bad[i], 0.5));
    }
    assert_nan(wf_scale_corner_hz(WF_SCALE_COUNT));
    assert_nan(wf_weighting_db(WF_WEIGHTING_COUNT, 1000));
    assert_string_equal(wf_nearest_note(0, 440).name, "");
    assert_nan(wf_nearest_note(NOT_A_NUMBER, 440).cents);
    assert_nan(wf_nearest_note(-440, -440).cents);

    float weights[4] = {7, 7, 7, 7};
    void (*const fills[])(wf_window, uint32_t, float *) = {wf_window_fill, wf_window_fill_slope};
    for (size_t i = 0; i < COUNT(fills); i++) {
        fills[i]((wf_window){0}, 4, NULL);
        fills[i]((wf_window){0}, 0, weights);
        fills[i]((wf_window){0}, 3, weights);
        fills[i]((wf_window){.kind = WF_WINDOW_COUNT}, 4, weights);
        fills[i]((wf_window){.kind = WF_WINDOW_KAISER, .beta = 1e9}, 4, weights);
    }
    for (size_t i = 0; i < COUNT(weights); i++)
        assert_near(weights[i], 7, 0);
}

static void curves_check_their_arguments(void **state)
{
    (void)state;
    const wf_curve hollow = {.count = 2};
    wf_curve curve = hollow;
    assert_int_equal(wf_curve_create(1, NULL), WF_INVALID);
    assert_refused(wf_curve_create(SIZE_MAX / 2, &curve), "points");
    assert_int_equal(curve.count, 0);
    assert_refused(wf_curve_copy(NULL, &curve), "wf_curve_copy");
    assert_refused(wf_curve_copy(&hollow, &curve), "points");
    assert_refused(wf_curve_copy(&curve, NULL), "wf_curve_copy");
    assert_refused(wf_curve_copy(&curve, &curve), "itself");
    assert_refused(wf_curve_parse(NULL, 9, &curve), "text");
    assert_refused(wf_curve_parse(NULL, 0, &curve), "fewer than two");
    assert_refused(wf_curve_parse("1 2\n3 4", 7, NULL), "wf_curve_parse");
    assert_nan(wf_curve_at(NULL, 1000));
    assert_nan(wf_curve_at(&hollow, 1000));
    assert_int_equal(wf_curve_find(NULL, 1000), 0);
    assert_int_equal(wf_curve_find(&hollow, 1000), 0);
    wf_curve_free(NULL);
}

static void meters_scopes_and_mixes_check_their_arguments(void **state)
{
    (void)state;
    wf_meter meter = {0};
    wf_meter_add(NULL, 1, samples, 4);
    wf_meter_add(&meter, 1, NULL, 4);
    wf_meter_add(&meter, WF_MAX_CHANNELS + 1, samples, 4);
    wf_meter_merge(&meter, NULL);
    wf_meter_merge(NULL, &meter);
    assert_int_equal(meter.samples, 0);
    assert_nan(wf_meter_peak_db(NULL));
    assert_nan(wf_meter_rms_db(NULL));
    assert_nan(wf_peak(NULL, 4));
    assert_near(wf_peak(NULL, 0), 0, 0);
    assert_nan(wf_trigger(NULL, 4));
    assert_nan(wf_correlation(NULL, samples, 4));
    assert_nan(wf_correlation(samples, NULL, 4));

    const wf_mix unknown = {.kind = UNKNOWN}, mid = {.kind = WF_MIX_MID};
    assert_int_equal(wf_mix_lanes(unknown, 2), 0);
    assert_int_equal(wf_mix_lanes(mid, 0), 0);
    assert_int_equal(wf_mix_fewest_channels(unknown), 0);
    assert_false(wf_mix_keeps_channels(unknown));
    assert_near(wf_mix_sample(mid, NULL, 2), 0, 0);
    assert_near(wf_mix_sample(mid, samples, 0), 0, 0);
    assert_near(wf_mix_sample_at(mid, NULL, 0), 0, 0);
    assert_near(wf_mix_sample_at(mid, &(wf_audio){.samples = samples, .channels = 2, .end = 1}, 0), 0, 0);

    float level = -30;
    wf_pool_levels(WF_POOL_COUNT, &level, samples, 1, 1);
    wf_pool_levels(WF_POOL_MAX, &level, samples, 1, -1);
    wf_pool_levels(WF_POOL_MAX, &level, NULL, 1, 1);
    wf_pool_levels(WF_POOL_MAX, NULL, samples, 1, 1);
    assert_near(level, -30, 0);
}

static void pitch_checks_its_arguments(void **state)
{
    (void)state;
    wf_pitch *pitch;
    assert_int_equal(wf_pitch_reach(NOT_A_NUMBER), 0);
    assert_refused(wf_pitch_create(RATE, NULL), "wf_pitch_create");
    assert_refused(wf_pitch_create(0, &pitch), "rate");
    assert_ok(wf_pitch_create(RATE, &pitch));
    const wf_audio audio = wf_audio_of(samples, FRAMES, 2);
    const wf_mix mid = {.kind = WF_MIX_MID};
    float hz = -1;
    wf_pitch_at(NULL, &audio, mid, 0, &hz);
    wf_pitch_at(pitch, NULL, mid, 0, &hz);
    wf_pitch_at(pitch, &audio, (wf_mix){.kind = UNKNOWN}, 0, &hz);
    wf_pitch_at(pitch, &audio, mid, INT64_MAX, &hz);
    wf_pitch_at(pitch, &audio, mid, 0, NULL);
    assert_near(hz, -1, 0);
    wf_pitch_at(pitch, &audio, (wf_mix){.kind = WF_MIX_CHANNEL, .channel = UINT32_MAX}, 0, &hz);
    assert_near(hz, 0, 0);
    assert_int_equal(wf_pitch_newest(NULL, &audio), 0);
    assert_int_equal(wf_pitch_newest(pitch, NULL), 0);
    wf_pitch_destroy(pitch);
    wf_pitch_destroy(NULL);
}

static void complex_transforms_check_their_arguments(void **state)
{
    wf_fft *fft;
    wf_complex points[8] = {0};
    assert_refused(wf_fft_create(NULL, 4, &fft), "engine");
    assert_refused(wf_fft_create(*state, 4, NULL), "wf_fft_create");
    assert_refused(wf_fft_create(*state, 1, &fft), "power of two");
    assert_ok(wf_fft_create(*state, 4, &fft));
    assert_refused(wf_fft_run(NULL, WF_FORWARD, points, points + 4, 1), "plan");
    assert_refused(wf_fft_run(fft, UNKNOWN, points, points + 4, 1), "direction");
    assert_refused(wf_fft_run(fft, WF_FORWARD, NULL, points, 1), "array");
    assert_refused(wf_fft_run(fft, WF_FORWARD, points, NULL, 1), "array");
    assert_refused(wf_fft_run(fft, WF_FORWARD, points, points + 3, 1), "overlap");
    assert_refused(wf_fft_run(fft, WF_FORWARD, points, points + 4, SIZE_MAX), "no array can hold");
    assert_ok(wf_fft_run(fft, WF_FORWARD, points, points + 4, 1));
    assert_ok(wf_fft_run(fft, WF_FORWARD, NULL, NULL, 0));
    wf_fft_destroy(fft);
    wf_fft_destroy(NULL);
}

static void bad_plan_specs_are_refused(void **state)
{
    const struct {
        const char *cause;
        wf_stft_spec spec;
    } bad[] = {
        {"power of two", {.size = 1000, .channels = 1}},
        {"power of two", {.size = 8, .channels = 1}},
        {"power of two", {.size = 2 * WF_MAX_FFT, .channels = 1}},
        {"channels", {.size = 64, .channels = 65}},
        {"lacks", {.size = 64, .channels = 1, .mix.kind = WF_MIX_SIDE}},
        {"lacks", {.size = 64, .channels = 2, .mix = {.kind = WF_MIX_CHANNEL, .channel = 2}}},
        {"mix is unknown", {.size = 64, .channels = 1, .mix.kind = UNKNOWN}},
        {"window", {.size = 64, .channels = 1, .window.kind = WF_WINDOW_COUNT}},
        {"beta", {.size = 64, .channels = 1, .window = {.kind = WF_WINDOW_KAISER, .beta = NOT_A_NUMBER}}},
        {"pool", {.size = 64, .channels = 1, .pool = WF_POOL_COUNT}},
        {"unit", {.size = 64, .channels = 1, .unit = WF_UNIT_COUNT}},
        {"mode", {.size = 64, .channels = 1, .mode = WF_MODE_COUNT}},
        {"needs rows", {.size = 64, .channels = 1, .mode = WF_MODE_MULTIRES}},
        {"max_hop", {.size = 64, .channels = 1, .max_hop = -1}},
        {"axis", {.size = 64, .channels = 1, .rows = 9, .axis.high_hz = 100, .rate = RATE}},
        {"axis",
         {.size = 64, .channels = 1, .rows = 9, .axis = {.low_hz = 1, .high_hz = 4001}, .rate = RATE}},
    };
    wf_stft *stft;
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_refused(wf_stft_create(*state, &bad[i].spec, &stft), bad[i].cause);
        assert_null(stft);
    }
    const wf_stft_spec good = {.size = 64, .channels = 1};
    assert_refused(wf_stft_create(NULL, &good, &stft), "engine");
    assert_refused(wf_stft_create(*state, NULL, &stft), "spec");
    assert_refused(wf_stft_create(*state, &good, NULL), "wf_stft_create");
    assert_int_equal(wf_stft_sizes_of(NULL).reach, 0);
    assert_int_equal(wf_stft_sizes_of(&bad[0].spec).reach, 0);
    assert_int_equal(wf_stft_window_of(NULL).kind, WF_WINDOW_HANN);
    assert_int_equal(wf_stft_window_of(&(wf_stft_spec){.window.kind = UNKNOWN}).kind, WF_WINDOW_HANN);
}

typedef wf_status run_function(wf_stft *, const wf_audio *, const wf_grid *, int64_t, size_t, float *);

static void plans_check_their_arguments(void **state)
{
    wf_stft *stft;
    assert_ok(wf_stft_create(*state, &(wf_stft_spec){.size = 16, .channels = 1}, &stft));
    const wf_audio audio = wf_audio_of(samples, FRAMES, 1), stereo = wf_audio_of(samples, FRAMES, 2);
    const wf_audio hollow = {.channels = 1, .end = 9, .capacity = 9};
    const wf_audio overfull = {.samples = samples, .channels = 1, .end = 9, .capacity = 8};
    const wf_grid grid = wf_grid_of_hop(0, 4), no_grid = {0};
    float levels[9];
    run_function *const runs[] = {wf_stft_run, wf_stft_preview};
    for (size_t i = 0; i < COUNT(runs); i++) {
        assert_refused(runs[i](NULL, &audio, &grid, 0, 1, levels), "plan");
        assert_refused(runs[i](stft, NULL, &grid, 0, 1, levels), "audio");
        assert_refused(runs[i](stft, &audio, NULL, 0, 1, levels), "grid");
        assert_refused(runs[i](stft, &audio, &grid, 0, 1, NULL), "levels");
        assert_refused(runs[i](stft, &stereo, &grid, 0, 1, levels), "not 2");
        assert_refused(runs[i](stft, &hollow, &grid, 0, 1, levels), "no samples");
        assert_refused(runs[i](stft, &overfull, &grid, 0, 1, levels), "capacity");
        assert_refused(runs[i](stft, &audio, &no_grid, 0, 1, levels), "hop");
        assert_refused(runs[i](stft, &audio, &grid, INT64_MAX, 1, levels), "too far");
        assert_refused(runs[i](stft, &audio, &grid, 0, SIZE_MAX, levels), "no array can hold");
        assert_ok(runs[i](stft, &audio, &grid, 0, 0, NULL));
        assert_ok(runs[i](stft, &audio, &grid, 0, 1, levels));
    }
    assert_int_equal(wf_stft_column_size(NULL), 0);
    assert_int_equal(wf_stft_fewest_columns(NULL, &grid), 0);
    assert_int_equal(wf_stft_fewest_columns(stft, &no_grid), 0);
    wf_stft_destroy(stft);
    wf_stft_destroy(NULL);
}

static void bad_measurement_specs_are_refused(void **state)
{
    const wf_calibration falling = {.response = {.count = 2, .hz = (float[]){2, 1}, .db = (float[]){0, 0}}};
    const struct {
        const char *cause;
        wf_measure_spec spec;
    } bad[] = {
        {"rate", {.rate = NOT_A_NUMBER, .channels = 1}},
        {"channels", {.rate = RATE}},
        {"mix", {.rate = RATE, .channels = 1, .mix.kind = UNKNOWN}},
        {"part", {.rate = RATE, .channels = 1, .parts = 1024}},
        {"loudest", {.rate = RATE, .channels = 1, .mix.kind = WF_MIX_MAX, .parts = WF_MEASURE_PITCH}},
        {"bands", {.rate = RATE, .channels = 1, .parts = WF_MEASURE_BANDS}},
        {"power of two", {.rate = RATE, .channels = 1, .parts = WF_MEASURE_BANDWIDTH}},
        {"window",
         {.rate = RATE, .channels = 1, .parts = WF_MEASURE_TRACE, .size = 64, .window.kind = UNKNOWN}},
        {"tone", {.rate = RATE, .channels = 1, .low_hz = -1}},
        {"time constant", {.rate = RATE, .channels = 1, .memory_s = -1}},
        {"weighting", {.rate = RATE, .channels = 1, .weighting = WF_WEIGHTING_COUNT}},
        {"offset", {.rate = RATE, .channels = 1, .offset_db = NOT_A_NUMBER}},
        {"points", {.rate = RATE, .channels = 1, .response.count = 2}},
        {"rise", {.rate = RATE, .channels = 1, .calibrations = &falling}},
    };
    wf_measure *m;
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_refused(wf_measure_create(*state, &bad[i].spec, &m), bad[i].cause);
        assert_null(m);
    }
    wf_measure_spec spec = {.rate = RATE, .channels = 1};
    assert_refused(wf_measure_create(NULL, &spec, &m), "engine");
    assert_refused(wf_measure_create(*state, NULL, &m), "spec");
    assert_refused(wf_measure_create(*state, &spec, NULL), "wf_measure_create");
    memset(spec.layout, 'F', sizeof spec.layout);
    assert_refused(wf_measure_create(*state, &spec, &m), "layout");
}

static void assert_no_reading_of_period(const wf_measure *m, uint32_t lane, wf_period period,
                                        const char *cause)
{
    wf_curve curve = {.count = 1};
    assert_nan(wf_measure_level(m, lane, period));
    assert_nan(wf_measure_tone(m, lane, period).low_hz);
    assert_refused(wf_measure_bands(m, lane, period, &curve), cause);
    assert_int_equal(curve.count, 0);
    curve.count = 1;
    assert_refused(wf_measure_trace(m, lane, period, 0, false, &curve), cause);
    assert_int_equal(curve.count, 0);
}

static void assert_no_reading(const wf_measure *m, uint32_t lane, const char *cause)
{
    assert_nan(wf_measure_levels(m, lane).peak_db);
    assert_nan(wf_measure_bandwidth(m, lane).hz);
    assert_nan(wf_measure_pitch(m, lane));
    assert_no_reading_of_period(m, lane, WF_OVERALL, cause);
}

static void readings_check_their_part_lane_and_period(void **state)
{
    wf_measure_spec spec = {.rate = RATE, .channels = 2, .size = 64, .bands_per_octave = 3};
    wf_measure *bare, *full;
    assert_ok(wf_measure_create(*state, &spec, &bare));
    spec.parts = 2 * WF_MEASURE_TRACE - 1;
    assert_ok(wf_measure_create(*state, &spec, &full));
    assert_ok(wf_measure_add(bare, samples, FRAMES));
    assert_ok(wf_measure_add(full, samples, FRAMES));

    assert_no_reading(NULL, 0, "NULL for the measurement");
    assert_no_reading(bare, 0, "not asked for");
    assert_no_reading(full, 2, "no lane 2");
    assert_no_reading(full, UINT32_MAX, "no lane");
    assert_no_reading_of_period(full, 0, WF_RECENT, "time constant");
    assert_no_reading_of_period(full, 0, UNKNOWN, "period");
    assert_nan(wf_measure_loudness(NULL).integrated);
    assert_nan(wf_measure_loudness(bare).range);
    assert_near(wf_measure_noise_bins(NULL), 0, 0);
    assert_near(wf_measure_noise_bins(bare), 0, 0);
    assert_refused(wf_measure_bands(full, 0, WF_OVERALL, NULL), "wf_measure_bands");
    assert_refused(wf_measure_trace(full, 0, WF_OVERALL, 0, false, NULL), "wf_measure_trace");
    assert_near(wf_measure_levels(full, 1).peak_db, 20 * log10(0.25), 1e-4);
    wf_measure_destroy(bare);
    wf_measure_destroy(full);
}

static void measurements_check_what_they_are_given(void **state)
{
    const wf_measure_spec spec = {.rate = RATE, .channels = 1, .parts = WF_MEASURE_LEVELS};
    assert_refused(wf_measure_add(NULL, samples, 1), "wf_measure_add");
    assert_refused(wf_measure_finish(NULL), "wf_measure_finish");
    assert_refused(wf_measure_retune(NULL, &spec), "wf_measure_retune");
    assert_refused(wf_measure_seek(NULL, 0), "wf_measure_seek");
    assert_int_equal(wf_measure_warm_up(NULL), 0);
    wf_measure_prime(NULL, samples, 1);
    wf_measure_skim(NULL, samples, 1);
    wf_measure_gap(NULL);
    wf_measure_clear(NULL);
    wf_measure_destroy(NULL);

    wf_measure *m;
    assert_ok(wf_measure_create(*state, &spec, &m));
    assert_refused(wf_measure_seek(m, -1), "position");
    assert_refused(wf_measure_seek(m, INT64_MAX), "position");
    assert_refused(wf_measure_add(m, NULL, 1), "samples");
    assert_refused(wf_measure_add(m, samples, -1), "-1 more frames");
    assert_refused(wf_measure_retune(m, NULL), "spec");
    assert_refused(wf_measure_retune(m, &(wf_measure_spec){.weighting = UNKNOWN}), "weighting");
    assert_refused(wf_measure_retune(m, &(wf_measure_spec){.memory_s = 1}), "time constant");
    assert_refused(wf_measure_merge(m, NULL), "wf_measure_merge");
    assert_refused(wf_measure_merge(NULL, m), "wf_measure_merge");
    assert_refused(wf_measure_merge(m, m), "itself");
    wf_measure_prime(m, NULL, 1);
    wf_measure_skim(m, NULL, 1);
    assert_ok(wf_measure_add(m, samples, 1));

    assert_ok(wf_measure_finish(m));
    assert_refused(wf_measure_add(m, samples, 2), "finished");
    wf_measure_skim(m, samples, 2);
    wf_measure_clear(m);
    assert_near(wf_measure_levels(m, 0).dc, 0.5, 0);
    wf_measure_destroy(m);
}

int run_argument_tests(void)
{
    const struct CMUnitTest arguments[] = {
        cmocka_unit_test(engines_check_their_arguments),
        cmocka_unit_test(histograms_check_their_arguments),
        cmocka_unit_test(audio_and_histories_check_their_arguments),
        cmocka_unit_test(grids_check_their_arguments),
        cmocka_unit_test(scales_and_windows_check_their_arguments),
        cmocka_unit_test(curves_check_their_arguments),
        cmocka_unit_test(meters_scopes_and_mixes_check_their_arguments),
        cmocka_unit_test(pitch_checks_its_arguments),
        cmocka_unit_test(complex_transforms_check_their_arguments),
        cmocka_unit_test(bad_plan_specs_are_refused),
        cmocka_unit_test(plans_check_their_arguments),
        cmocka_unit_test(bad_measurement_specs_are_refused),
        cmocka_unit_test(readings_check_their_part_lane_and_period),
        cmocka_unit_test(measurements_check_what_they_are_given),
    };
    return cmocka_run_group_tests(arguments, open_engine, close_engine);
}
