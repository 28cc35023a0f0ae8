/* These tests cover the parts of libwavefall that no back end touches. */
#include <wavefall/meter.h>
#include <wavefall/stft.h>

#include "suite.h"

static void notes_are_named_with_their_cents(void **state)
{
    (void)state;
    static const struct {
        double hz;
        const char *name;
        int32_t octave;
        double cents;
    } known[] = {{440, "A", 4, 0},      {261.6256, "C", 4, 0}, {27.5, "A", 0, 0},
                 {1000, "B", 5, 21.31}, {60, "B", 1, -49.36},  {8.1758, "C", -1, 0}};
    for (size_t i = 0; i < COUNT(known); i++) {
        const wf_note note = wf_nearest_note(known[i].hz, 440);
        assert_string_equal(note.name, known[i].name);
        assert_int_equal(note.octave, known[i].octave);
        assert_near(note.cents, known[i].cents, 0.01);
    }
}

static void ready_columns_are_those_whose_audio_is_complete(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 2000; round++) {
        const uint32_t size = 16u << random_below(&seed, 10);
        const double span = 0.01 + random_below(&seed, 100000) / 37.0;
        const wf_grid grid = wf_grid_of_span(random_below(&seed, 2000) - 1000.0, span, size / 4.0);
        const int64_t end = random_below(&seed, 100000), ready = wf_grid_ready(&grid, size, end);
        wf_grid last_frames = grid;
        last_frames.origin += (grid.frames - 1) * grid.hop;
        assert_true(wf_grid_first_sample(&last_frames, size, ready - 1) + size <= end);
        assert_true(wf_grid_first_sample(&last_frames, size, ready) + size > end);
        assert_true(wf_grid_span(&grid) >= span && grid.hop <= size / 4 * WF_TICKS_PER_SAMPLE);
    }
}

static void meters_read_a_sine_and_count_clipping(void **state)
{
    (void)state;
    float samples[3 * 480];
    for (size_t i = 0; i < 480; i++) {
        samples[3 * i] = (float)(0.5 * sin(2 * M_PI * (double)i / 48));
        samples[3 * i + 1] = i < 7 ? -1.0f : 0.0f;
        samples[3 * i + 2] = 0;
    }
    samples[3 * 7 + 1] = NAN;
    wf_meter meters[3] = {0};
    wf_meter_add(meters, 3, samples, 100);
    wf_meter_add(meters, 3, samples + 300, 380);
    assert_near(wf_meter_peak_db(&meters[0]), -6.0206, 0.001);
    assert_near(wf_meter_rms_db(&meters[0]), -6.0206, 0.001);
    assert_int_equal(meters[0].clipped, 0);
    assert_int_equal(meters[1].clipped, 7);
    assert_near(wf_meter_rms_db(&meters[1]), 10 * log10(2 * 7 / 480.0), 0.001);
    assert_near(wf_meter_peak_db(&meters[2]), -200, 0);
}

int run_library_tests(void)
{
    const struct CMUnitTest library[] = {
        cmocka_unit_test(notes_are_named_with_their_cents),
        cmocka_unit_test(ready_columns_are_those_whose_audio_is_complete),
        cmocka_unit_test(meters_read_a_sine_and_count_clipping),

    };
    return cmocka_run_group_tests(library, NULL, NULL);
}
