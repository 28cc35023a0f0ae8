/* Going back, zooming, selecting and saving, with the real analysis thread. */
#include <sndfile.h>
#include <stdio.h>
#include <unistd.h>

#include "pilot.h"
#include "reference.h"
#include "suite.h"

enum { RATE = 8000, SECONDS = 100, FRAMES = RATE * SECONDS };

/* Quiet noise, with a tone on the right from 40 s to 42 s. */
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

/* A file that fits the history, and one that has to be read again. */
static const char *const histories[] = {"600", "3"};

static pilot *open_file(const char *history, const char *options)
{
    pilot *p =
        pilot_start(path_of("in.wav --backend cpu --size 640x400 --history %s %s", history, options).text);
    pilot_settle(p);
    return p;
}

static void check_against_reference(const session *s)
{
    const view *v = &s->wishes.view;
    const waterfall *w = &s->scene.waterfall;
    const wf_audio audio = wf_audio_of(samples, FRAMES, 2);
    const uint32_t height = w->geometry.lanes * w->geometry.rows;
    float *levels = allocate(height, sizeof *levels);
    for (uint32_t x = 1; x < v->width; x += 7) {
        for (uint32_t row = 0; row < height; row++)
            levels[row] = waterfall_db(w, x, 0, row);
        /* The window keeps hundredths of a decibel. */
        assert_near(stft_error(&v->spec, &audio, &v->grid, v->right - v->width + x, 1, levels), 0, 1e-3);
    }
    free(levels);
}

static void picture_after_changes_is_that_of_a_fresh_start(void **state)
{
    (void)state;
    for (size_t h = 0; h < COUNT(histories); h++) {
        pilot *p = open_file(histories[h], "--fft 512");
        TYPE_KEYS(p, '+', '+', WITH_CTRL | '+', KEY_LEFT, 'f', KEY_DOWN, KEY_ENTER);
        pilot_step(p);
        TYPE_KEYS(p, 'w', KEY_DOWN, KEY_ENTER, 'l', KEY_DOWN, KEY_ENTER, 'c', KEY_DOWN, KEY_ENTER, '0');
        pilot_settle(p);
        const waterfall changed = p->session.scene.waterfall;
        p->session.scene.waterfall = (waterfall){0};
        pilot_stop(p);

        p = open_file("600", "--fft 1024 --window hamming --scale linear --channel all");
        const waterfall *fresh = &p->session.scene.waterfall;
        const geometry *g = &fresh->geometry;
        assert_true(g->lanes == 2 && changed.geometry.width == g->width && changed.geometry.rows == g->rows);
        for (uint32_t x = 0; x < g->width; x++)
            for (uint32_t row = 0; row < 2 * g->rows; row++)
                assert_near(waterfall_db(&changed, x, 0, row), waterfall_db(fresh, x, 0, row), 0.02);
        check_against_reference(&p->session);
        free(changed.held);
        pilot_stop(p);
    }
}

/* Work is still on its way at most of these moves. */
static void random_moves_end_in_the_right_picture(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (size_t h = 0; h < COUNT(histories); h++) {
        pilot *p = open_file(histories[h], "--fft 256 --pool mean");
        for (uint32_t move = 1; move <= 60; move++) {
            const double amount = (double)random_below(&seed, 200) / 100 - 0.9;
            pilot_request(p, move % 3 ? (ui_request){ACT_PAN, .by = {amount, amount}}
                                      : (ui_request){ACT_ZOOM, .at = {0.3, 0.6}, .by = {4 * amount, amount}});
            if (move % 4 == 0)
                pilot_step(p);
            if (move % 10 == 0) {
                pilot_settle(p);
                check_against_reference(&p->session);
            }
        }
        pilot_stop(p);
    }
}

/* Each of its columns holds more audio than the history does. */
static void columns_longer_than_the_history_are_whole(void **state)
{
    (void)state;
    const wf_stft_spec spec = {
        64, 2, .pool = WF_POOL_MEAN, .rows = 9, .axis = {WF_SCALE_LOG, 200, 4000}, .rate = RATE};
    const wf_grid grid = wf_grid_of_span(0, FRAMES, 16);
    const wf_audio audio = wf_audio_of(samples, FRAMES, 2);
    const input_spec source = {INPUT_FILE, .path = "in.wav"};
    error_text error = {0};
    input *in = input_start(&source);
    assert_true(input_await(in, &error));
    pooling column = {0};
    wf_engine *engine;
    assert_ok(wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_CPU}, &engine));
    tape *t = tape_create(1, &source, input_format_of(in), RATE, &error);
    input_close(in);
    reader r = reader_of(t, pooling_capacity(&spec));
    assert_true(r.capacity < FRAMES / 3 && pooling_open(&column, engine, &spec, &error));
    while (!pooling_run(&column, &r, &grid, 0, 0, &error))
        assert_string_equal(error.text, "");
    assert_near(stft_error(&spec, &audio, &grid, 0, 1, column.levels), 0, 1e-4);
    reader_close(&r), tape_release(t), pooling_close(&column), wf_engine_close(engine);
}

static void zoom_keeps_what_is_under_the_pointer(void **state)
{
    (void)state;
    pilot *p = open_file("600", "--fft 256");
    const session *s = &p->session;
    const waterfall *w = &s->scene.waterfall;
    for (int32_t step = 0; step < 24; step++) {
        const box plot = s->screen.layout.plot;
        const int32_t x = plot.w * 2 / 5, y = plot.h / 4;
        const double seconds = waterfall_seconds(w, x + 0.5), column_s = w->geometry.column_s;
        const double hz = wf_axis_hz(&w->geometry.axis, 1 - (y + 0.5) / plot.h);
        const bool time = step < 20;
        pilot_send(p, (ui_event){EVENT_WHEEL, plot.x + x, plot.y + y, time ? 0 : WITH_CTRL, .up = 1.5});
        assert_near(wf_axis_hz(&w->geometry.axis, 1 - (y + 0.5) / plot.h), hz, 1e-6);
        if (time)
            assert_near(waterfall_seconds(w, x + 0.5), seconds, 1.5 * column_s);
    }
    pilot_settle(p);
    assert_near(w->geometry.column_s * w->geometry.width, SECONDS / 32768.0, 1e-5);
    const waveform *wave = &s->scene.wave;
    assert_in_range(wave->count, 24, 64);
    assert_true(wave->samples[9] == samples[2 * (wave->first + 9) + 1] ||
                wave->samples[9] == samples[2 * (wave->first + 9)]);
    pilot_stop(p);
}

static void check_saved(const char *name, const float *expected, int64_t frames, uint32_t rate)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(name, SFM_READ, &info);
    float *saved = allocate(2 * (size_t)frames, sizeof *saved);
    assert_true(file && info.frames == frames && info.samplerate == (int)rate && info.channels == 2);
    assert_int_equal(sf_readf_float(file, saved, frames), frames);
    assert_memory_equal(saved, expected, 2 * (size_t)frames * sizeof *saved);
    sf_close(file), free(saved), unlink(name);
}

static void selection_is_measured_and_saved(void **state)
{
    (void)state;
    for (size_t h = 0; h < COUNT(histories); h++) {
        pilot *p = open_file(histories[h], "--scale linear --window blackman-harris");
        const session *s = &p->session;
        const selection *chosen = &s->scene.selection;
        pilot_request(p, (ui_request){ACT_SELECT, .at = {0.5, 0.5}, .by = {-0.2, -0.25}});
        pilot_settle(p);
        assert_near(chosen->to_s - chosen->from_s, 20, 0.001);
        assert_near(chosen->high_hz - chosen->low_hz, 1000, 0.001);
        assert_near(chosen->peak_hz, TONE_HZ, 0.05);
        assert_near(chosen->peak_db, -20, 0.1);

        wf_stft_spec mean = s->wishes.view.spec;
        mean.pool = WF_POOL_MEAN;
        const wf_audio audio = wf_audio_of(samples, FRAMES, 2);
        const wf_grid grid = wf_grid_of_span(30 * RATE, 20 * RATE, 1024);
        assert_near(stft_error(&mean, &audio, &grid, 0, 1, chosen->average), 0, 1e-3);

        TYPE_KEYS(p, WITH_CTRL | 's');
        pilot_settle(p);
        check_saved(s->wishes.save.name.text, samples + (size_t)2 * 30 * RATE, (int64_t)20 * RATE, RATE);
        TYPE_KEYS(p, KEY_ESCAPE, WITH_CTRL | 's');
        pilot_settle(p);
        check_saved(s->wishes.save.name.text, samples, FRAMES, RATE);
        pilot_stop(p);
    }
}

static void a_file_is_saved_whole_although_it_was_closed_while_loading(void **state)
{
    (void)state;
    const input_spec source = {INPUT_FILE, .path = "in.wav"};
    error_text error = {0};
    input *in = input_start(&source);
    shelf sh = {0};
    saver s = {0};
    assert_true(input_await(in, &error) && shelf_load(&sh, &source, input_format_of(in), &error));
    input_close(in);
    while (saver_advance(&s, &(save_wish){{1, 1, 0, INT64_MAX}, {"out.wav"}}, &sh) & PROGRESS_BUSY)
        shelf_clear(&sh, true);
    assert_string_equal(s.news.error.text, "");
    check_saved("out.wav", samples, FRAMES, RATE);
}

static save_news save_all(const shelf *sh, const char *name)
{
    saver s = {0};
    save_wish wish = {{1, 1, 0, FRAMES / 2}, path_of("%s", name)};
    while (saver_advance(&s, &wish, sh) & PROGRESS_BUSY)
        continue;
    return s.news;
}

static void a_file_may_grow_but_other_audio_is_never_saved_for_it(void **state)
{
    (void)state;
    write_wav("growing.wav", RATE, 2, samples, FRAMES / 2, FRAMES / 2);
    const input_spec source = {.kind = INPUT_FILE, .path = "growing.wav"};
    error_text error = {0};
    input *in = input_start(&source);
    shelf sh = {.history_s = 1};
    assert_true(input_await(in, &error) && shelf_load(&sh, &source, input_format_of(in), &error));
    input_close(in);

    write_wav("growing.wav", RATE, 2, samples, FRAMES - RATE, FRAMES - RATE);
    assert_string_equal(save_all(&sh, "grown.wav").error.text, "");
    check_saved("grown.wav", samples, FRAMES / 2, RATE);

    write_wav("growing.wav", RATE, 2, samples + RATE, FRAMES - RATE, FRAMES - RATE);
    const save_news refused = save_all(&sh, "other.wav");
    assert_contains(refused.error.text, "it has changed");
    assert_near(refused.seconds, 0, 0);
    shelf_clear(&sh, true);
}

static void a_file_that_changes_is_not_mixed_with_its_old_self(void **state)
{
    (void)state;
    write_wav("changing.wav", RATE, 2, samples, FRAMES, FRAMES);
    pilot *p = pilot_start("changing.wav --backend cpu --history 1");
    pilot_settle(p);
    write_wav("changing.wav", RATE, 2, samples + RATE, RATE, FRAMES - 1);
    TYPE_KEYS(p, '+', KEY_LEFT, KEY_LEFT);
    do
        pilot_step(p);
    while (!*p->session.scene.notice && p->session.analysed < 1);
    assert_contains(p->session.scene.notice, "changing.wav: it has changed");
    pilot_stop(p);
    unlink("changing.wav");
}

static void modes_and_pitch_apply_to_the_past(void **state)
{
    (void)state;
    for (size_t i = 0; i < 4; i++) {
        pilot *p = open_file(histories[i % 2], "--fft 256");
        const session *s = &p->session;
        pilot_set(p, "mode", i / 2 ? "multires" : "reassigned");
        TYPE_KEYS(p, 'n', WITH_SHIFT | 'g');
        pilot_settle(p);
        const waterfall *w = &s->scene.waterfall;
        const uint32_t x = (uint32_t)waterfall_x(w, 41),
                       row = (uint32_t)(w->geometry.rows * log(TONE_HZ / 20) / log(4000 / 20.0));
        assert_near(waterfall_db(w, x, 0, row), -20, i / 2 ? 1.5 : 0.5);
        assert_near(waterfall_pitch(w, x, 0), TONE_HZ, 0.5);
        assert_true(waterfall_pitch(w, x / 2, 0) == 0 && waterfall_db(w, x / 2, 0, row) < -45);
        assert_near(s->settings.range.high, -20, 1.5);
        assert_near(s->settings.range.low, -70, 10); /* the noise */
        pilot_stop(p);
    }
}

static void step_until_heard(pilot *p, int64_t frames)
{
    const intake_news *in = &p->session.intake;
    do
        pilot_step(p);
    while (in->serial != p->session.wishes.input_serial || in->state == INPUT_OPENING ||
           in->line.end < frames);
}

static void history_outlives_its_input(void **state)
{
    (void)state;
    pilot *p = pilot_start("--signal sine:1000:0 --rate 8000 --channels 2 --backend cpu");
    session *s = &p->session;
    const intake_news *in = &s->intake;
    step_until_heard(p, 800);
    open_dropped(s, "absent.wav");
    step_until_heard(p, 1600);
    assert_contains(s->scene.notice, "absent.wav");
    assert_true(in->state == INPUT_RUNNING && in->line.mark_count == 1);

    switch_to(s, (input_spec){INPUT_SIGNAL, .signal = {SIGNAL_SINE, 500, -200}, .rate = RATE, .channels = 2});
    step_until_heard(p, in->line.end + 800);
    assert_true(in->line.serial == 1 && in->line.mark_count == 2 && in->line.marks[1].seconds >= 0.2);
    open_dropped(s, "in.wav");
    pilot_settle(p);
    assert_true(in->line.end == FRAMES && in->earlier_count == 1);

    TYPE_KEYS(p, KEY_MENU, KEY_DOWN, KEY_ENTER);
    pilot_settle(p);
    SF_INFO info = {0};
    SNDFILE *file = sf_open(s->wishes.save.name.text, SFM_READ, &info);
    float start[8][2] = {{0}};
    assert_true(info.frames == llround(in->earlier[0].seconds * RATE) &&
                sf_readf_float(file, start[0], 8) == 8);
    for (int32_t i = 0; i < 8; i++)
        assert_near(start[i][1], sin(2 * M_PI * i / 8), 1e-6);
    sf_close(file), unlink(s->wishes.save.name.text);
    pilot_stop(p);
}

static void fill_tape(shelf *sh, int64_t frames)
{
    wf_history_append(sh->current->store.history, samples, frames);
    tape_advance(sh->current, frames, true);
    shelf_trim(sh, 0);
}

static void earlier_history_gives_way_from_its_oldest_end(void **state)
{
    (void)state;
    shelf sh = {.history_s = 10};
    const input_spec source = {.kind = INPUT_DEVICE};
    error_text error;
    assert_true(shelf_load(
        &sh, &source, &(input_format){.rate = RATE, .channels = 2, .frames = -1, .stream = true}, &error));
    fill_tape(&sh, (int64_t)13 * RATE);
    assert_true(shelf_load(&sh, &source,
                           &(input_format){.rate = 2 * RATE, .channels = 1, .frames = -1, .stream = true},
                           &error));
    fill_tape(&sh, (int64_t)6 * 2 * RATE);

    reader r = reader_of(shelf_find(&sh, 1), RATE);
    assert_int_equal(r.tape->line.first, 9 * RATE);
    for (int64_t at = r.tape->line.first; at < r.tape->line.end; at += RATE)
        assert_memory_equal(reader_take(&r, at, RATE).samples, samples + 2 * at, 2 * sizeof(float) * RATE);
    reader_close(&r);
    fill_tape(&sh, (int64_t)4 * 2 * RATE);
    assert_null(shelf_find(&sh, 1));
    shelf_clear(&sh, true);
}

static void losing_what_is_in_view_is_announced(void **state)
{
    (void)state;
    pilot *p = pilot_start("--signal sine:1000 --rate 8000 --fft 256 --history 1 --backend cpu");
    const session *s = &p->session;
    step_until_heard(p, 2000);
    TYPE_KEYS(p, ' ');
    assert_contains(s->scene.notice, s->intake.line.first ? "has left" : "Ctrl+S");
    const double seconds = (double)s->intake.line.end / RATE - 0.1;
    step_until_heard(p, s->intake.line.end + RATE);
    assert_contains(s->scene.notice, "has left");
    const waterfall *w = &s->scene.waterfall;
    const uint32_t row = (uint32_t)(w->geometry.rows * log(1000 / 20.0) / log(4000 / 20.0));
    assert_near(waterfall_db(w, (uint32_t)waterfall_x(w, seconds), 0, row), -20, 0.1);
    pilot_stop(p);
}

int run_history_tests(void)
{
    const struct CMUnitTest history[] = {
        cmocka_unit_test(picture_after_changes_is_that_of_a_fresh_start),
        cmocka_unit_test(random_moves_end_in_the_right_picture),
        cmocka_unit_test(columns_longer_than_the_history_are_whole),
        cmocka_unit_test(zoom_keeps_what_is_under_the_pointer),
        cmocka_unit_test(selection_is_measured_and_saved),
        cmocka_unit_test(a_file_is_saved_whole_although_it_was_closed_while_loading),
        cmocka_unit_test(a_file_may_grow_but_other_audio_is_never_saved_for_it),
        cmocka_unit_test(a_file_that_changes_is_not_mixed_with_its_old_self),
        cmocka_unit_test(modes_and_pitch_apply_to_the_past),
        cmocka_unit_test(history_outlives_its_input),
        cmocka_unit_test(earlier_history_gives_way_from_its_oldest_end),
        cmocka_unit_test(losing_what_is_in_view_is_announced),
    };
    return cmocka_run_group_tests(history, make_file, remove_file);
}
