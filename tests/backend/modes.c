/* These tests cover reassigned and multires pictures. */
#include "suite.h"

enum { RATE = 48000 };

static float *silence(size_t frames)
{
    return allocate(frames, sizeof(float));
}

static void add_chirp(float *samples, size_t frames, double hz, double hz_per_s, double amplitude)
{
    for (size_t i = 0; i < frames; i++) {
        const double t = (double)i / RATE;
        samples[i] += (float)(amplitude * sin(2 * M_PI * (hz + hz_per_s * t / 2) * t));
    }
}

static float *picture(const subject *s, const wf_stft_spec *spec, const float *samples, size_t frames,
                      size_t columns)
{
    const wf_audio audio = wf_audio_of(samples, (int64_t)frames, 1);
    return analyse(s->engine, spec, &audio,
                   wf_grid_of_span(0, (double)frames / (double)columns, spec->size / 4.0), 0, columns);
}

/* Returns the index of the loudest of `count` levels that are `step` apart. */
static size_t loudest_of(const float *levels, size_t count, size_t step)
{
    size_t where = 0;
    for (size_t i = 1; i < count; i++)
        if (levels[i * step] > levels[where * step])
            where = i;
    return where;
}

static size_t count_within(const float *levels, size_t count, size_t step, float decibels)
{
    const float top = levels[loudest_of(levels, count, step) * step];
    size_t within = 0;
    for (size_t i = 0; i < count; i++)
        within += levels[i * step] > top - decibels;
    return within;
}

static void kernel_reassigns_as_the_phase_says(void **state)
{
    const subject *s = *state;
    float *samples = noise(4, 600);
    const wf_audio audio = wf_audio_of(samples, 300, 2);
    const wf_grid grid = wf_grid_of_span(0, 5.3, 16);
    for (wf_scale scale = 0; scale < WF_SCALE_COUNT; scale++) {
        const wf_stft_spec spec = {.size = 64,
                                   .channels = 2,
                                   .window = {.kind = scale % 2 ? WF_WINDOW_BLACKMAN : WF_WINDOW_HANN},
                                   .mix = {.kind = WF_MIX_SIDE},
                                   .rows = 60,
                                   .axis = {.scale = scale, .low_hz = 300, .high_hz = 4000},
                                   .rate = 8000,
                                   .mode = WF_MODE_REASSIGNED};
        float *levels = analyse(s->engine, &spec, &audio, grid, 0, 57);
        assert_near(reassignment_error(&spec, &audio, &grid, 57, levels), 0, 0.01);
        free(levels);
    }
    free(samples);
}

static void reassigned_chirp_is_thin_and_true(void **state)
{
    enum { ROWS = 2000, COLUMNS = 2000 };
    float *samples = silence(RATE);
    add_chirp(samples, RATE, 1000, 2000, 0.5);
    wf_stft_spec spec = {.size = 4096,
                         .channels = 1,
                         .rows = ROWS,
                         .axis = {.scale = WF_SCALE_LINEAR, .low_hz = 1000, .high_hz = 3000},
                         .rate = RATE};
    float *standard = picture(*state, &spec, samples, RATE, COLUMNS);
    spec.mode = WF_MODE_REASSIGNED;
    float *sharp = picture(*state, &spec, samples, RATE, COLUMNS);
    for (size_t x = 200; x < COLUMNS - 200; x++) {
        assert_near(loudest_of(sharp + x * ROWS, ROWS, 1), x, 1);
        assert_true(8 * count_within(sharp + x * ROWS, ROWS, 1, 20) <=
                    count_within(standard + x * ROWS, ROWS, 1, 20));
    }
    free(samples);
    free(standard);
    free(sharp);
}

static void reassigned_click_falls_in_one_column(void **state)
{
    enum { ROWS = 40, COLUMNS = 1920 };
    const wf_stft_spec spec = {.size = 4096,
                               .channels = 1,
                               .rows = ROWS,
                               .axis = {.scale = WF_SCALE_LINEAR, .low_hz = 0, .high_hz = 24000},
                               .rate = RATE,
                               .mode = WF_MODE_REASSIGNED};
    const size_t clicks[] = {24000, 23999, 7777};
    for (size_t i = 0; i < COUNT(clicks); i++) {
        float *samples = silence(RATE);
        samples[clicks[i]] = 1;
        float *levels = picture(*state, &spec, samples, RATE, COLUMNS);
        for (size_t row = 0; row < ROWS; row++) {
            assert_int_equal(loudest_of(levels + row, COLUMNS, ROWS), clicks[i] / 25);
            assert_int_equal(count_within(levels + row, COLUMNS, ROWS, 60), 1);
        }
        assert_near(levels[0], WF_FLOOR_DB, 0);
        free(samples);
        free(levels);
    }
}

/* 1000 Hz lies on the line between two of these rows. */
static void reassigned_tone_reads_its_level(void **state)
{
    enum { ROWS = 1080 };
    const double tones[] = {1000, 455.7, 12345.6};
    for (uint32_t i = 0; i < 3 * WF_WINDOW_COUNT; i++) {
        const uint32_t size = i == 5 ? 131072 : 1024u << i % 3, columns = 4u << i % 5;
        const wf_stft_spec spec = {.size = size,
                                   .channels = 1,
                                   .window = {.kind = i / 3, .beta = i / 3 == WF_WINDOW_KAISER ? 8.6 : 0},
                                   .pool = i % 2,
                                   .rows = ROWS,
                                   .axis = {.scale = WF_SCALE_LINEAR, .low_hz = 0, .high_hz = 24000},
                                   .rate = RATE,
                                   .mode = WF_MODE_REASSIGNED};
        const double hz = tones[i % 3];
        float *samples = silence((size_t)8 * size);
        add_chirp(samples, (size_t)8 * size, hz, 0, 0.1);
        float *levels = picture(*state, &spec, samples, (size_t)8 * size, columns),
              *middle = levels + (size_t)columns / 2 * ROWS;
        assert_near(loudest_of(middle, ROWS, 1), hz * ROWS / 24000 - 0.5, 0.51);
        assert_near(middle[loudest_of(middle, ROWS, 1)], -20, 0.5);
        free(samples);
        free(levels);
    }
}

/* Each row gets its bins' share of the click from every FFT frame that holds it. The grids run from one that
 * every back end transforms whole, through one that only a GPU does, to the finest there is. */
static void reassigned_click_keeps_its_level_on_any_grid(void **state)
{
    enum { ROWS = 7, COLUMNS = 21, CLICK = 40000, FRAMES = 2 * CLICK };
    const struct {
        uint32_t size;
        double hop;
    } cases[] = {{4096, 4}, {4096, 2.5}, {4096, 0.25}, {65536, 7}, {65536, 1}, {16, 0.001}, {64, 1e-9}};
    const subject *s = *state;
    float *samples = silence(FRAMES);
    samples[CLICK] = 1;
    const wf_audio audio = wf_audio_of(samples, FRAMES, 1);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const double hop = cases[i].hop;
        /* Each row is a sixteenth of the rate, and its edges lie between bins. */
        const double low_hz = 0.5 * RATE / cases[i].size;
        const wf_stft_spec spec = {
            .size = cases[i].size,
            .channels = 1,
            .rows = ROWS,
            .axis = {.scale = WF_SCALE_LINEAR, .low_hz = low_hz, .high_hz = low_hz + ROWS * RATE / 16.0},
            .rate = RATE,
            .mode = WF_MODE_REASSIGNED};
        const wf_grid grid = wf_grid_of_span(CLICK + 0.5 - hop * COLUMNS / 2, hop, spec.size);
        float *levels = analyse(s->engine, &spec, &audio, grid, 0, COLUMNS);
        for (size_t row = 0; row < ROWS; row++) {
            assert_near(levels[(size_t)COLUMNS / 2 * ROWS + row], 10 * log10(4 / (16 * fmax(hop, 1))), 0.05);
            if (hop >= 1)
                assert_int_equal(count_within(levels + row, COLUMNS, ROWS, 60), 1);
        }
        free(levels);
    }
    free(samples);
}

static double power_between(const float *a, const float *b, size_t count)
{
    double apart = 0, total = 0;
    for (size_t i = 0; i < count; i++) {
        apart += fabs(pow(10, (double)a[i] / 10) - pow(10, (double)b[i] / 10));
        total += pow(10, (double)a[i] / 10);
    }
    return apart / total;
}

/* A picture made whole on the CPU must equal one made column by column in little device memory. */
static void modes_leave_no_seams(void **state)
{
    const subject *s = *state;
    enum { FRAMES = 60000, COLUMNS = 9, ROWS = 50 };
    wf_engine *cpu, *cramped;
    wf_engine_spec little = s->spec;
    little.memory_limit = 4 << 20;
    assert_ok(wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_CPU}, &cpu));
    assert_ok(wf_engine_open(&little, &cramped));
    float *samples = noise(6, (size_t)3 * FRAMES);
    samples[3000] = NAN;
    for (uint32_t i = 0; i < 12; i++) {
        const wf_audio audio = wf_audio_of(samples, i % 3 ? FRAMES : 700, 3);
        const wf_stft_spec spec = {.size = 256,
                                   .channels = 3,
                                   .mix = {.kind = i / 2 % 2},
                                   .pool = i / 4 % 2,
                                   .rows = ROWS,
                                   .axis = {.scale = WF_SCALE_LOG, .low_hz = 50, .high_hz = 24000},
                                   .rate = RATE,
                                   .mode = i % 2 ? WF_MODE_MULTIRES : WF_MODE_REASSIGNED};
        const wf_grid grid = wf_grid_of_span(0, (double)audio.end / (i % 3 ? COLUMNS : 300), 64);
        const size_t height = (size_t)ROWS * wf_mix_lanes(spec.mix, 3);
        float *whole = analyse(cpu, &spec, &audio, grid, 0, COLUMNS),
              *together = analyse(cramped, &spec, &audio, grid, 0, COLUMNS);
        assert_near(power_between(whole, together, COLUMNS * height), 0, 2e-3);
        for (size_t x = 0; x < COLUMNS; x += 4) {
            float *alone = analyse(cramped, &spec, &audio, grid, (int64_t)x, 1);
            assert_near(power_between(alone, together + x * height, height), 0, 1e-5);
            free(alone);
        }
        free(whole);
        free(together);
    }
    free(samples);
    wf_engine_close(cpu);
    wf_engine_close(cramped);
}

/* One run of several blocks must equal single columns, each made from no more audio than it is said to
 * read. */
static void interpolated_reassignment_leaves_no_seams(void **state)
{
    const subject *s = *state;
    enum { FRAMES = 200000, COLUMNS = 3, ROWS = 50 };
    const struct {
        uint32_t size, channels;
        wf_grid grid;
    } cases[] = {
        {65536, 1, wf_grid_of_span(70000, 30000, 70)},
        {256, 2, wf_grid_of_span(-100, 600, 0.03)},
    };
    float *samples = noise(7, FRAMES);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const wf_grid grid = cases[i].grid;
        const wf_stft_spec spec = {.size = cases[i].size,
                                   .channels = cases[i].channels,
                                   .pool = WF_POOL_MEAN,
                                   .rows = ROWS,
                                   .axis = {.scale = WF_SCALE_LOG, .low_hz = 50, .high_hz = 24000},
                                   .rate = RATE,
                                   .mode = WF_MODE_REASSIGNED};
        const wf_audio audio = wf_audio_of(samples, FRAMES / spec.channels, spec.channels);
        const size_t height = (size_t)ROWS * spec.channels;
        const uint32_t reach = wf_stft_sizes_of(&spec).reach;
        float *together = analyse(s->engine, &spec, &audio, grid, 0, COLUMNS);
        for (int64_t x = 0; x < COLUMNS; x++) {
            wf_audio part = audio;
            part.first = MAX(wf_grid_first_sample(&grid, reach, x), 0);
            part.end = MIN(wf_grid_end_sample(&grid, reach, x), audio.end);
            float *alone = analyse(s->engine, &spec, &part, grid, x, 1);
            assert_near(power_between(alone, together + (size_t)x * height, height), 0, 1e-5);
            free(alone);
        }
        free(together);
    }
    free(samples);
}

static const wf_stft_spec multires = {.size = 4096,
                                      .channels = 1,
                                      .rows = 600,
                                      .axis = {.scale = WF_SCALE_LOG, .low_hz = 20, .high_hz = 24000},
                                      .rate = RATE,
                                      .mode = WF_MODE_MULTIRES};

static size_t row_of(double hz)
{
    return (size_t)(multires.rows * log(hz / 20) / log(24000 / 20.0));
}

static void multires_parts_hum_and_clicks_in_one_picture(void **state)
{
    enum { FRAMES = 2 * RATE, COLUMNS = 1920, CLICK = RATE / 50, APART = 480 };
    const size_t rows = multires.rows;
    float *samples = silence(FRAMES);
    add_chirp(samples, FRAMES, 50, 0, 0.1);
    add_chirp(samples, FRAMES, 60, 0, 0.1);
    samples[RATE] = samples[RATE + APART] = 1;
    float *levels = picture(*state, &multires, samples, FRAMES, COLUMNS);
    for (size_t x = 300; x < COLUMNS - 300; x++) {
        const float *column = levels + x * rows;
        assert_true(fminf(column[row_of(50)], column[row_of(60)]) >
                    fminf(column[row_of(54)], column[row_of(55.6)]) + 10);
    }
    for (size_t row = row_of(4000) + 1; row < rows - 1; row++) {
        const float *first = levels + CLICK * rows + row;
        assert_true(fminf(first[0], first[9 * rows]) > fminf(first[4 * rows], first[5 * rows]) + 10);
    }
    free(samples);
    free(levels);
}

static void multires_is_aligned_and_level_at_every_frequency(void **state)
{
    enum { COLUMNS = 201, FRAMES = 250 * COLUMNS };
    const size_t rows = multires.rows;
    float *samples = silence(FRAMES);
    samples[FRAMES / 2] = 1;
    float *levels = picture(*state, &multires, samples, FRAMES, COLUMNS);
    const float *middle = levels + COLUMNS / 2 * rows;
    for (size_t row = 1; row + 1 < rows; row++) {
        assert_int_equal(loudest_of(levels + row, COLUMNS, rows), COLUMNS / 2);
        assert_near(middle[row], middle[row - 1], 0.15); /* The level rises 6 dB an octave, without a step. */
    }
    free(samples);
    free(levels);

    for (int32_t step = 0; step < 18; step++) {
        samples = silence(FRAMES);
        add_chirp(samples, FRAMES, 40 * pow(1.43, step), 0, 0.1);
        levels = picture(*state, &multires, samples, FRAMES, 5);
        assert_near(levels[2 * rows + loudest_of(levels + 2 * rows, rows, 1)], -20.9, 0.95);
        free(samples);
        free(levels);
    }
}

static void multires_preview_shows_highs_at_once(void **state)
{
    const subject *s = *state;
    enum { COLUMNS = 100, SPAN = 480, FRAMES = COLUMNS * SPAN };
    const size_t rows = multires.rows, high = row_of(8000);
    float *samples = silence(FRAMES), *levels = allocate(COLUMNS * rows, sizeof *levels);
    samples[FRAMES - 3 * SPAN - SPAN / 2] = 1;
    add_chirp(samples + FRAMES - 512, 512, 15000, 0, 0.1);
    const wf_audio audio = wf_audio_of(samples, FRAMES, 1);
    const wf_grid grid = wf_grid_of_span(0, SPAN, 1024);
    wf_stft *stft;
    assert_ok(wf_stft_create(s->engine, &multires, &stft));
    assert_ok(wf_stft_preview(stft, &audio, &grid, 0, COLUMNS, levels));
    assert_int_equal(loudest_of(levels + high, COLUMNS, rows), COLUMNS - 4);
    assert_int_equal(count_within(levels + high, COLUMNS, rows, 10), 1);
    assert_near(levels[(COLUMNS - 1) * rows + row_of(15000)], -20, 0.1);
    wf_stft_destroy(stft);
    free(samples);
    free(levels);
}

int run_mode_tests(void)
{
    const struct CMUnitTest modes[] = {
        cmocka_unit_test(kernel_reassigns_as_the_phase_says),
        cmocka_unit_test(reassigned_chirp_is_thin_and_true),
        cmocka_unit_test(reassigned_click_falls_in_one_column),
        cmocka_unit_test(reassigned_tone_reads_its_level),
        cmocka_unit_test(reassigned_click_keeps_its_level_on_any_grid),
        cmocka_unit_test(modes_leave_no_seams),
        cmocka_unit_test(interpolated_reassignment_leaves_no_seams),
        cmocka_unit_test(multires_parts_hum_and_clicks_in_one_picture),
        cmocka_unit_test(multires_is_aligned_and_level_at_every_frequency),
        cmocka_unit_test(multires_preview_shows_highs_at_once),
    };
    return cmocka_run_group_tests(modes, open_subject, close_subject);
}
