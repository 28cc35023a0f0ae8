/* These tests use audio that arrives in pieces, is asked for in any order, or is too much for the device. */
#include <string.h>

#include "clock.h"
#include "suite.h"

static void result_does_not_depend_on_blocks(void **state)
{
    const subject *s = *state;
    enum {
        FRAMES = 50000,
        CHANNELS = 2,
        SIZE = 1024,
        HOP = 77,
        COLUMNS = 1 + FRAMES / HOP,
        LARGEST_BLOCK = 3000
    };
    float *samples = noise(3, (size_t)FRAMES * CHANNELS);
    const wf_audio whole = wf_audio_of(samples, FRAMES, CHANNELS);
    const wf_grid grid = wf_grid_of_hop(0, HOP);
    const wf_stft_spec spec = {.size = SIZE, .channels = CHANNELS};
    float *expected = analyse(s->engine, &spec, &whole, grid, 0, COLUMNS);
    wf_stft *stft;
    assert_ok(wf_stft_create(s->engine, &spec, &stft));
    const size_t width = wf_stft_column_size(stft);
    float *levels = allocate(COLUMNS * width, sizeof *levels);

    for (uint64_t seed = 1, round = 0; round < 4; round++) {
        wf_history *history;
        assert_ok(wf_history_create(CHANNELS, SIZE + LARGEST_BLOCK, &history));
        memset(levels, 0xff, COLUMNS * width * sizeof *levels);
        for (int64_t fed = 0, done = 0; fed < FRAMES;) {
            const int64_t wanted = 1 + random_below(&seed, LARGEST_BLOCK >> 2 * round),
                          block = MIN(wanted, FRAMES - fed);
            wf_history_append(history, samples + fed * CHANNELS, block);
            fed += block;
            const wf_audio audio = wf_history_audio(history);
            const int64_t ready = fed == FRAMES ? COLUMNS : MAX(wf_grid_ready(&grid, SIZE, fed), done);
            assert_ok(wf_stft_run(stft, &audio, &grid, done, (size_t)(ready - done),
                                  levels + (size_t)done * width));
            done = ready;
        }
        for (size_t i = 0; i < COLUMNS * width; i++)
            assert_near(levels[i], expected[i], 1e-4);
        wf_history_destroy(history);
    }
    wf_stft_destroy(stft);
    free(levels);
    free(expected);
    free(samples);
}

/* Two histories take turns on one plan, and both outgrow their capacity. */
static void kept_history_answers_in_any_order(void **state)
{
    const subject *s = *state;
    enum { CAPACITY = 9000, HOP = 101 };
    wf_engine_spec cramped = s->spec;
    cramped.memory_limit = 1 << 20;
    wf_engine *engine;
    wf_stft *stft;
    wf_history *histories[2];
    const wf_stft_spec spec = {.size = 256, .channels = 3, .resident_frames = CAPACITY};
    const wf_grid grid = wf_grid_of_hop(0, HOP);
    assert_ok(wf_engine_open(&cramped, &engine));
    assert_ok(wf_stft_create(engine, &spec, &stft));
    assert_ok(wf_history_create(3, CAPACITY, &histories[0]));
    assert_ok(wf_history_create(3, (int64_t)4 * CAPACITY, &histories[1]));

    uint64_t seed = 5;
    for (uint32_t round = 0; round < 200; round++) {
        wf_history *history = histories[round / 25 % 2];
        const uint32_t frames = random_below(&seed, 1500);
        float *samples = noise(seed, 3 * (size_t)frames), levels[30 * 3 * 129];
        wf_history_append(history, samples, frames);
        const wf_audio audio = wf_history_audio(history);
        const int64_t first =
            (audio.first + random_below(&seed, (uint32_t)(audio.end - audio.first))) / HOP - 1;
        const size_t count = 2 + random_below(&seed, 28);
        assert_ok(wf_stft_run(stft, &audio, &grid, first, count, levels));
        assert_near(stft_error(&spec, &audio, &grid, first, count, levels), 0.0, 1e-5);
        free(samples);
    }
    wf_history_destroy(histories[0]);
    wf_history_destroy(histories[1]);
    wf_stft_destroy(stft);
    wf_engine_close(engine);
}

static void long_job_is_right_to_its_end(void **state)
{
    const subject *s = *state;
    enum { FRAMES = 300000, CHANNELS = 64 };
    float *samples = noise(11, (size_t)FRAMES * CHANNELS);
    const wf_audio audio = wf_audio_of(samples, FRAMES, CHANNELS);
    check_analysis(s->engine, &(wf_stft_spec){.size = 4096, .channels = CHANNELS}, &audio,
                   wf_grid_of_hop(0, 5001), 0, 60);
    free(samples);
}

static void time_runs_past_32_bits(void **state)
{
    const subject *s = *state;
    float *samples = noise(13, 5000);
    const int64_t first = (INT64_C(1) << 36) - 2000;
    const wf_audio audio = {
        .samples = samples, .channels = 1, .first = first, .end = first + 5000, .capacity = 5000};
    check_analysis(s->engine, &(wf_stft_spec){.size = 256, .channels = 1}, &audio, wf_grid_of_hop(0, 64),
                   first / 64, 80);
    free(samples);
}

static void too_large_a_plan_is_refused_and_harms_no_other(void **state)
{
    const subject *s = *state;
    if (s->spec.backend == WF_BACKEND_CPU)
        skip();
    wf_engine_spec cramped = s->spec;
    cramped.memory_limit = 64 << 20;
    wf_engine *engine;
    wf_stft *small, *large;
    const wf_stft_spec spec = {.size = 256, .channels = 1};
    assert_ok(wf_engine_open(&cramped, &engine));
    assert_ok(wf_stft_create(engine, &spec, &small));
    assert_int_equal(wf_stft_create(engine, &(wf_stft_spec){.size = WF_MAX_FFT, .channels = 64}, &large),
                     WF_NO_MEMORY);
    assert_non_null(strstr(wf_last_error(), "1048576 on this many channels does not fit in the 64 MB"));
    assert_null(large);

    float *samples = noise(17, 256), levels[129];
    const wf_audio audio = wf_audio_of(samples, 256, 1);
    const wf_grid grid = wf_grid_of_hop(128, 1);
    assert_ok(wf_stft_run(small, &audio, &grid, 0, 1, levels));
    assert_near(stft_error(&spec, &audio, &grid, 0, 1, levels), 0.0, 1e-5);
    wf_stft_destroy(small);
    wf_engine_close(engine);
    free(samples);
}

/* Where there is a GPU, results stay right while a plan moves to it, and when a plan does not fit it. */
static void automatic_engine_moves_to_the_gpu_and_back(void **state)
{
    const subject *s = *state;
    if (!wf_engine_device(s->engine)->is_gpu)
        skip();
    wf_engine *engine;
    wf_stft *stft;
    const wf_stft_spec spec = {.size = 256, .channels = 1};
    float *samples = noise(19, 256), levels[129];
    const wf_audio audio = wf_audio_of(samples, 256, 1);
    const wf_grid grid = wf_grid_of_hop(128, 1);
    assert_ok(wf_engine_open(&(wf_engine_spec){.memory_limit = 64 << 20}, &engine));
    assert_ok(wf_stft_create(engine, &spec, &stft));
    assert_int_equal(wf_engine_device(engine)->backend, WF_BACKEND_CPU);
    wf_engine_accelerate(engine);
    for (uint32_t tries = 0; tries < 6000 && !wf_engine_device(engine)->is_gpu; tries++) {
        assert_ok(wf_stft_run(stft, &audio, &grid, 0, 1, levels));
        assert_near(stft_error(&spec, &audio, &grid, 0, 1, levels), 0.0, 1e-5);
        sleep_seconds(0.01);
    }
    assert_true(wf_engine_device(engine)->is_gpu);
    check_analysis(engine, &(wf_stft_spec){.size = WF_MAX_FFT, .channels = 1}, &audio, grid, 0, 1);
    const wf_audio many = wf_audio_of(samples, 16, 16);
    check_analysis(engine, &(wf_stft_spec){.size = WF_MAX_FFT, .channels = 16}, &many, grid, 0, 1);
    assert_int_equal(wf_engine_device(engine)->backend, WF_BACKEND_CPU);
    assert_ok(wf_stft_run(stft, &audio, &grid, 0, 1, levels));
    assert_true(wf_engine_device(engine)->is_gpu && !*wf_engine_failure(engine));
    wf_stft_destroy(stft);
    wf_engine_close(engine);
    free(samples);
}

int run_stream_tests(void)
{
    const struct CMUnitTest streams[] = {
        cmocka_unit_test(result_does_not_depend_on_blocks),
        cmocka_unit_test(kept_history_answers_in_any_order),
        cmocka_unit_test(long_job_is_right_to_its_end),
        cmocka_unit_test(time_runs_past_32_bits),
        cmocka_unit_test(too_large_a_plan_is_refused_and_harms_no_other),
        cmocka_unit_test(automatic_engine_moves_to_the_gpu_and_back),
    };
    return cmocka_run_group_tests(streams, open_subject, close_subject);
}
