/* These tests cover pooling into pixels. */
#include "suite.h"

static void kernel_pools_frames_rows_and_channels(void **state)
{
    const subject *s = *state;
    float *samples = noise(1, 800);
    const wf_audio audio = wf_audio_of(samples, 400, 2);
    const wf_stft_spec spec = {.size = 64,
                               .channels = 2,
                               .mix = {.kind = WF_MIX_MAX},
                               .rows = 21,
                               .axis = {.scale = WF_SCALE_LOG, .low_hz = 20, .high_hz = 4000},
                               .rate = 8000};
    check_analysis(s->engine, &spec, &audio, wf_grid_of_span(0, 45.3, 16), -1, 11);
    free(samples);
}

/* Little device memory makes small batches, so that columns straddle them and the mirror wraps. */
static void random_pictures_match_reference(void **state)
{
    const subject *s = *state;
    wf_engine_spec cramped = s->spec;
    cramped.memory_limit = 2 << 20;
    wf_engine *engines[2] = {s->engine};
    assert_ok(wf_engine_open(&cramped, &engines[1]));

    uint64_t seed = 2027;
    for (uint32_t round = 0; round < 120; round++) {
        wf_stft_spec spec = {.size = 16u << 2 * random_below(&seed, 5), .rate = 44100};
        spec.channels = 2 + random_below(&seed, 4);
        spec.window.kind = random_below(&seed, WF_WINDOW_COUNT);
        spec.mix = (wf_mix){.kind = random_below(&seed, WF_MIX_CHANNEL + 1), .channel = 1};
        spec.pool = random_below(&seed, WF_POOL_COUNT);
        spec.rows = round % 7 ? 1 + random_below(&seed, 200) : 0;
        spec.axis.scale = random_below(&seed, WF_SCALE_COUNT);
        spec.axis.low_hz = spec.axis.scale == WF_SCALE_LOG || round % 3 ? 1 + random_below(&seed, 900) : 0;
        spec.axis.high_hz = round % 5 ? 22050 : 1000 + random_below(&seed, 20000);

        const uint32_t columns = 1 + random_below(&seed, 9),
                       frames = 1 + random_below(&seed, 2u << random_below(&seed, 16));
        const double max_hop = spec.size * (round % 4 ? 0.25 : 3.0);
        float *samples = noise(seed, (size_t)frames * spec.channels);
        const wf_audio audio = wf_audio_of(samples, frames, spec.channels);
        check_analysis(engines[round % 2], &spec, &audio,
                       wf_grid_of_span(0, (double)frames / columns, max_hop), -1, columns + 2);
        free(samples);
    }
    wf_engine_close(engines[1]);
}

static float loudest(const float *levels, size_t count, size_t *where)
{
    *where = 0;
    for (size_t i = 1; i < count; i++)
        if (levels[i] > levels[*where])
            *where = i;
    return levels[*where];
}

static void narrow_tone_survives_thousands_of_bins_a_row(void **state)
{
    const subject *s = *state;
    enum { SIZE = 65536, BIN = 20001 };
    float *samples = allocate(SIZE, sizeof *samples);
    for (size_t i = 0; i < SIZE; i++)
        samples[i] = (float)(0.1 * sin(2 * M_PI * BIN * (double)i / SIZE));
    const wf_audio audio = wf_audio_of(samples, SIZE, 1);
    const wf_stft_spec spec = {.size = SIZE,
                               .channels = 1,
                               .rows = 8,
                               .axis = {.scale = WF_SCALE_LINEAR, .low_hz = 0, .high_hz = 24000},
                               .rate = 48000};
    float *levels = analyse(s->engine, &spec, &audio, wf_grid_of_hop(SIZE / 2, 1), 0, 1);
    size_t row;
    assert_near(loudest(levels, 8, &row), -20.0, 0.001);
    assert_int_equal(row, BIN * 8 / (SIZE / 2));
    free(levels);
    free(samples);
}

static void click_survives_thousands_of_frames_a_column(void **state)
{
    const subject *s = *state;
    enum { FRAMES = 1000003 };
    const size_t clicks[] = {0, 456789, FRAMES - 1};
    float *samples = allocate(FRAMES, sizeof *samples);
    const wf_audio audio = wf_audio_of(samples, FRAMES, 1);
    const wf_stft_spec spec = {.size = 256,
                               .channels = 1,
                               .rows = 1,
                               .axis = {.scale = WF_SCALE_LINEAR, .low_hz = 1000, .high_hz = 2000},
                               .rate = 48000};
    for (size_t i = 0; i < COUNT(clicks); i++) {
        samples[clicks[i]] = 1.0f;
        float *levels = analyse(s->engine, &spec, &audio, wf_grid_of_span(0, FRAMES / 7.0, 64), 0, 7);
        size_t column;
        /* The click reads 4 / 256 at an FFT frame's centre, and is at worst an eighth of a Hann window away
         * from one. */
        assert_near(loudest(levels, 7, &column), 20 * log10(4.0 / 256) - 0.7, 0.75);
        assert_int_equal(column, clicks[i] * 7 / FRAMES);
        samples[clicks[i]] = 0.0f;
        free(levels);
    }
    free(samples);
}

int run_picture_tests(void)
{
    const struct CMUnitTest pictures[] = {
        cmocka_unit_test(kernel_pools_frames_rows_and_channels),
        cmocka_unit_test(random_pictures_match_reference),
        cmocka_unit_test(narrow_tone_survives_thousands_of_bins_a_row),
        cmocka_unit_test(click_survives_thousands_of_frames_a_column),
    };
    return cmocka_run_group_tests(pictures, open_subject, close_subject);
}
