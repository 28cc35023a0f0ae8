/* These tests cover the complex FFT. */
#include <string.h>

#include "suite.h"

static wf_complex *transform(const subject *s, uint32_t size, wf_direction direction, const void *in,
                             size_t count)
{
    wf_fft *fft;
    wf_complex *out = allocate(count * size, sizeof *out);
    memset(out, 0xff, count * size * sizeof *out);
    assert_ok(wf_fft_create(s->engine, size, &fft));
    assert_ok(wf_fft_run(fft, direction, in, out, count));
    wf_fft_destroy(fft);
    return out;
}

static void check_transforms(const subject *s, uint32_t size, wf_direction direction, size_t count)
{
    wf_complex *in = (wf_complex *)noise(size, 2 * count * size),
               *out = transform(s, size, direction, in, count);
    const double error = fft_error(size, direction, in, out, count);
    if (!(error < 1e-6))
        fail_msg("error %g at size %u", error, size);
    free(in);
    free(out);
}

static void kernel_inverts_at_each_size(void **state)
{
    const subject *s = *state;
    for (uint32_t size = s->smallest; size <= s->largest; size *= 2)
        check_transforms(s, size, WF_INVERSE, size <= 1024 ? 3 : 1);
}

static void forward_matches_reference_at_each_size(void **state)
{
    const subject *s = *state;
    for (uint32_t size = s->smallest; size <= s->largest; size *= 2)
        check_transforms(s, size, WF_FORWARD, 3 + 70000 / size);
    check_transforms(s, 64, WF_FORWARD, 50001); /* This batch takes several transfers. */
}

static void small_transforms_have_their_known_values(void **state)
{
    static const struct {
        uint32_t size;
        wf_direction direction;
        wf_complex in[8], out[8];
    } known[] = {
        {2, WF_FORWARD, {{1, 2}, {3, 5}}, {{4, 7}, {-2, -3}}},
        {4, WF_FORWARD, {{1, 1}, {1, 1}, {1, 1}, {1, 1}}, {{4, 4}}},
        {8, WF_FORWARD, {{1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}}, {{8, 8}}},
        {4, WF_FORWARD, {[3] = {1, 0}}, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}},
        {4,
         WF_INVERSE,
         {{0, 0}, {1, 0}, {2, 0}, {3, 0}},
         {{1.5f, 0}, {-0.5f, -0.5f}, {-0.5f, 0}, {-0.5f, 0.5f}}},
    };
    for (size_t i = 0; i < COUNT(known); i++) {
        wf_complex *out = transform(*state, known[i].size, known[i].direction, known[i].in, 1);
        for (size_t k = 0; k < known[i].size; k++) {
            assert_near(out[k].re, known[i].out[k].re, 1e-6);
            assert_near(out[k].im, known[i].out[k].im, 1e-6);
        }
        free(out);
    }
}

/* Returns the squared distance between a and gain * b, which for a gain of zero is a's squared length. */
static double distance(const float *a, const float *b, double gain, size_t count)
{
    double sum = 0.0;
    for (size_t i = 0; i < count; i++)
        sum += pow((double)a[i] - gain * (double)b[i], 2);
    return sum;
}

static void round_trip_linearity_and_parseval_hold(void **state)
{
    const subject *s = *state;
    uint64_t seed = 42;
    for (uint32_t round = 0; round < 40; round++) {
        const uint32_t wanted = 2u << random_below(&seed, 17), size = MIN(wanted, s->largest);
        const size_t count = 1 + random_below(&seed, 4), floats = 2 * count * size;
        const float gain = (float)random_below(&seed, 400) / 100 + 0.5f;
        float *a = noise(seed, floats), *b = noise(~seed, floats), *sum = allocate(floats, sizeof *sum);
        for (size_t i = 0; i < floats; i++)
            sum[i] = a[i] + gain * b[i];
        float *fa = (float *)transform(s, size, WF_FORWARD, a, count);
        float *fb = (float *)transform(s, size, WF_FORWARD, b, count);
        float *fsum = (float *)transform(s, size, WF_FORWARD, sum, count);
        float *back = (float *)transform(s, size, WF_INVERSE, fa, count);

        const double energy = distance(a, a, 0, floats), sum_energy = distance(fsum, fsum, 0, floats);
        assert_near(sqrt(distance(back, a, 1, floats) / energy), 0.0, 1e-6);
        assert_near(distance(fa, fa, 0, floats) / size / energy, 1.0, 1e-6);
        for (size_t i = 0; i < floats; i++)
            fsum[i] -= fa[i];
        assert_near(sqrt(distance(fsum, fb, (double)gain, floats) / sum_energy), 0.0, 1e-6);
        free(a);
        free(b);
        free(sum);
        free(fa);
        free(fb);
        free(fsum);
        free(back);
    }
}

int run_complex_tests(void)
{
    const struct CMUnitTest complex[] = {
        cmocka_unit_test(kernel_inverts_at_each_size),
        cmocka_unit_test(forward_matches_reference_at_each_size),
        cmocka_unit_test(small_transforms_have_their_known_values),
        cmocka_unit_test(round_trip_linearity_and_parseval_hold),
    };
    return cmocka_run_group_tests(complex, open_subject, close_subject);
}
