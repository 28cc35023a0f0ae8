/* Going back, zooming, selecting and saving. */
#include <sndfile.h>
#include <unistd.h>

#include "reference.h"
#include "spectrogram/spectrogram.h"
#include "suite.h"

enum { RATE = 8000, SECONDS = 100, FRAMES = RATE * SECONDS };

/* The file is quiet noise, with a tone on the right from 40 s to 42 s. */
static float *samples;
#define TONE_HZ 1234.5

static int make_file(void **state)
{
    enter_scratch(state);
    samples = noise(5, (size_t)2 * FRAMES);
    for (size_t i = 0; i < (size_t)2 * FRAMES; i++)
        samples[i] *= 1e-3f * (float)(1 + i / RATE % 7);
    for (size_t i = (size_t)40 * RATE; i < (size_t)42 * RATE; i++)
        samples[2 * i + 1] += (float)(0.1 * sin(2 * M_PI * TONE_HZ * (double)i / RATE));
    write_wav("in.wav", RATE, 2, samples, FRAMES, FRAMES);
    return 0;
}

static int remove_file(void **state)
{
    free(samples);
    return leave_scratch(state);
}

/* The file fits the first history, and has to be read again with the second. */
static const char *const histories[] = {"600", "3"};

static driver *open_file(const char *history, const char *options)
{
    driver *d =
        driver_start(path_of("in.wav --backend cpu --size 640x400 --fft 4096 --scale log --history %s %s",
                             history, options)
                         .text);
    driver_settle(d);
    return d;
}

static spectrogram *spectrogram_of(const driver *d)
{
    return driver_view(d)->state;
}

static void check_against_reference(const spectrogram *s)
{
    const column_request *asked = task_request(s->columns);
    const waterfall *w = &s->waterfall;
    const wf_audio audio = wf_audio_of(samples, FRAMES, 2);
    float *levels = allocate((size_t)w->geometry.lanes * w->geometry.rows, sizeof *levels);
    for (uint32_t x = 1; x < asked->width; x += 7) {
        waterfall_column(w, x, levels);
        /* The window keeps hundredths of a decibel. */
        assert_near(
            stft_error(&asked->spec, &audio, &asked->grid, asked->right - asked->width + x, 1, levels), 0,
            1e-3);
    }
    free(levels);
}

static float *copy_levels(const waterfall *w, size_t *count)
{
    const size_t height = (size_t)w->geometry.lanes * w->geometry.rows;
    *count = height * w->geometry.width;
    float *levels = allocate(*count, sizeof *levels);
    for (uint32_t x = 0; x < w->geometry.width; x++)
        waterfall_column(w, x, levels + x * height);
    return levels;
}

static void picture_after_changes_is_that_of_a_fresh_start(void **state)
{
    (void)state;
    for (size_t h = 0; h < COUNT(histories); h++) {
        driver *d = open_file(histories[h], "--fft 512");
        PRESS(d, '+', '+', WITH_CTRL | '+', KEY_LEFT, 'f', KEY_DOWN, KEY_ENTER);
        driver_step(d);
        PRESS(d, 'w', KEY_DOWN, KEY_ENTER, 'l', KEY_DOWN, KEY_ENTER, 'c', KEY_DOWN, KEY_ENTER, '0');
        driver_settle(d);
        size_t count, fresh_count;
        float *changed = copy_levels(&spectrogram_of(d)->waterfall, &count);
        driver_stop(d);

        d = open_file("600", "--fft 1024 --window hamming --scale linear --channel all");
        float *fresh = copy_levels(&spectrogram_of(d)->waterfall, &fresh_count);
        assert_true(spectrogram_of(d)->layout.lanes == 2 && count == fresh_count);
        for (size_t i = 0; i < count; i++)
            assert_near(changed[i], fresh[i], 0.02);
        check_against_reference(spectrogram_of(d));
        free(changed);
        free(fresh);
        driver_stop(d);
    }
}

/* Work is still on its way at most of these moves. */
static void random_moves_end_in_the_right_picture(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (size_t h = 0; h < COUNT(histories); h++) {
        driver *d = open_file(histories[h], "--fft 256 --pool mean");
        for (uint32_t move = 1; move <= 60; move++) {
            const int32_t amount = (int32_t)random_below(&seed, 200) - 90;
            const ui_event wheel = {.kind = EVENT_WHEEL, .x = 180, .y = 170, .up = amount / 12.0};
            if (move % 3 != 0) {
                driver_drag(d, 250, 190, 250 + 2 * amount, 190 + amount, 0);
            } else {
                driver_send(d, wheel);
                driver_send(
                    d, (ui_event){EVENT_WHEEL, wheel.x, wheel.y, .modifiers = WITH_CTRL, .up = wheel.up / 4});
            }
            if (move % 4 == 0)
                driver_step(d);
            if (move % 10 == 0) {
                driver_settle(d);
                check_against_reference(spectrogram_of(d));
            }
        }
        driver_stop(d);
    }
}

static void zoom_keeps_what_is_under_the_pointer(void **state)
{
    (void)state;
    driver *d = open_file("600", "--fft 256");
    const spectrogram *s = spectrogram_of(d);
    const waterfall *w = &s->waterfall;
    for (int32_t step = 0; step < 24; step++) {
        const box plot = s->layout.plot;
        const int32_t x = plot.w * 2 / 5, y = plot.h / 4;
        const double seconds = waterfall_seconds(w, x + 0.5), column_s = w->geometry.column_s;
        const double hz = wf_axis_hz(&w->geometry.axis, 1 - (y + 0.5) / plot.h);
        const bool is_time = step < 20;
        driver_send(d, (ui_event){EVENT_WHEEL, plot.x + x, plot.y + y, .modifiers = is_time ? 0 : WITH_CTRL,
                                  .up = 1.5});
        assert_near(wf_axis_hz(&w->geometry.axis, 1 - (y + 0.5) / plot.h), hz, 1e-6);
        if (is_time)
            assert_near(waterfall_seconds(w, x + 0.5), seconds, 1.5 * column_s);
    }
    driver_settle(d);
    assert_near(w->geometry.column_s * w->geometry.width, SECONDS / 32768.0, 1e-5);
    const float *frame = samples + 2 * (s->wave.first + 9);
    assert_in_range(s->wave.count, 24, 64);
    assert_true(s->wave.samples[0][9] == frame[0] || s->wave.samples[0][9] == frame[1]);
    driver_stop(d);
}

static void check_saved(const float *expected, int64_t frames)
{
    const path name = last_file("wavefall-*.wav");
    SF_INFO info = {0};
    SNDFILE *file = sf_open(name.text, SFM_READ, &info);
    float *saved = allocate(2 * (size_t)frames, sizeof *saved);
    assert_true(file && info.frames == frames && info.samplerate == RATE && info.channels == 2);
    assert_int_equal(sf_readf_float(file, saved, frames), frames);
    assert_memory_equal(saved, expected, 2 * (size_t)frames * sizeof *saved);
    sf_close(file);
    free(saved);
    unlink(name.text);
}

static void selection_is_measured_and_saved(void **state)
{
    (void)state;
    for (size_t h = 0; h < COUNT(histories); h++) {
        driver *d = open_file(histories[h], "--scale linear --window blackman-harris");
        const spectrogram *s = spectrogram_of(d);
        select_times(d, "0:30 to 50");
        driver_settle(d);
        assert_near(s->stats.peak_hz, TONE_HZ, 0.05);
        assert_near(s->stats.peak_db, -20, 0.1);

        wf_stft_spec mean = ((const column_request *)task_request(s->columns))->spec;
        mean.pool = WF_POOL_MEAN;
        const wf_audio audio = wf_audio_of(samples, FRAMES, 2);
        const wf_grid grid = wf_grid_of_span(30 * RATE, 20 * RATE, 1024);
        assert_near(stft_error(&mean, &audio, &grid, 0, 1, s->stats.mean_db), 0, 1e-3);

        PRESS(d, WITH_CTRL | 's');
        driver_settle(d);
        check_saved(samples + (size_t)2 * 30 * RATE, (int64_t)20 * RATE);
        PRESS(d, KEY_ESCAPE, WITH_CTRL | 's');
        driver_settle(d);
        check_saved(samples, FRAMES);
        driver_stop(d);
    }
}

static void each_edge_of_a_selection_can_be_dragged(void **state)
{
    (void)state;
    driver *d = open_file("600", "--scale linear");
    const spectrogram *s = spectrogram_of(d);
    const box plot = s->layout.plot;
    const selection *selected = &d->timeline->selection;
    const double pixel_s = (double)SECONDS / plot.w, pixel_hz = RATE / 2.0 / plot.h;
    driver_drag(d, plot.x + 100, plot.y + 50, plot.x + 200, plot.y + 150, WITH_SHIFT);
    const selection made = *selected;
    assert_near(made.from_s, 100.5 * pixel_s, 1e-3);
    assert_near(made.high_hz - made.low_hz, 100 * pixel_hz, 1e-3);

    driver_drag(d, plot.x + 201, plot.y + 100, plot.x + 260, plot.y + 120, 0);
    assert_true(selected->from_s == made.from_s && selected->low_hz == made.low_hz &&
                selected->high_hz == made.high_hz);
    assert_near(selected->to_s, 260.5 * pixel_s, 1e-3);

    driver_drag(d, plot.x + 180, plot.y + 49, plot.x + 170, plot.y + 20, 0);
    assert_near(selected->high_hz, made.high_hz + 30 * pixel_hz, 1e-3);
    assert_near(selected->to_s, 260.5 * pixel_s, 1e-3);

    driver_drag(d, plot.x + 100, plot.y + 100, plot.x + 300, plot.y + 100,
                0); /* The edge passes the other one. */
    assert_near(selected->from_s, 260.5 * pixel_s, 1e-3);
    assert_near(selected->to_s, 300.5 * pixel_s, 1e-3);
    driver_stop(d);
}

static void a_file_that_changes_is_not_mixed_with_its_old_self(void **state)
{
    (void)state;
    write_wav("changing.wav", RATE, 2, samples, FRAMES, FRAMES);
    driver *d = driver_start("changing.wav --backend cpu --history 1");
    driver_settle(d);
    write_wav("changing.wav", RATE, 2, samples + RATE, RATE, FRAMES - 1);
    PRESS(d, '+', KEY_LEFT, KEY_LEFT);
    STEP_UNTIL(d, *d->screen->notice.text);
    assert_contains(d->screen->notice.text, "changing.wav: it has changed");
    assert_false(driver_stop(d));
}

static void modes_and_pitch_apply_to_the_past(void **state)
{
    (void)state;
    for (size_t i = 0; i < 4; i++) {
        const bool is_multires = i >= 2;
        driver *d = open_file(histories[i % 2], "--fft 256");
        driver_set(d, SETTING(mode), is_multires ? "multires" : "reassigned");
        PRESS(d, 'n', WITH_SHIFT | 'g');
        driver_settle(d);
        const waterfall *w = &spectrogram_of(d)->waterfall;
        const uint32_t x = (uint32_t)waterfall_x(w, 41);
        const uint32_t row = (uint32_t)(w->geometry.rows * log(TONE_HZ / 20) / log(4000 / 20.0));
        assert_near(waterfall_db(w, x, 0, row), -20, is_multires ? 1.5 : 0.5);
        assert_near(waterfall_pitch(w, x, 0), TONE_HZ, 0.5);
        assert_true(waterfall_pitch(w, x / 2, 0) == 0 && waterfall_db(w, x / 2, 0, row) < -45);
        assert_near(driver_view(d)->settings->range.high, -20, 1.5);
        assert_near(driver_view(d)->settings->range.low, -70, 10); /* This is the noise. */
        driver_stop(d);
    }
}

static void history_outlives_its_input(void **state)
{
    (void)state;
    driver *d = driver_start("--signal sine:6000:0 --backend cpu");
    const store_info *store = &d->timeline->store;
    const event_list *inputs = &d->timeline->log.of[EVENT_INPUT_BEGAN];
    STEP_UNTIL(d, store->end > 4800);
    driver_drop(d, "absent.wav");
    STEP_UNTIL(d, store->end > 9600 && strstr(d->screen->notice.text, "absent.wav"));
    assert_true(store->is_growing && inputs->count == 1);

    PRESS(d, 'd');
    driver_choose(d, "Demo signal");
    STEP_UNTIL(d, inputs->count == 2);
    const int64_t second_began = inputs->at[1].frame;
    assert_true(store->id == 1 && second_began > 9600);

    driver_drop(d, "in.wav");
    driver_settle(d);
    assert_int_equal(store->end, FRAMES);
    PRESS(d, KEY_MENU);
    driver_choose(d, "Save the earlier");
    driver_settle(d);

    const path name = last_file("wavefall-*.wav");
    SF_INFO info = {0};
    SNDFILE *file = sf_open(name.text, SFM_READ, &info);
    float start[8] = {0};
    assert_true(info.frames >= second_began && sf_readf_float(file, start, 8) == 8);
    for (int32_t i = 0; i < 8; i++)
        assert_near(start[i], sin(2 * M_PI * i / 8), 1e-6);
    sf_close(file);
    unlink(name.text);
    driver_stop(d);
}

static void losing_what_is_in_view_is_announced(void **state)
{
    (void)state;
    driver *d =
        driver_start("--signal sine:1000 --rate 8000 --fft 256 --scale log --history 1 --backend cpu");
    const store_info *store = &d->timeline->store;
    const waterfall *w = &spectrogram_of(d)->waterfall;
    STEP_UNTIL(d, store->end > 2000 && !spectrogram_of(d)->has_blanks);
    PRESS(d, ' ');
    assert_contains(d->screen->notice.text, store->first > 0 ? "has left" : "Ctrl+S");
    const int64_t paused_at = store->end;
    STEP_UNTIL(d, store->first > paused_at);
    assert_contains(d->screen->notice.text, "has left");
    const uint32_t row = (uint32_t)(w->geometry.rows * log(1000 / 20.0) / log(4000 / 20.0));
    assert_near(waterfall_db(w, (uint32_t)waterfall_x(w, (double)paused_at / RATE - 0.1), 0, row), -20, 0.1);
    driver_stop(d);
}

int run_history_tests(void)
{
    const struct CMUnitTest history[] = {
        cmocka_unit_test(picture_after_changes_is_that_of_a_fresh_start),
        cmocka_unit_test(random_moves_end_in_the_right_picture),
        cmocka_unit_test(zoom_keeps_what_is_under_the_pointer),
        cmocka_unit_test(selection_is_measured_and_saved),
        cmocka_unit_test(each_edge_of_a_selection_can_be_dragged),
        cmocka_unit_test(a_file_that_changes_is_not_mixed_with_its_old_self),
        cmocka_unit_test(modes_and_pitch_apply_to_the_past),
        cmocka_unit_test(history_outlives_its_input),
        cmocka_unit_test(losing_what_is_in_view_is_announced),
    };
    return cmocka_run_group_tests(history, make_file, remove_file);
}
