/* These tests compare histograms with counts that are made plainly, in double precision. */
#include <wavefall/histogram.h>

#include "suite.h"

enum { RATE = 8000 };

static void check_histogram(wf_engine *engine, const wf_histogram_spec *spec, const wf_audio *audio,
                            uint32_t hop, size_t frames)
{
    wf_histogram *histogram;
    assert_ok(wf_histogram_create(engine, spec, &histogram));
    const wf_grid grid = wf_grid_of_hop(spec->size / 2, hop);
    uint32_t *counts = allocate(wf_histogram_cells(histogram), sizeof *counts);
    /* The first run must leave nothing behind for the second. */
    assert_ok(wf_histogram_run(histogram, audio, &grid, 0, 2, counts));
    assert_ok(wf_histogram_run(histogram, audio, &grid, 1, frames, counts));
    assert_int_equal(histogram_mismatches(spec, audio, &grid, 1, frames, counts), 0);
    wf_histogram_destroy(histogram);
    free(counts);
}

/* The low columns lie between bins, the high ones hold several, and some levels lie outside the rows. */
static void kernel_counts_levels(void **state)
{
    const subject *s = *state;
    float *samples = noise(3, 800);
    const wf_audio audio = wf_audio_of(samples, 400, 2);
    for (wf_mix_kind mix = WF_MIX_ALL; mix <= WF_MIX_MID; mix++) {
        const wf_histogram_spec spec = {.size = 64,
                                        .channels = 2,
                                        .mix.kind = mix,
                                        .rate = RATE,
                                        .axis = {WF_SCALE_LOG, 21, 3900},
                                        .columns = 23,
                                        .rows = 17,
                                        .low_db = -35,
                                        .high_db = -12};
        check_histogram(s->engine, &spec, &audio, mix == WF_MIX_ALL ? 1 : 4, 37);
    }
    free(samples);
}

/* A GPU of 16 MB takes many batches for this. */
static void counts_add_up_over_batches(void **state)
{
    const subject *s = *state;
    wf_engine_spec small = s->spec;
    small.memory_limit = 16 << 20;
    wf_engine *engine;
    assert_ok(wf_engine_open(&small, &engine));
    float *samples = noise(5, 120000);
    const wf_audio audio = wf_audio_of(samples, 40000, 3);
    const wf_histogram_spec spec = {.size = 1024,
                                    .channels = 3,
                                    .window.kind = WF_WINDOW_BLACKMAN,
                                    .rate = RATE,
                                    .axis = {WF_SCALE_MEL, 1, 3999},
                                    .columns = 301,
                                    .rows = 90,
                                    .low_db = -90,
                                    .high_db = 0};
    check_histogram(engine, &spec, &audio, 64, 600);
    free(samples);
    wf_engine_close(engine);
}

static void more_cells_than_one_transfer_holds_come_back(void **state)
{
    const subject *s = *state;
    float *samples = noise(6, 9000);
    const wf_audio audio = wf_audio_of(samples, 9000, 1);
    const wf_histogram_spec spec = {.size = 4096,
                                    .channels = 1,
                                    .rate = RATE,
                                    .axis = {WF_SCALE_LINEAR, 1, 3999},
                                    .columns = 2003,
                                    .rows = 1100,
                                    .low_db = -90,
                                    .high_db = -30};
    check_histogram(s->engine, &spec, &audio, 256, 15);
    free(samples);
}

int run_histogram_tests(void)
{
    const struct CMUnitTest histograms[] = {
        cmocka_unit_test(kernel_counts_levels),
        cmocka_unit_test(counts_add_up_over_batches),
        cmocka_unit_test(more_cells_than_one_transfer_holds_come_back),
    };
    return cmocka_run_group_tests(histograms, open_subject, close_subject);
}
