/* This program uses every name in the headers of release 0.1, and fills structs by position where it can. It
 * prints each result that differs from what theory gives. It must build and pass without any change. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <wavefall/wavefall.h>

/* Later releases may add fields at the ends of structs. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum { RATE = 48000, FRAMES = 4 * RATE, SIZE = 4096, BINS = SIZE / 2 + 1, TONE_BIN = 64 };

#define TONE_HZ 750.0
#define TONE_DB (-6.0206)

#define EXPECT_NEAR(value, wanted, tolerance) expect(#value, (double)(value), wanted, tolerance)
#define EXPECT(value, wanted) EXPECT_NEAR(value, wanted, 0)
#define EXPECT_OK(call) EXPECT(call, WF_OK)
#define EXPECT_TEXT(text, wanted) EXPECT(strcmp(text, wanted), 0)

static float tone[FRAMES];
static int failures;

static void expect(const char *what, double value, double wanted, double tolerance)
{
    if (fabs(value - wanted) <= tolerance)
        return;
    printf("%s is %g and not %g\n", what, value, wanted);
    failures++;
}

static void expect_rising(const int *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        EXPECT(values[i], (double)i);
}

#define EXPECT_IN_ORDER(...) expect_rising((int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__} / sizeof(int))

static void use_constants(void)
{
    EXPECT_IN_ORDER(WF_OK, WF_INVALID, WF_NO_MEMORY, WF_NO_DEVICE, WF_DEVICE_FAILED);
    EXPECT_IN_ORDER(WF_BACKEND_AUTO, WF_BACKEND_CUDA, WF_BACKEND_OPENCL, WF_BACKEND_CPU);
    EXPECT_IN_ORDER(WF_WINDOW_HANN, WF_WINDOW_HAMMING, WF_WINDOW_BLACKMAN, WF_WINDOW_BLACKMAN_HARRIS,
                    WF_WINDOW_NUTTALL, WF_WINDOW_FLAT_TOP, WF_WINDOW_KAISER, WF_WINDOW_RECTANGULAR);
    EXPECT_IN_ORDER(WF_SCALE_LOG, WF_SCALE_LINEAR, WF_SCALE_MEL, WF_SCALE_BARK, WF_SCALE_ERB);
    EXPECT_IN_ORDER(WF_MIX_ALL, WF_MIX_MAX, WF_MIX_MID, WF_MIX_SIDE, WF_MIX_CHANNEL);
    EXPECT_IN_ORDER(WF_MODE_STANDARD, WF_MODE_REASSIGNED, WF_MODE_MULTIRES);
    EXPECT_IN_ORDER(WF_WEIGHTING_Z, WF_WEIGHTING_A, WF_WEIGHTING_C);
    EXPECT_IN_ORDER(WF_POOL_MAX, WF_POOL_MEAN);
    const int counts[] = {WF_BACKEND_COUNT,   WF_WINDOW_COUNT,    WF_SCALE_COUNT,         WF_MODE_COUNT,
                          WF_WEIGHTING_COUNT, WF_POOL_COUNT,      WF_MAX_CHANNELS,        WF_MAX_FFT,
                          WF_MAX_ROWS,        WF_MAX_KAISER_BETA, WF_MAX_BANDS_PER_OCTAVE};
    const int least[] = {4, 8, 5, 3, 3, 2, 64, 1048576, 16384, 50, 48};
    for (size_t i = 0; i < sizeof least / sizeof *least; i++)
        EXPECT(counts[i] >= least[i], true);
    EXPECT(WF_MIN_FFT <= 16, true);
    EXPECT(WF_FLOOR_DB, -200);
    EXPECT_TEXT(wf_backend_names[(wf_backend){WF_BACKEND_CPU}], "cpu");
    EXPECT_TEXT(wf_window_names[(wf_window_kind){WF_WINDOW_KAISER}], "kaiser");
    EXPECT_TEXT(wf_scale_names[(wf_scale){WF_SCALE_MEL}], "mel");
    EXPECT_TEXT(wf_mix_names[(wf_mix_kind){WF_MIX_SIDE}], "side");
    EXPECT_TEXT(wf_mode_names[(wf_mode){WF_MODE_MULTIRES}], "multires");
    EXPECT_TEXT(wf_weighting_names[(wf_weighting){WF_WEIGHTING_A}], "a");
}

static void use_audio(void)
{
    wf_history *history = NULL;
    EXPECT_OK(wf_history_create(1, 100, &history));
    wf_history_restart(history, 50);
    wf_history_append(history, tone, 120);
    wf_history_trim(history, 10);
    const wf_audio audio = wf_history_audio(history);
    EXPECT(audio.first, 80);
    EXPECT(audio.end, 170);
    EXPECT(audio.capacity * audio.channels, 100);
    EXPECT(audio.samples && audio.identity, true);
    int64_t frames = 90;
    EXPECT(*wf_audio_run(&audio, 80, &frames), (double)tone[30]);
    EXPECT(frames, 20);
    wf_history_destroy(history);
    EXPECT(wf_count_unusable((float[]){0, NAN, INFINITY}, 3), 2);

    const wf_mix mid = {WF_MIX_MID, 0}, right = {.kind = WF_MIX_CHANNEL, .channel = 1};
    const float pair[] = {0.5f, 0.25f};
    EXPECT(wf_mix_lanes(mid, 2), 1);
    EXPECT(wf_mix_fewest_channels(right), 2);
    EXPECT(wf_mix_keeps_channels(mid), false);
    EXPECT(wf_mix_sample(mid, pair, 2), 0.375);
    EXPECT(wf_mix_sample_at(right, &(wf_audio){pair, 2, 0, 1, 1, 0}, 0), 0.25);
}

static void use_grids_and_scales(void)
{
    const wf_grid grid = {0, 100 * WF_TICKS_PER_SAMPLE, 1}, pooled = wf_grid_of_span(0, 1000, 250);
    EXPECT(pooled.frames, 4);
    EXPECT(pooled.hop - 2 * pooled.origin, 0);
    EXPECT(wf_grid_span(&pooled), 1000);
    EXPECT(wf_grid_columns(&pooled, 2500), 3);
    EXPECT(wf_grid_centre(&grid, 3), 300);
    EXPECT(wf_grid_first_sample(&grid, 64, 3), 268);
    EXPECT(wf_grid_end_sample(&grid, 64, 3), 332);
    EXPECT(wf_grid_ready(&grid, 64, 332), 4);

    const wf_axis axis = {WF_SCALE_LOG, 10, 1000};
    EXPECT_NEAR(wf_axis_position(&axis, 100), 0.5, 1e-9);
    EXPECT_NEAR(wf_axis_hz(&axis, 0.5), sqrt(axis.low_hz * axis.high_hz), 1e-9);
    EXPECT(wf_scale_corner_hz(axis.scale), 0);
    const wf_note note = wf_nearest_note(880, 440);
    EXPECT_TEXT(note.name, "A");
    EXPECT_NEAR(note.octave + note.cents, 5, 1e-9);

    float weights[4];
    wf_window_fill((wf_window){WF_WINDOW_HANN, 0}, 4, weights);
    EXPECT_NEAR(weights[2], 0.5, 1e-6);
    wf_window_fill_slope((wf_window){.kind = WF_WINDOW_KAISER, .beta = 3}, 4, weights);
    EXPECT_NEAR(weights[2], 0, 1e-6);
}

static void use_curves(void)
{
    const char text[] = "100 0\n10000 -4\n";
    wf_curve parsed, copy, blank;
    EXPECT_OK(wf_curve_parse(text, strlen(text), &parsed));
    EXPECT_OK(wf_curve_copy(&parsed, &copy));
    EXPECT_OK(wf_curve_create(3, &blank));
    EXPECT(blank.count, 3);
    EXPECT_NEAR(wf_curve_at(&copy, 1000), -2, 1e-9);
    EXPECT(wf_curve_find(&copy, 1000), 1);
    wf_curve_free(&parsed);
    wf_curve_free(&copy);
    wf_curve_free(&blank);
    const wf_summit summit = wf_summit_of(0, 4, 4);
    EXPECT(summit.offset, 0.5);
    EXPECT(summit.height, 4.5);
}

static void use_instruments(void)
{
    wf_meter meter = {0}, more = {1, 0, 0, 1};
    wf_meter_add(&meter, 1, tone, FRAMES);
    EXPECT_NEAR(wf_meter_peak_db(&meter), TONE_DB, 0.001);
    EXPECT_NEAR(wf_meter_rms_db(&meter), TONE_DB, 0.001);
    wf_meter_merge(&meter, &more);
    EXPECT(meter.peak, 1);
    EXPECT(meter.clipped, 1);
    EXPECT_NEAR(meter.energy / (double)meter.samples, 0.125, 1e-6);
    EXPECT(wf_peak(tone, 64), 0.5);
    EXPECT_NEAR(remainder(wf_trigger(tone, 640), 64), 0, 0.01);
    EXPECT_NEAR(wf_correlation(tone, tone + 32, 640), -1, 1e-6);

    const wf_audio audio = wf_audio_of(tone, FRAMES, 1);
    wf_pitch *pitch = NULL;
    float hz = 0;
    EXPECT_OK(wf_pitch_create(RATE, &pitch));
    wf_pitch_at(pitch, &audio, (wf_mix){0}, wf_pitch_newest(pitch, &audio) - wf_pitch_reach(RATE), &hz);
    EXPECT_NEAR(hz, TONE_HZ, 0.5);
    wf_pitch_destroy(pitch);
}

static void use_plans(wf_engine *engine)
{
    const wf_stft_spec spec = {SIZE,
                               1,
                               {WF_WINDOW_HANN, 0},
                               {WF_MIX_ALL, 0},
                               WF_POOL_MAX,
                               0,
                               {WF_SCALE_LOG, 0, 0},
                               RATE,
                               WF_MODE_STANDARD,
                               0,
                               0};
    const wf_stft_spec by_name = {.size = SIZE,
                                  .channels = 1,
                                  .window = spec.window,
                                  .mix = spec.mix,
                                  .pool = WF_POOL_MEAN,
                                  .rows = 0,
                                  .axis = spec.axis,
                                  .rate = RATE,
                                  .mode = WF_MODE_STANDARD,
                                  .max_hop = 0,
                                  .resident_frames = 0};
    const wf_stft_sizes sizes = wf_stft_sizes_of(&by_name);
    EXPECT(sizes.shortest + sizes.longest + sizes.reach, 3 * SIZE);
    const wf_audio audio = wf_audio_of(tone, FRAMES, 1);
    const wf_grid grid = wf_grid_of_hop(SIZE, SIZE);
    static float levels_db[BINS], preview_db[BINS];
    wf_stft *stft = NULL;
    EXPECT_OK(wf_stft_create(engine, &spec, &stft));
    EXPECT(wf_stft_column_size(stft), BINS);
    EXPECT(wf_stft_fewest_columns(stft, &grid), 1);
    EXPECT_OK(wf_stft_run(stft, &audio, &grid, 0, 1, levels_db));
    EXPECT_OK(wf_stft_preview(stft, &audio, &grid, 100, 1, preview_db));
    wf_pool_levels((wf_pool){WF_POOL_MEAN}, levels_db, preview_db, BINS, 1);
    EXPECT_NEAR(levels_db[TONE_BIN], TONE_DB, 0.001);
    wf_stft_destroy(stft);

    wf_fft *fft = NULL;
    const wf_status refusal = wf_fft_create(engine, 3, &fft);
    EXPECT(refusal, WF_INVALID);
    EXPECT(strlen(wf_last_error()) > 0, true);
    wf_complex points[2] = {{1, 0}, {0, 2}}, bins[2];
    EXPECT_OK(wf_fft_create(engine, 2, &fft));
    EXPECT_OK(wf_fft_run(fft, (wf_direction){WF_FORWARD}, points, bins, 1));
    EXPECT(bins[1].im, -2);
    EXPECT_OK(wf_fft_run(fft, WF_INVERSE, bins, points, 1));
    EXPECT(points[0].re, 1);
    wf_fft_destroy(fft);
}

static void use_readings(const wf_measure *m, double offset_db)
{
    const wf_levels levels = wf_measure_levels(m, 0);
    EXPECT_NEAR(levels.peak_db, TONE_DB, 0.001);
    EXPECT_NEAR(levels.true_peak_db, TONE_DB, 0.1);
    EXPECT_NEAR(levels.rms_db, TONE_DB, 0.001);
    EXPECT_NEAR(levels.dc + (double)levels.clipped, 0, 1e-6);

    /* The K filter of ITU-R BS.1770 is 0.45 dB weaker at 750 Hz than at 1 kHz, where one channel reads -3.01.
     */
    const wf_loudness loudness = wf_measure_loudness(m);
    const double lufs[] = {loudness.momentary, loudness.short_term, loudness.integrated,
                           loudness.max_momentary, loudness.max_short_term};
    for (size_t i = 0; i < sizeof lufs / sizeof *lufs; i++)
        EXPECT_NEAR(lufs[i], TONE_DB - 3.01 - 0.45, 0.1);
    EXPECT_NEAR(loudness.range, 0, 0.1);

    const wf_period period = WF_OVERALL;
    wf_curve bands, trace;
    EXPECT_NEAR(wf_measure_level(m, 0, WF_RECENT), TONE_DB + offset_db, 0.05);
    EXPECT_OK(wf_measure_bands(m, 0, period, &bands));
    EXPECT_NEAR(wf_curve_at(&bands, 1000), TONE_DB + offset_db, 0.1);
    EXPECT_OK(wf_measure_trace(m, 0, period, 0, false, &trace));
    EXPECT(trace.hz[TONE_BIN - 1], TONE_HZ);
    EXPECT_NEAR(trace.db[TONE_BIN - 1], TONE_DB + offset_db, 0.01);
    EXPECT_NEAR(wf_measure_noise_bins(m), 1.5, 1e-4);
    wf_curve_free(&bands);
    wf_curve_free(&trace);

    const wf_tone sine = wf_measure_tone(m, 0, period);
    EXPECT_NEAR(sine.hz, TONE_HZ, 0.001);
    EXPECT_NEAR(sine.db, TONE_DB, 0.001);
    EXPECT_NEAR(sine.thd + sine.thd_n, 0, 1e-5);
    EXPECT(sine.snr_db > 100, true);
    EXPECT(sine.high_hz - sine.low_hz, 9900);
    const wf_bandwidth bandwidth = wf_measure_bandwidth(m, 0);
    EXPECT_NEAR(bandwidth.hz, TONE_HZ, 50);
    EXPECT(bandwidth.drop_db > 60, true);
    EXPECT_NEAR(wf_measure_pitch(m, 0), TONE_HZ, 0.5);
}

static void use_measurements(wf_engine *engine)
{
    const uint32_t parts = WF_MEASURE_LEVELS | WF_MEASURE_LOUDNESS | WF_MEASURE_BANDS | WF_MEASURE_TONE |
                           WF_MEASURE_BANDWIDTH | WF_MEASURE_PITCH | WF_MEASURE_TRACE;
    const wf_measure_spec spec = {
        RATE, 1,   {WF_MIX_ALL, 0}, parts,          0.125,           "F", SIZE, {WF_WINDOW_HANN, 0},
        1,    100, 10000,           WF_WEIGHTING_Z, {0, NULL, NULL}, 3};
    const wf_measure_spec retuned = {.rate = RATE,
                                     .channels = 1,
                                     .mix = spec.mix,
                                     .parts = parts,
                                     .memory_s = 1,
                                     .layout = "F",
                                     .size = SIZE,
                                     .window = spec.window,
                                     .bands_per_octave = 1,
                                     .low_hz = 100,
                                     .high_hz = 10000,
                                     .weighting = WF_WEIGHTING_Z,
                                     .response = spec.response,
                                     .offset_db = 94};
    wf_measure *m = NULL;
    EXPECT_OK(wf_measure_create(engine, &spec, &m));
    wf_measure_skim(m, tone, 64);
    EXPECT_OK(wf_measure_add(m, tone + 64, FRAMES - 64));
    EXPECT_OK(wf_measure_finish(m));
    use_readings(m, 3);
    EXPECT_OK(wf_measure_retune(m, &retuned));
    use_readings(m, 94);
    wf_measure_destroy(m);
    EXPECT_NEAR(wf_weighting_db(WF_WEIGHTING_A, 100), -19.1, 0.05);
}

int main(void)
{
    for (int i = 0; i < FRAMES; i++)
        tone[i] = (float)(0.5 * sin(2 * acos(-1) * TONE_HZ * i / RATE));
    wf_device devices[16];
    const wf_device *cpu = &devices[wf_list_devices(devices, 16) - 1];
    EXPECT(cpu->backend, WF_BACKEND_CPU);
    EXPECT(cpu->index + cpu->is_gpu + cpu->memory_bytes, 0);

    const wf_engine_spec spec = {WF_BACKEND_CPU, false, 0, 1, 0, false};
    EXPECT(spec.indexed + spec.threads + spec.memory_limit + spec.falls_back, 1);
    wf_engine *engine = NULL;
    EXPECT_OK(wf_engine_open(&spec, &engine));
    wf_engine_accelerate(engine);
    EXPECT(strlen(wf_engine_device(engine)->name) > 0, true);
    EXPECT_TEXT(wf_engine_failure(engine), "");

    use_constants();
    use_audio();
    use_grids_and_scales();
    use_curves();
    use_instruments();
    use_plans(engine);
    use_measurements(engine);
    wf_engine_close(engine);
    printf("%d failures\n", failures);
    return failures != 0;
}
