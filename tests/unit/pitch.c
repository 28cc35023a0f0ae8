#include <wavefall/pitch.h>

#include "suite.h"

static void harmonic_tones_are_within_two_cents(void **state)
{
    (void)state;
    const double rates[] = {16000, 44100, 48000, 192000};
    uint64_t seed = 1;
    for (size_t r = 0; r < COUNT(rates); r++) {
        const size_t frames = wf_pitch_reach(rates[r]);
        wf_pitch *pitch;
        assert_ok(wf_pitch_create(rates[r], &pitch));
        for (int32_t tone = 0; tone <= 60; tone += 2) {
            const double hz = 55 * exp2(tone / 12.0);
            float *samples = allocate(2 * frames, sizeof *samples), found[2];
            for (int32_t h = 1; h <= 9 && h * hz < 0.48 * rates[r]; h++) {
                const double phase = random_below(&seed, 628) / 100.0;
                for (size_t i = 0; i < frames; i++) {
                    const float value =
                        (float)(0.2 / h * sin(2 * M_PI * h * hz * (double)i / rates[r] + phase));
                    samples[2 * i] += value;
                    samples[2 * i + 1] += h > 1 ? value : 0; /* This channel lacks the fundamental. */
                }
            }
            const wf_audio audio = wf_audio_of(samples, (int64_t)frames, 2);
            wf_pitch_at(pitch, &audio, (wf_mix){.kind = WF_MIX_ALL}, (int64_t)frames / 2, found);
            assert_near(1200 * log2((double)found[0] / hz), 0, 2);
            assert_near(1200 * log2((double)found[1] / hz), 0, 2);
            free(samples);
        }
        wf_pitch_destroy(pitch);
    }
}

static void noise_rumble_and_silence_have_no_pitch(void **state)
{
    (void)state;
    enum { FRAMES = 96000 };
    float *samples = noise(2, (size_t)4 * FRAMES), found[4];
    for (size_t i = 0; i < (size_t)4 * FRAMES; i += 4) {
        samples[i + 1] = (i ? 0.998f * samples[i - 3] : 0) + 0.01f * samples[i + 1];
        samples[i + 2] = 0.5f;
        samples[i + 3] = NAN;
    }
    const wf_audio audio = wf_audio_of(samples, FRAMES, 4);
    wf_pitch *pitch;
    assert_ok(wf_pitch_create(48000, &pitch));
    for (int64_t centre = 0; centre < FRAMES; centre += 480) {
        wf_pitch_at(pitch, &audio, (wf_mix){.kind = WF_MIX_ALL}, centre, found);
        assert_near(found[0] + found[1] + found[2] + found[3], 0, 0);
    }
    wf_pitch_destroy(pitch);
    free(samples);
}

int run_pitch_tests(void)
{
    const struct CMUnitTest pitches[] = {
        cmocka_unit_test(harmonic_tones_are_within_two_cents),
        cmocka_unit_test(noise_rumble_and_silence_have_no_pitch),
    };
    return cmocka_run_group_tests(pitches, NULL, NULL);
}
