/* These tests cover plans that give linear power in place of decibels. */
#include "suite.h"

enum { RATE = 8000 };

static void kernel_gives_the_power_of_bins_at_each_size(void **state)
{
    const subject *s = *state;
    for (uint32_t size = MAX(s->smallest, WF_MIN_FFT); size <= s->largest; size *= 4) {
        float *samples = noise(size, 2 * (size_t)size);
        const wf_audio audio = wf_audio_of(samples, size, 2);
        const wf_stft_spec spec = {.size = size, .channels = 2, .unit = WF_UNIT_POWER};
        check_analysis(s->engine, &spec, &audio, wf_grid_of_hop(0, size / 4), 1, size <= 1024 ? 3 : 1);
        free(samples);
    }
}

/* The low rows lie between bins, and the high ones hold several. */
static void kernel_pools_power(void **state)
{
    const subject *s = *state;
    float *samples = noise(1, 800);
    const wf_audio audio = wf_audio_of(samples, 400, 2);
    for (uint32_t i = 0; i < 8; i++) {
        const wf_stft_spec spec = {.size = 64,
                                   .channels = 2,
                                   .mix.kind = i % 2 ? WF_MIX_MAX : WF_MIX_ALL,
                                   .pool = i / 2 % 2 ? WF_POOL_MEAN : WF_POOL_MAX,
                                   .rows = i / 4 * 21,
                                   .axis = {.scale = WF_SCALE_LOG, .low_hz = 20, .high_hz = 4000},
                                   .rate = RATE,
                                   .unit = WF_UNIT_POWER};
        check_analysis(s->engine, &spec, &audio, wf_grid_of_span(0, 45.3, 16), -1, 6);
    }
    free(samples);
}

static void kernel_reassigns_power(void **state)
{
    const subject *s = *state;
    float *samples = noise(4, 300);
    const wf_audio audio = wf_audio_of(samples, 300, 1);
    const wf_grid grid = wf_grid_of_span(0, 5.3, 16);
    const wf_stft_spec spec = {.size = 64,
                               .channels = 1,
                               .rows = 60,
                               .axis = {.scale = WF_SCALE_MEL, .low_hz = 300, .high_hz = 4000},
                               .rate = RATE,
                               .mode = WF_MODE_REASSIGNED,
                               .unit = WF_UNIT_POWER};
    float *powers = analyse(s->engine, &spec, &audio, grid, 0, 57);
    assert_near(reassignment_error(&spec, &audio, &grid, 57, powers), 0, 0.01);
    free(powers);
    free(samples);
}

/* The channels are a full-scale sine, one that is 240 dB down, and silence. */
static void power_has_no_floor(void **state)
{
    const subject *s = *state;
    enum { SIZE = 256, BIN = 32, BINS = SIZE / 2 + 1, FRAMES = 2 * SIZE };
    float samples[FRAMES][3] = {0};
    for (size_t i = 0; i < FRAMES; i++) {
        samples[i][0] = (float)sin(2 * M_PI * BIN * (double)i / SIZE);
        samples[i][1] = 1e-12f * samples[i][0];
    }
    const wf_audio audio = wf_audio_of(samples[0], FRAMES, 3);
    const wf_stft_spec spec = {.size = SIZE, .channels = 3, .pool = WF_POOL_MEAN, .unit = WF_UNIT_POWER};
    wf_grid grid = wf_grid_of_hop(SIZE / 2, 50);
    for (grid.frames = 1; grid.frames <= 2; grid.frames++) {
        float *powers = analyse(s->engine, &spec, &audio, grid, 0, 1);
        assert_near(powers[BIN], 1, 1e-5);
        assert_near(powers[BINS + BIN], 1e-24, 1e-29);
        for (size_t bin = 0; bin < BINS; bin++)
            assert_near(powers[(size_t)2 * BINS + bin], 0, 0);
        free(powers);
    }
}

/* A Hann window of N samples reads a click at its centre as (4 / N)^2 in every bin. At 48 kHz the window is
 * 4096 samples up to 125 Hz, and halves with each octave up to 4 kHz. Blending in decibels makes that smooth.
 */
static void multires_power_of_a_click_rises_with_frequency_squared(void **state)
{
    const subject *s = *state;
    enum { FRAMES = 20000, CLICK = 5000, ROWS = 90 };
    static const float samples[FRAMES] = {[CLICK] = 1};
    const wf_audio audio = wf_audio_of(samples, FRAMES, 1);
    const wf_stft_spec spec = {.size = 1024,
                               .channels = 1,
                               .rows = ROWS,
                               .axis = {.scale = WF_SCALE_LOG, .low_hz = 40, .high_hz = 20480},
                               .rate = 48000,
                               .mode = WF_MODE_MULTIRES,
                               .unit = WF_UNIT_POWER};
    float *powers = analyse(s->engine, &spec, &audio, wf_grid_of_hop(CLICK, 10000), 0, 2);
    for (size_t row = 0; row < ROWS; row++) {
        const double hz = 40 * exp2(((double)row + 0.5) / 10), window = 4096 * 125 / CLAMP(hz, 125, 4000);
        assert_near((double)powers[row] / pow(4 / window, 2), 1, 1e-4);
        assert_near(powers[ROWS + row], 0, 0);
    }
    free(powers);
}

int run_power_tests(void)
{
    const struct CMUnitTest power[] = {
        cmocka_unit_test(kernel_gives_the_power_of_bins_at_each_size),
        cmocka_unit_test(kernel_pools_power),
        cmocka_unit_test(kernel_reassigns_power),
        cmocka_unit_test(power_has_no_floor),
        cmocka_unit_test(multires_power_of_a_click_rises_with_frequency_squared),
    };
    return cmocka_run_group_tests(power, open_subject, close_subject);
}
