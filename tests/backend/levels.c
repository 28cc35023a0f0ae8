/* These tests cover unpooled levels at every size and with every window, and what the numbers mean. */
#include "suite.h"

#define EACH_SIZE(size, s) \
    for (uint32_t size = MAX((s)->smallest, WF_MIN_FFT); (size) <= (s)->largest; (size) *= 2)
#define EACH_WINDOW(window) \
    for (wf_window window = {.kind = 0, .beta = 9.0}; (window).kind < WF_WINDOW_COUNT; (window).kind++)

/* There are few FFT frames, so that a simulator can run this. They still take both ways of loading, and leave
 * a group partly empty. */
static void kernel_matches_reference_at_each_size(void **state)
{
    const subject *s = *state;
    EACH_SIZE (size, s) {
        float *samples = noise(size, 2 * (size_t)size);
        const wf_audio audio = wf_audio_of(samples, 2 * (int64_t)size, 1);
        const wf_stft_spec spec = {.size = size, .channels = 1};
        check_analysis(s->engine, &spec, &audio, wf_grid_of_hop(0, size / 4), 3, size <= 1024 ? 3 : 1);
        check_analysis(s->engine, &spec, &audio, wf_grid_of_hop(0, size - 1), 1, size <= 1024 ? 3 : 1);
        free(samples);
    }
}

static void each_window_matches_reference_at_each_size(void **state)
{
    const subject *s = *state;
    EACH_SIZE (size, s) {
        const uint32_t channels = size <= 65536 ? 3 : 1, hop = size / 2,
                       frames = MAX(8192 / size, 1) * hop + 5;
        float *samples = noise(size, (size_t)frames * channels);
        const wf_audio audio = wf_audio_of(samples, frames, channels);
        EACH_WINDOW (window) {
            const wf_stft_spec spec = {.size = size, .channels = channels, .window = window};
            check_analysis(s->engine, &spec, &audio, wf_grid_of_hop(0, hop), 0, 1 + frames / hop);
        }
        free(samples);
    }
}

/* Channel c is a full-scale sine at bin `bin + c * step`. */
static float *sines(uint32_t size, uint32_t channels, double bin, double step)
{
    float *samples = allocate((size_t)size * channels, sizeof *samples);
    for (uint32_t i = 0; i < size; i++)
        for (uint32_t c = 0; c < channels; c++)
            samples[(size_t)i * channels + c] = (float)sin(2 * M_PI * (bin + c * step) * i / size + 0.3);
    return samples;
}

static float *one_frame(const subject *s, const float *samples, wf_stft_spec spec)
{
    const wf_audio audio = wf_audio_of(samples, spec.size, spec.channels);
    return analyse(s->engine, &spec, &audio, wf_grid_of_hop(spec.size / 2, 1), 0, 1);
}

static void full_scale_sine_reads_zero(void **state)
{
    const subject *s = *state;
    EACH_SIZE (size, s) {
        float *samples = sines(size, 1, size / 4.0, 0);
        EACH_WINDOW (window) {
            float *levels =
                one_frame(s, samples, (wf_stft_spec){.size = size, .channels = 1, .window = window});
            assert_near(levels[size / 4], 0.0, 0.005);
            free(levels);
        }
        free(samples);
    }
}

static void dc_and_nyquist_are_not_doubled(void **state)
{
    float samples[256];
    for (size_t i = 0; i < COUNT(samples); i++)
        samples[i] = 0.5f + (i % 2 ? 4.0f : -4.0f); /* Samples beyond full scale are not clipped. */
    float *levels = one_frame(*state, samples, (wf_stft_spec){.size = 256, .channels = 1});
    assert_near(levels[0], -6.0206, 0.001);
    assert_near(levels[128], 12.0412, 0.001);
    free(levels);
}

/* The figures are from Heinzel, Ruediger and Schilling (2002). They are measured here on sines a 64th of a
 * bin apart. */
static void windows_have_their_published_figures(void **state)
{
    static const struct {
        wf_window_kind kind;
        uint32_t main_lobe;
        double enbw, scalloping, sidelobe;
    } figures[] = {
        {WF_WINDOW_RECTANGULAR, 1, 1.0000, 3.9224, -13.3},     {WF_WINDOW_HANN, 2, 1.5000, 1.4236, -31.5},
        {WF_WINDOW_HAMMING, 2, 1.3628, 1.7514, -42.7},         {WF_WINDOW_BLACKMAN, 3, 1.7268, 1.0989, -58.1},
        {WF_WINDOW_BLACKMAN_HARRIS, 4, 2.0044, 0.8256, -92.0}, {WF_WINDOW_NUTTALL, 4, 1.9761, 0.8506, -98.2},
        {WF_WINDOW_FLAT_TOP, 5, 3.7702, 0.0098, -93.0},
    };
    const size_t size = 4096, bins = size / 2 + 1, centre = size / 4;
    float *samples = sines(size, 64, (double)centre, 1.0 / 64);
    for (size_t i = 0; i < COUNT(figures); i++) {
        float *levels =
            one_frame(*state, samples,
                      (wf_stft_spec){.size = size, .channels = 64, .window = {.kind = figures[i].kind}});
        double enbw = 0.0, sidelobe = -200.0;
        for (size_t k = 0; k < bins; k++)
            enbw += pow(10, (double)levels[k] / 10);
        for (size_t c = 0; c < 64; c++)
            for (size_t k = centre - 100; k <= centre - figures[i].main_lobe; k++)
                sidelobe = fmax(sidelobe, (double)levels[c * bins + k]);
        assert_near(enbw, figures[i].enbw, 0.0001);
        assert_near(-levels[32 * bins + centre], figures[i].scalloping, 0.004);
        assert_near(sidelobe, figures[i].sidelobe, 0.15);
        free(levels);
    }
    free(samples);
}

static void silence_and_near_silence_read_the_floor(void **state)
{
    float samples[3 * 256];
    for (size_t i = 0; i < COUNT(samples); i++)
        samples[i] = (float[]){0.0f, 1e-42f, 1e-20f}[i % 3];
    float *levels = one_frame(*state, samples, (wf_stft_spec){.size = 256, .channels = 3});
    for (size_t i = 0; i < (size_t)3 * 129; i++)
        assert_near(levels[i], -200.0, 0.0);
    free(levels);
}

static void each_mix_takes_nan_and_infinity_as_zero(void **state)
{
    const subject *s = *state;
    for (uint32_t channels = 2; channels <= 3; channels++) {
        float *samples = noise(7, (size_t)1000 * channels);
        samples[300] = NAN;
        samples[301] = INFINITY;
        samples[905] = -INFINITY;
        const wf_audio audio = wf_audio_of(samples, 1000, channels);
        for (wf_mix mix = {.kind = 0, .channel = channels - 1}; mix.kind <= WF_MIX_CHANNEL; mix.kind++)
            check_analysis(s->engine, &(wf_stft_spec){.size = 256, .channels = channels, .mix = mix}, &audio,
                           wf_grid_of_hop(0, 64), 0, 16);
        free(samples);
    }
}

int run_level_tests(void)
{
    const struct CMUnitTest levels[] = {
        cmocka_unit_test(kernel_matches_reference_at_each_size),
        cmocka_unit_test(each_window_matches_reference_at_each_size),
        cmocka_unit_test(full_scale_sine_reads_zero),
        cmocka_unit_test(dc_and_nyquist_are_not_doubled),
        cmocka_unit_test(windows_have_their_published_figures),
        cmocka_unit_test(silence_and_near_silence_read_the_floor),
        cmocka_unit_test(each_mix_takes_nan_and_infinity_as_zero),
    };
    return cmocka_run_group_tests(levels, open_subject, close_subject);
}
