/* The command is: test-backend cuda|opencl|cpu [PATTERN [SMALLEST LARGEST]]
 *
 * It runs the tests whose names match, at those FFT sizes. It exits with 77 where the back end is missing. */
#include <stdio.h>
#include <string.h>

#include "suite.h"

static subject chosen = {.smallest = 2, .largest = WF_MAX_FFT};

int open_subject(void **state)
{
    *state = &chosen;
    return (int)wf_engine_open(&chosen.spec, &chosen.engine);
}

int close_subject(void **state)
{
    (void)state;
    wf_engine_close(chosen.engine);
    return 0;
}

float *analyse(wf_engine *engine, const wf_stft_spec *spec, const wf_audio *audio, wf_grid grid,
               int64_t first, size_t count)
{
    wf_stft *stft;
    assert_ok(wf_stft_create(engine, spec, &stft));
    const size_t size = count * wf_stft_column_size(stft);
    float *levels = allocate(size, sizeof *levels);
    memset(levels, 0xff, size * sizeof *levels);
    assert_ok(wf_stft_run(stft, audio, &grid, first, count, levels));
    wf_stft_destroy(stft);
    return levels;
}

void check_analysis(wf_engine *engine, const wf_stft_spec *spec, const wf_audio *audio, wf_grid grid,
                    int64_t first, size_t count)
{
    float *levels = analyse(engine, spec, audio, grid, first, count);
    const double error = stft_error(spec, audio, &grid, first, count, levels);
    if (!(error < 1e-5))
        fail_msg("error %g at size %u, %s, %u channels, mix %d, %u rows, %u frames a column", error,
                 spec->size, wf_window_names[spec->window.kind], spec->channels, spec->mix.kind, spec->rows,
                 grid.frames);
    free(levels);
}

int main(int argc, char **argv)
{
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_COUNT; b++)
        if (argc > 1 && strcmp(argv[1], wf_backend_names[b]) == 0)
            chosen.spec.backend = b;
    if (!chosen.spec.backend) {
        fputs("usage: test-backend cuda|opencl|cpu [PATTERN [SMALLEST LARGEST]]\n", stderr);
        return 2;
    }
    if (argc > 2)
        cmocka_set_test_filter(argv[2]);
    if (argc > 4) {
        chosen.smallest = (uint32_t)strtoul(argv[3], NULL, 10);
        chosen.largest = (uint32_t)strtoul(argv[4], NULL, 10);
    }

    const wf_status status = wf_engine_open(&chosen.spec, &chosen.engine);
    if (status) {
        printf("%s %s: %s\n", status == WF_NO_DEVICE ? "Skipping" : "Cannot start", argv[1], wf_last_error());
        return status == WF_NO_DEVICE ? 77 : 1;
    }
    printf("Testing %s on %s\n", argv[1], wf_engine_device(chosen.engine)->name);
    const char *skipped = wf_engine_skipped(chosen.engine);
    if (*skipped)
        printf("It passed over %s\n", skipped);
    /* A run on a CPU device must not pass for one on a GPU that has failed. */
    const bool lost_gpu = *skipped && !wf_engine_device(chosen.engine)->is_gpu;
    wf_engine_close(chosen.engine);
    if (lost_gpu)
        return 1;
    return run_level_tests() + run_picture_tests() + run_mode_tests() + run_power_tests() +
               run_histogram_tests() + run_stream_tests() + run_complex_tests() !=
           0;
}
