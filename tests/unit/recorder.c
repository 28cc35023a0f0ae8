/* Tests what a recording does with lost audio, and with a consumer that is behind. */
#include <sndfile.h>
#include <unistd.h>

#include "clock.h"
#include "output/recorder.h"
#include "suite.h"

enum { RATE = 1000 };

static char folder[] = "/tmp/wavefall-test-XXXXXX";

static int make_folder(void **state)
{
    (void)state;
    return !mkdtemp(folder);
}

static int remove_folder(void **state)
{
    (void)state;
    return rmdir(folder);
}

static recorder_status record(const chunk *chunks, size_t count)
{
    recorder *r = recorder_start(&(recording){.name = path_of("%s/recording.wav", folder)},
                                 &(input_format){.rate = RATE, .channels = 1, .urgent = true});
    assert_non_null(r);
    for (size_t i = 0; i < count; i++)
        recorder_write(r, chunks[i]);
    return recorder_close(r);
}

/* Checks that a file holds these chunks, with silence for gaps, and removes it. */
static void check_file(const char *name, const chunk *chunks, size_t count)
{
    const path file = path_of("%s/%s", folder, name);
    SNDFILE *sound = sf_open(file.text, SFM_READ, &(SF_INFO){0});
    assert_non_null(sound);
    float sample;
    for (size_t i = 0; i < count; i++) {
        for (int64_t j = 0; j < chunks[i].frames; j++) {
            const float expected = chunks[i].samples ? chunks[i].samples[j] : 0;
            assert_int_equal(sf_readf_float(sound, &sample, 1), 1);
            assert_true(sample == expected);
        }
    }
    assert_int_equal(sf_readf_float(sound, &sample, 1), 0);
    sf_close(sound);
    unlink(file.text);
}

static void short_gap_is_silence_and_long_gap_a_new_file(void **state)
{
    (void)state;
    float *samples = noise(1, 300);
    const chunk chunks[] = {{.samples = samples, .frames = 100},       {.frames = 10000},
                            {.samples = samples + 100, .frames = 100}, {.frames = 10001},
                            {.samples = samples + 200, .frames = 100}, {.frames = 5}};
    assert_string_equal(record(chunks, COUNT(chunks)).error.text, "");
    check_file("recording.wav", chunks, 3);
    check_file("recording-002.wav", chunks + 4, 2);
    free(samples);
}

static void audio_that_the_disk_cannot_take_is_reported(void **state)
{
    (void)state;
    enum { TOO_MANY = 31 * RATE };
    float *samples = noise(2, TOO_MANY);
    const chunk chunks[] = {{.samples = samples, .frames = 10},
                            {.samples = samples, .frames = TOO_MANY},
                            {.samples = samples + 10, .frames = 10}};
    const recorder_status status = record(chunks, COUNT(chunks));
    assert_contains(status.error.text, "too slow");
    check_file("recording.wav", chunks, 1);
    check_file("recording-002.wav", chunks + 2, 1);
    free(samples);
}

static void count_frames(void *count, chunk c)
{
    *(_Atomic int64_t *)count += c.frames;
}

static void a_late_consumer_ends_at_the_same_frame_as_the_tap(void **state)
{
    (void)state;
    input *in = input_start(
        &(input_spec){.kind = INPUT_SIGNAL, .signal.kind = SIGNAL_WHITE, .rate = RATE, .watched = true});
    assert_true(input_await(in, &(error_text){0}));
    _Atomic int64_t tapped = 0;
    input_set_tap(in, (audio_tap){.write = count_frames, .context = &tapped});
    for (const double deadline = seconds_now() + 30; tapped == 0 && seconds_now() < deadline;)
        sleep_seconds(0.01);
    input_end_at_tap(in);
    sleep_seconds(0.15); /* More audio arrives, which neither of them may get. */

    int64_t consumed = 0;
    for (chunk c = input_take(in, INT64_MAX); c.frames > 0; c = input_take(in, INT64_MAX)) {
        consumed += c.frames;
        input_release(in, c);
    }
    const input_state last_state = input_state_of(in);
    input_close(in);
    assert_int_equal(last_state, INPUT_ENDED);
    assert_true(consumed > 0);
    assert_int_equal(consumed, tapped);
}

int run_recorder_tests(void)
{
    const struct CMUnitTest recorders[] = {
        cmocka_unit_test(short_gap_is_silence_and_long_gap_a_new_file),
        cmocka_unit_test(audio_that_the_disk_cannot_take_is_reported),
        cmocka_unit_test(a_late_consumer_ends_at_the_same_frame_as_the_tap),
    };
    return cmocka_run_group_tests(recorders, make_folder, remove_folder);
}
