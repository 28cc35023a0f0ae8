/* test-devices shows how an engine chooses among devices that have faults. It runs with tests/faulty_driver.c
 * preloaded, and exits with 77 where there is no OpenCL device for that to disguise. */
#include <stdio.h>

#include "check.h"
#include "clock.h"
#include "reference.h"

#define TOO_OLD "its driver offers OpenCL 1.1, and 1.2 is needed"
#define NO_CONTEXT "OpenCL: error -2 (clCreateContext)"
#define NO_BUILD "OpenCL cannot build transform_frames: the compiler is missing"
#define NO_LAUNCH "OpenCL: error -5 (clEnqueueNDRangeKernel)"
#define WRONG "a test transform gave wrong numbers"

static const wf_engine_spec opencl = {.backend = WF_BACKEND_OPENCL};

static void pretend(const char *devices)
{
    setenv("FAULTY_DEVICES", devices, true);
    unsetenv("FAULTY_KERNEL_THREADS");
}

/* Compares three columns, each of two pooled FFT frames, with the reference. */
static void check_picture(wf_engine *engine, uint32_t size)
{
    enum { COLUMNS = 3, ROWS = 50 };
    const wf_stft_spec spec = {.size = size,
                               .channels = 1,
                               .rows = ROWS,
                               .axis = {.scale = WF_SCALE_LINEAR, .low_hz = 0, .high_hz = 4000},
                               .rate = 8000};
    float *samples = noise(size, 2 * (size_t)size), levels[COLUMNS * ROWS];
    const wf_audio audio = wf_audio_of(samples, 2 * (int64_t)size, 1);
    wf_grid grid = wf_grid_of_hop(0, size / 4);
    grid.frames = 2;
    wf_stft *stft;
    assert_ok(wf_stft_create(engine, &spec, &stft));
    assert_ok(wf_stft_run(stft, &audio, &grid, 0, COLUMNS, levels));
    assert_near(stft_error(&spec, &audio, &grid, 0, COLUMNS, levels), 0.0, 1e-5);
    wf_stft_destroy(stft);
    free(samples);
}

/* Keeps an automatic engine at work until it has a GPU or has given a reason. */
static void accelerate(wf_engine *engine)
{
    wf_engine_accelerate(engine);
    for (uint32_t tries = 0;
         tries < 12000 && !wf_engine_device(engine)->is_gpu && !*wf_engine_skipped(engine); tries++) {
        check_picture(engine, 4096);
        sleep_seconds(0.01);
    }
}

static wf_engine *accelerated(void)
{
    wf_engine *engine;
    assert_ok(wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_AUTO}, &engine));
    accelerate(engine);
    return engine;
}

static void finest_grid_stays_on_the_cpu_when_a_gpu_arrives(void **state)
{
    (void)state;
    pretend("g");
    const wf_stft_spec spec = {.size = 64,
                               .channels = 1,
                               .rows = 1,
                               .axis = {.scale = WF_SCALE_LINEAR, .low_hz = 0, .high_hz = 4000},
                               .rate = 8000,
                               .mode = WF_MODE_REASSIGNED};
    const wf_grid grid = {.origin = 32 * WF_TICKS_PER_SAMPLE, .hop = 1, .frames = 1};
    float *samples = noise(1, 64), before, after;
    const wf_audio audio = wf_audio_of(samples, 64, 1);
    wf_engine *engine;
    wf_stft *stft;
    assert_ok(wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_AUTO}, &engine));
    assert_ok(wf_stft_create(engine, &spec, &stft));
    assert_ok(wf_stft_run(stft, &audio, &grid, 0, 1, &before));
    accelerate(engine);
    assert_true(wf_engine_device(engine)->is_gpu);
    assert_ok(wf_stft_run(stft, &audio, &grid, 0, 1, &after));
    assert_near(after, before, 0);
    wf_stft_destroy(stft);
    wf_engine_close(engine);
    free(samples);
}

static void automatic_engine_goes_on_to_the_gpu_that_works(void **state)
{
    (void)state;
    pretend("pocblig");
    wf_engine *engine = accelerated();
    for (uint32_t tries = 0; tries < 1000 && !wf_engine_device(engine)->is_gpu; tries++)
        check_picture(engine, 4096);
    assert_string_equal(wf_engine_skipped(engine),
                        "Fake 1: " TOO_OLD "; Fake 2: " NO_CONTEXT "; Fake 3: " NO_BUILD
                        "; Fake 4: " NO_LAUNCH "; Fake 5: " WRONG);
    check_picture(engine, 4096);
    assert_string_equal(wf_engine_device(engine)->name, "Fake 6");
    assert_string_equal(wf_engine_failure(engine), "");
    wf_engine_close(engine);
}

static void automatic_engine_skips_nothing_when_the_first_gpu_works(void **state)
{
    (void)state;
    pretend("go");
    wf_engine *engine = accelerated();
    assert_string_equal(wf_engine_device(engine)->name, "Fake 0");
    assert_string_equal(wf_engine_skipped(engine), "");
    wf_engine_close(engine);
}

static void automatic_engine_stays_on_the_cpu_when_no_gpu_works(void **state)
{
    (void)state;
    pretend("bp");
    wf_engine *engine = accelerated();
    assert_string_equal(wf_engine_skipped(engine), "Fake 0: " NO_BUILD);
    check_picture(engine, 4096);
    assert_int_equal(wf_engine_device(engine)->backend, WF_BACKEND_CPU);
    wf_engine_close(engine);
}

static void named_back_end_tries_its_gpus_and_then_the_rest(void **state)
{
    (void)state;
    static const struct {
        const char *devices, *chosen, *skipped;
    } cases[] = {
        {"og", "Fake 1", "Fake 0: " TOO_OLD},
        {"pg", "Fake 1", ""},
        {"pl", "Fake 0", "Fake 1: " NO_LAUNCH},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        pretend(cases[i].devices);
        wf_engine *engine;
        assert_ok(wf_engine_open(&opencl, &engine));
        check_picture(engine, 4096);
        assert_string_equal(wf_engine_device(engine)->name, cases[i].chosen);
        assert_string_equal(wf_engine_skipped(engine), cases[i].skipped);
        wf_engine_close(engine);
    }
}

static void named_back_end_gives_every_cause_and_keeps_to_an_index(void **state)
{
    (void)state;
    wf_engine *engine;
    pretend("ob");
    assert_int_equal(wf_engine_open(&opencl, &engine), WF_DEVICE_FAILED);
    assert_string_equal(wf_last_error(), "Fake 0: " TOO_OLD "; Fake 1: " NO_BUILD);
    pretend("og");
    const wf_engine_spec first = {.backend = WF_BACKEND_OPENCL, .indexed = true};
    assert_int_equal(wf_engine_open(&first, &engine), WF_DEVICE_FAILED);
    assert_string_equal(wf_last_error(), TOO_OLD);
}

static void checks_name_each_fault(void **state)
{
    (void)state;
    static const char *const causes[] = {TOO_OLD, NO_CONTEXT, NO_BUILD, NO_LAUNCH, WRONG};
    wf_device devices[COUNT(causes) + 2];
    pretend("ocblig");
    assert_ok(wf_check_backend(WF_BACKEND_OPENCL));
    assert_int_equal(wf_list_devices(devices, COUNT(devices)), COUNT(devices));
    for (size_t i = 0; i < COUNT(causes); i++) {
        assert_int_equal(wf_check_device(&devices[i]), WF_DEVICE_FAILED);
        assert_string_equal(wf_last_error(), causes[i]);
    }
    for (size_t i = COUNT(causes); i < COUNT(devices); i++)
        assert_ok(wf_check_device(&devices[i]));

    pretend("");
    assert_int_equal(wf_check_backend(WF_BACKEND_OPENCL), WF_NO_DEVICE);
    assert_string_equal(wf_last_error(), "no OpenCL driver has a device");
    assert_int_equal(wf_check_device(&devices[0]), WF_NO_DEVICE);
    assert_ok(wf_check_backend(WF_BACKEND_CPU));
    assert_int_equal(wf_check_backend(WF_BACKEND_COUNT), WF_INVALID);
    assert_int_equal(wf_check_device(NULL), WF_INVALID);
}

/* The sizes lose columns, split into two launches, and give each thread more points. */
static void kernels_keep_within_their_own_limit(void **state)
{
    (void)state;
    static const uint32_t sizes[] = {256, 2048, WF_MAX_FFT};
    pretend("g");
    setenv("FAULTY_KERNEL_THREADS", "24", true);
    wf_engine *engine;
    assert_ok(wf_engine_open(&opencl, &engine));
    for (size_t i = 0; i < COUNT(sizes); i++)
        check_picture(engine, sizes[i]);
    wf_engine_close(engine);
}

int main(void)
{
    setenv("CUDA_VISIBLE_DEVICES", "", true);
    /* An unusable NVIDIA driver would add to the reasons that the tests expect. */
    if (wf_check_backend(WF_BACKEND_CUDA) == WF_DEVICE_FAILED || wf_check_backend(WF_BACKEND_OPENCL)) {
        printf("Skipping: %s\n", wf_last_error());
        return 77;
    }
    const struct CMUnitTest devices[] = {
        cmocka_unit_test(automatic_engine_goes_on_to_the_gpu_that_works),
        cmocka_unit_test(finest_grid_stays_on_the_cpu_when_a_gpu_arrives),
        cmocka_unit_test(automatic_engine_skips_nothing_when_the_first_gpu_works),
        cmocka_unit_test(automatic_engine_stays_on_the_cpu_when_no_gpu_works),
        cmocka_unit_test(named_back_end_tries_its_gpus_and_then_the_rest),
        cmocka_unit_test(named_back_end_gives_every_cause_and_keeps_to_an_index),
        cmocka_unit_test(checks_name_each_fault),
        cmocka_unit_test(kernels_keep_within_their_own_limit),
    };
    return cmocka_run_group_tests(devices, NULL, NULL) != 0;
}
