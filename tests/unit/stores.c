/* Stores, and the tasks and savers that read them. */
#include <sndfile.h>

#include "audio_saver.h"
#include "clock.h"
#include "column_task.h"
#include "measure_task.h"
#include "reference.h"
#include "selection_task.h"
#include "suite.h"
#include "task.h"

enum { RATE = 8000, FRAMES = 200 * RATE };

#define PATIENCE_S 90.0

/* The file is stereo noise whose level changes every half second. */
static float *samples;

static int make_file(void **state)
{
    enter_scratch(state);
    samples = noise(5, (size_t)2 * FRAMES);
    for (size_t i = 0; i < (size_t)2 * FRAMES; i++)
        samples[i] *= 1e-2f * (float)(1 + i / RATE % 7);
    write_wav("in.wav", RATE, 2, samples, FRAMES, FRAMES);
    return 0;
}

static int remove_file(void **state)
{
    free(samples);
    return leave_scratch(state);
}

/* Adds a store for a file, without loading any of it. */
static void add_file(store_list *stores, const char *name)
{
    input_spec source = {.kind = INPUT_FILE};
    snprintf(source.path, sizeof source.path, "%s", name);
    error_text error = {0};
    input *in = input_start(&source);
    assert_true(input_await(in, &error) && store_list_add(stores, &source, input_format_of(in), &error));
    input_close(in);
}

static void add_stream(store_list *stores, uint32_t rate, uint32_t channels)
{
    const input_format format = {.rate = rate, .channels = channels, .frames = -1, .stream = true};
    assert_true(store_list_add(stores, &(input_spec){.kind = INPUT_DEVICE}, &format, &(error_text){0}));
}

static void append(store_list *stores, int64_t from, int64_t frames)
{
    audio_store_append(stores->current, (chunk){.samples = samples + 2 * from, .frames = frames});
}

static void run_to_the_end(task_list *tasks, wf_engine *engine, const store_list *stores)
{
    const double deadline = seconds_now() + PATIENCE_S;
    while (task_list_advance(tasks, engine, stores, seconds_now() + 0.01) & PROGRESS_BUSY)
        assert_true(seconds_now() < deadline);
    error_text error = {0};
    task_list_check(tasks, &error);
    assert_string_equal(error.text, "");
    task_list_publish(tasks);
    task_list_collect(tasks);
}

static wf_engine *open_cpu(void)
{
    wf_engine *engine;
    assert_ok(wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_CPU}, &engine));
    return engine;
}

static void a_column_longer_than_the_history_is_whole(void **state)
{
    (void)state;
    const column_request request = {.spec = {.size = 64,
                                             .channels = 2,
                                             .pool = WF_POOL_MEAN,
                                             .rows = 9,
                                             .axis = {WF_SCALE_LOG, 200, 4000},
                                             .rate = RATE},
                                    .grid = wf_grid_of_span(0, FRAMES, 16),
                                    .width = 1,
                                    .right = 1};
    store_list stores = {.history_s = 1};
    task_list tasks;
    wf_engine *engine = open_cpu();
    add_file(&stores, "in.wav");
    task_list_init(&tasks);
    task *columns = task_open(&tasks, &column_task);
    task_start(columns, (audio_range){.store = 1, .to = INT64_MAX}, &request);
    assert_true(task_list_reader_frames(&tasks, &stores.current->info) < FRAMES / 2);
    run_to_the_end(&tasks, engine, &stores);

    const column_result *result = task_result(columns);
    const wf_audio audio = wf_audio_of(samples, FRAMES, 2);
    assert_int_equal(result->count, 1);
    assert_near(stft_error(&request.spec, &audio, &request.grid, 0, 1, result->levels_db), 0, 1e-4);
    task_list_destroy(&tasks);
    store_list_free(&stores);
    wf_engine_close(engine);
}

/* One cut lies in a gap, and the others anywhere. */
static void parts_of_a_measurement_merge_into_the_whole(void **state)
{
    (void)state;
    enum { PARTS = 4, GAP_FROM = 20 * RATE + 17, GAP_FRAMES = 3001, END = 60 * RATE };
    const int64_t cuts[PARTS + 1] = {1234, 9 * RATE + 5, GAP_FROM + 100, 41 * RATE - 3, END};
    store_list stores = {0};
    add_stream(&stores, RATE, 2);
    append(&stores, 0, GAP_FROM);
    audio_store_append(stores.current, (chunk){.frames = GAP_FRAMES});
    append(&stores, GAP_FROM, END - GAP_FROM - GAP_FRAMES);

    const measure_request request = {
        .spec = {.rate = RATE,
                 .channels = 2,
                 .size = 1024,
                 .bands_per_octave = 3,
                 .weighting = WF_WEIGHTING_A,
                 .parts = WF_MEASURE_LEVELS | WF_MEASURE_LOUDNESS | WF_MEASURE_BANDS},
        .options = {.period = WF_OVERALL, .has_curves = true}};
    const audio_range range = {.store = 1, .from = cuts[0], .to = END};
    wf_engine *engine = open_cpu();
    task_list tasks;
    task_list_init(&tasks);
    task *whole = task_open(&tasks, &measure_task), *parts[PARTS];
    task_start(whole, range, &request);
    for (size_t i = 0; i < PARTS; i++) {
        parts[i] = task_open(&tasks, &measure_task);
        task_start_part(parts[i], (audio_range){.store = 1, .from = cuts[i], .to = cuts[i + 1]}, range,
                        &request);
    }
    run_to_the_end(&tasks, engine, &stores);
    const readings *expected = task_result(whole);
    for (size_t i = 1; i < PARTS; i++)
        task_merge(parts[i], parts[i - 1]);
    run_to_the_end(&tasks, engine, &stores);

    const readings *merged = task_result(parts[PARTS - 1]);
    assert_true(merged->lost_frames == GAP_FRAMES && merged->heard_frames == END - cuts[0] - GAP_FRAMES);
    assert_near(merged->loudness.integrated, expected->loudness.integrated, 1e-3);
    assert_near(merged->loudness.max_momentary, expected->loudness.max_momentary, 1e-3);
    for (uint32_t lane = 0; lane < 2; lane++) {
        const lane_readings *a = &merged->of[lane], *b = &expected->of[lane];
        assert_near(a->leq_db, b->leq_db, 1e-3);
        assert_near(a->levels.true_peak_db, b->levels.true_peak_db, 1e-4);
        assert_true(a->curve.count == b->curve.count && a->curve.count > 20);
        for (size_t band = 0; band < a->curve.count; band++)
            assert_near(a->curve.db[band], b->curve.db[band], 1e-2);
    }
    task_list_destroy(&tasks);
    store_list_free(&stores);
    wf_engine_close(engine);
}

enum { TONE_RATE = 48000, PIECE_FRAMES = TONE_RATE / 2 };

/* Makes a stream of half seconds of one tone at -6 dB, with `lost` more half seconds between them. */
static void add_tone_with_gaps(store_list *stores, int32_t pieces, int32_t lost)
{
    static float sine[PIECE_FRAMES];
    for (size_t i = 0; i < COUNT(sine); i++)
        sine[i] = (float)(0.5 * sin(2 * M_PI * 750.7 * (double)i / TONE_RATE));
    add_stream(stores, TONE_RATE, 1);
    for (int32_t i = 0; i <= (pieces - 1) * (lost + 1); i++)
        audio_store_append(stores->current,
                           (chunk){.samples = i % (lost + 1) == 0 ? sine : NULL, .frames = PIECE_FRAMES});
}

static void assert_only_the_tone_is_measured(const store_list *stores, int64_t pieces)
{
    const measure_request measuring = {.spec = {.rate = TONE_RATE,
                                                .channels = 1,
                                                .parts = WF_MEASURE_LEVELS | WF_MEASURE_TONE,
                                                .size = 4096},
                                       .options.period = WF_OVERALL};
    const selection_request selecting = {.spec = {.size = 1024,
                                                  .channels = 1,
                                                  .window.kind = WF_WINDOW_FLAT_TOP,
                                                  .rate = TONE_RATE,
                                                  .max_hop = 256},
                                         .high_hz = TONE_RATE / 2.0};
    const int64_t end = stores->current->info.end;
    wf_engine *engine = open_cpu();
    task_list tasks;
    task_list_init(&tasks);
    task *measured = task_open(&tasks, &measure_task), *selected = task_open(&tasks, &selection_task);
    task_start(measured, (audio_range){.store = 1, .to = end}, &measuring);
    task_start(selected, (audio_range){.store = 1, .from = 4096, .to = end - 4096}, &selecting);
    run_to_the_end(&tasks, engine, stores);

    const readings *r = task_result(measured);
    assert_int_equal(r->heard_frames, pieces * PIECE_FRAMES);
    assert_near(r->of[0].levels.rms_db, 20 * log10(0.5), 0.002);
    assert_near(r->of[0].levels.true_peak_db, 20 * log10(0.5), 0.01);
    assert_near(r->of[0].tone.db, 20 * log10(0.5), 0.001);
    assert_true(r->of[0].tone.thd_n < 1e-5);
    const selection_stats *stats = task_result(selected);
    assert_near(stats->mean_db[16], 20 * log10(0.5), 0.02);
    assert_true(stats->mean_db[200] < -110);
    task_list_destroy(&tasks);
    wf_engine_close(engine);
}

static void a_long_gap_is_cut_short_and_not_measured(void **state)
{
    (void)state;
    store_list stores = {0};
    add_tone_with_gaps(&stores, 2, 120);
    const event_log *log = &stores.current->log;
    assert_int_equal(stores.current->info.end, 11 * TONE_RATE);
    assert_true(log->of[EVENT_GAP].count == 1 && log->of[EVENT_INPUT_BEGAN].count == 2);
    assert_int_equal(log->of[EVENT_GAP].at[0].lost_frames, 60 * TONE_RATE);
    assert_only_the_tone_is_measured(&stores, 2);
    store_list_free(&stores);
}

static void many_gaps_are_all_left_out(void **state)
{
    (void)state;
    store_list stores = {0};
    add_tone_with_gaps(&stores, 70, 1);
    assert_only_the_tone_is_measured(&stores, 70);
    store_list_free(&stores);
}

static void check_saved(const char *name, int64_t frames)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(name, SFM_READ, &info);
    float *saved = allocate(2 * (size_t)frames, sizeof *saved);
    assert_true(file && info.frames == frames && info.samplerate == RATE && info.channels == 2);
    assert_int_equal(sf_readf_float(file, saved, frames), frames);
    assert_memory_equal(saved, samples, 2 * (size_t)frames * sizeof *saved);
    sf_close(file);
    free(saved);
}

/* With `closes`, the stores go as soon as the saving has begun. */
static save_report save(store_list *stores, int64_t to, const char *name, bool closes)
{
    const save_request request = {.serial = 1, .range = {.store = 1, .to = to}, .name = path_of("%s", name)};
    const double deadline = seconds_now() + PATIENCE_S;
    audio_saver saver = {0};
    while (audio_saver_advance(&saver, &request, stores) & PROGRESS_BUSY) {
        assert_true(seconds_now() < deadline);
        if (closes)
            store_list_free(stores);
    }
    return saver.report;
}

static void a_file_is_saved_whole_although_it_was_closed_while_loading(void **state)
{
    (void)state;
    store_list stores = {0};
    add_file(&stores, "in.wav");
    assert_string_equal(save(&stores, INT64_MAX, "out.wav", true).error.text, "");
    check_saved("out.wav", FRAMES);
}

static void a_file_may_grow_but_other_audio_is_never_saved_for_it(void **state)
{
    (void)state;
    store_list stores = {.history_s = 1};
    write_wav("growing.wav", RATE, 2, samples, FRAMES / 2, FRAMES / 2);
    add_file(&stores, "growing.wav");
    write_wav("growing.wav", RATE, 2, samples, FRAMES - RATE, FRAMES - RATE);
    assert_string_equal(save(&stores, FRAMES / 2, "grown.wav", false).error.text, "");
    check_saved("grown.wav", FRAMES / 2);

    write_wav("growing.wav", RATE, 2, samples + RATE, FRAMES - RATE, FRAMES - RATE);
    const save_report refused = save(&stores, FRAMES / 2, "other.wav", false);
    assert_contains(refused.error.text, "it has changed");
    assert_string_equal(last_file("other.wav").text, "");
    store_list_free(&stores);
}

static void earlier_history_gives_way_from_its_oldest_end(void **state)
{
    (void)state;
    store_list stores = {.history_s = 10};
    add_stream(&stores, RATE, 2);
    append(&stores, 0, (int64_t)13 * RATE);
    add_stream(&stores, 2 * RATE, 1);
    append(&stores, 0, (int64_t)6 * 2 * RATE);
    store_list_trim(&stores, 0);

    store_reader reader = store_reader_of(store_list_find(&stores, 1), RATE);
    const store_info *earlier = &reader.store->info;
    assert_int_equal(earlier->first, 9 * RATE);
    for (int64_t at = earlier->first; at < earlier->end; at += RATE)
        assert_memory_equal(store_reader_take(&reader, at, RATE).samples, samples + 2 * at,
                            2 * sizeof(float) * RATE);
    store_reader_close(&reader);

    append(&stores, 0, (int64_t)4 * 2 * RATE);
    store_list_trim(&stores, 0);
    assert_null(store_list_find(&stores, 1));
    store_list_free(&stores);
}

int run_store_tests(void)
{
    const struct CMUnitTest stores[] = {
        cmocka_unit_test(a_column_longer_than_the_history_is_whole),
        cmocka_unit_test(parts_of_a_measurement_merge_into_the_whole),
        cmocka_unit_test(a_long_gap_is_cut_short_and_not_measured),
        cmocka_unit_test(many_gaps_are_all_left_out),
        cmocka_unit_test(a_file_is_saved_whole_although_it_was_closed_while_loading),
        cmocka_unit_test(a_file_may_grow_but_other_audio_is_never_saved_for_it),
        cmocka_unit_test(earlier_history_gives_way_from_its_oldest_end),
    };
    return cmocka_run_group_tests(stores, make_file, remove_file);
}
