/* Adding, resizing, swapping, closing and remembering panes. */
#include "spectrogram/spectrogram.h"
#include "spectrum/spectrum.h"
#include "suite.h"

enum { RATE = 16000, FRAMES = 4 * RATE };

/* The file has 500 Hz at -20 dB for two seconds, and then 2 kHz at -6 dB. */
static int make_file(void **state)
{
    enter_scratch(state);
    float *samples = allocate(FRAMES, sizeof *samples);
    for (size_t i = 0; i < FRAMES; i++) {
        const double angle = 2 * M_PI * (double)i / RATE;
        samples[i] = (float)(i < FRAMES / 2 ? 0.1 * sin(500 * angle) : 0.5 * sin(2000 * angle));
    }
    write_wav("in.wav", RATE, 1, samples, FRAMES, FRAMES);
    free(samples);
    return 0;
}

static view *view_at(const driver *d, uint32_t place)
{
    return pane_view(pane_list_nth(d->panes, place));
}

/* Gives the views in reading order, as in "spectrogram scope". */
static label shown_views(const driver *d)
{
    label names = {""};
    for (uint32_t place = 0; place < d->panes->count; place++)
        names = label_of("%s%s%s", names.text, place > 0 ? " " : "", view_at(d, place)->type->name);
    return names;
}

static void add_pane(driver *d, uint32_t place, const char *choice)
{
    driver_click_button(d, pane_command(MENU_SPLIT, d->panes->order[place]));
    driver_choose(d, choice);
}

static void panes_are_added_resized_swapped_and_closed_with_the_mouse(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu");
    add_pane(d, 0, "Spectrum below");
    add_pane(d, 1, "Meters beside");
    assert_string_equal(shown_views(d).text, "spectrogram spectrum meters");
    const box top = view_at(d, 0)->area, left = view_at(d, 1)->area, right = view_at(d, 2)->area;
    assert_true(left.y > top.y + top.h && right.y == left.y && right.x > left.x + left.w);

    const int32_t divider = (left.x + left.w + right.x) / 2;
    driver_drag(d, divider, left.y + 40, divider + 200, left.y, 0);
    assert_near(view_at(d, 1)->area.w, left.w + 200, 1);
    driver_drag(d, divider + 200, left.y + 40, -500, left.y, 0);
    assert_int_equal(view_at(d, 1)->area.w, LEAST_VIEW_WIDTH);

    const box header = pane_list_nth(d->panes, 2)->header;
    driver_drag(d, header.x + header.w - 90, header.y + 9, top.x + 99, top.y + 99, 0);
    assert_string_equal(shown_views(d).text, "meters spectrum spectrogram");

    driver_click_button(d, pane_command(ACTION_CLOSE_PANE, d->panes->order[1]));
    assert_string_equal(shown_views(d).text, "meters spectrogram");
    assert_int_equal(view_at(d, 1)->area.w, top.w);
    PRESS(d, WITH_CTRL | 'w', WITH_CTRL | 'w');
    assert_contains(d->screen->notice.text, "only pane");
    driver_settle(d);
    assert_true(driver_stop(d));
}

static void panes_have_their_own_settings_and_share_time_selection_and_cursor(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu --view spectrogram[fft=256],spectrogram,spectrum");
    driver_settle(d);
    const spectrogram *first = view_at(d, 0)->state, *second = view_at(d, 1)->state;
    PRESS(d, KEY_TAB);
    driver_set(d, SETTING(fft), "2048");
    assert_int_equal(((const column_request *)task_request(first->columns))->spec.size, 256);
    assert_int_equal(((const column_request *)task_request(second->columns))->spec.size, 2048);
    assert_int_equal(view_at(d, 2)->settings->fft.size, 4096);

    PRESS(d, '+', KEY_LEFT, KEY_LEFT, KEY_LEFT);
    assert_near(waterfall_seconds(&first->waterfall, first->layout.plot.w), 2, 0.01);
    assert_near(waterfall_seconds(&second->waterfall, second->layout.plot.w), 2, 0.01);

    PRESS(d, '0');
    const box plot = first->layout.plot;
    driver_drag(d, plot.x + plot.w * 6 / 10, plot.y + 50, plot.x + plot.w * 9 / 10, plot.y + 50, WITH_SHIFT);
    driver_settle(d);
    const trace shown = trace_of_lane(view_at(d, 2)->state, 0);
    assert_near(peak_between(&shown, 20, 8000).db, -6.02, 0.01);
    assert_near(second->stats.peak_hz, 2000, 0.1);
    assert_near(d->timeline->cursor_s, 0.9 * FRAMES / RATE, 0.02);
    driver_stop(d);
}

static void the_layout_is_remembered_and_an_option_lasts_for_one_run(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu");
    driver_set(d, SETTING(fft), "512");
    add_pane(d, 0, "Spectrogram beside");
    driver_set(d, SETTING(fft), "8192");
    const box first = view_at(d, 0)->area;
    driver_drag(d, first.x + first.w + 5, first.y + 9, first.x + first.w - 195, first.y + 9, 0);
    const int32_t width = view_at(d, 0)->area.w;
    driver_stop(d);

    d = driver_start_again("in.wav --backend cpu --view scope,meters");
    assert_string_equal(shown_views(d).text, "scope meters");
    driver_stop(d);
    d = driver_start_again("in.wav --backend cpu --fft 64");
    assert_true(view_at(d, 0)->settings->fft.size == 64 && view_at(d, 1)->settings->fft.size == 64);
    driver_stop(d);

    d = driver_start_again("in.wav --backend cpu");
    assert_string_equal(shown_views(d).text, "spectrogram spectrogram");
    assert_true(view_at(d, 0)->settings->fft.size == 512 && view_at(d, 1)->settings->fft.size == 8192);
    assert_near(view_at(d, 0)->area.w, width, 7);
    PRESS(d, WITH_CTRL | 'w');
    driver_stop(d);
    d = driver_start_again("in.wav --backend cpu");
    assert_true(d->panes->count == 1 && view_at(d, 0)->settings->fft.size == 8192);
    driver_stop(d);
}

static void choose_layout(driver *d, const char *name)
{
    PRESS(d, WITH_CTRL | 'l');
    driver_choose(d, name);
}

static void settings_do_not_leak_between_layouts_and_runs(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu");
    driver_set(d, SETTING(scale), "mel");
    choose_layout(d, "Live sound");
    assert_int_equal(view_at(d, 0)->settings->scale, WF_SCALE_LOG);
    choose_layout(d, "Distortion");
    PRESS(d, KEY_TAB, WITH_CTRL | 'w', KEY_TAB, WITH_CTRL | 'w');
    driver_stop(d);

    d = driver_start_again("in.wav --backend cpu --view spectrogram[colormap=gray]|spectrum");
    driver_set(d, SETTING(fft), "64");
    PRESS(d, WITH_CTRL | 'w', '3');
    driver_stop(d);

    d = driver_start_again("in.wav --backend cpu");
    assert_string_equal(shown_views(d).text, "spectrum");
    assert_int_equal(view_at(d, 0)->settings->fft.size, 32768);
    choose_layout(d, "Single view");
    const settings *plain = view_at(d, 0)->settings;
    assert_true(plain->fft.size == 4096 && plain->scale == WF_SCALE_MEL && plain->colormap == MAP_MAGMA);
    driver_stop(d);
}

static void a_new_pane_leaves_paused_readings_as_they_are(void **state)
{
    (void)state;
    driver *d = driver_start("--signal demo --backend cpu --view meters");
    const measurement *first = driver_view(d)->state;
    STEP_UNTIL(d, first->readings.heard_frames > 9600);
    PRESS(d, ' ');
    const double level_db = first->readings.of[0].level_db;
    add_pane(d, 0, "Meters beside");
    const measurement *second = driver_view(d)->state;
    STEP_UNTIL(d, measurement_is_current(second, driver_view(d)));
    assert_true(first->is_live && first->readings.of[0].level_db == level_db);
    assert_int_equal(second->readings.heard_frames, d->timeline->paused_at);
    driver_stop(d);
}

static void every_named_layout_works_in_the_smallest_window(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu --size 640x400");
    for (size_t i = 0; i < job_layout_count; i++) {
        driver_click_button(d, command_of(MENU_LAYOUTS));
        driver_choose(d, job_layouts[i].name);
        assert_string_equal(d->screen->toolbar.layout_name.text, job_layouts[i].name);
        driver_settle(d);
        for (uint32_t place = 0; place < d->panes->count; place++)
            assert_true(view_at(d, place)->is_shown);
    }
    assert_true(driver_stop(d));
}

static void a_layout_is_saved_under_a_name_in_any_script(void **state)
{
    (void)state;
    const char *name = "Хор; 合唱 \"1\" #2";
    driver *d = driver_start("in.wav --backend cpu --view spectrum[bands=6]|scope --weighting a");
    PRESS(d, WITH_CTRL | 'l');
    driver_choose(d, "Save this layout");
    driver_type(d, name);
    PRESS(d, KEY_ENTER);
    driver_stop(d);

    d = driver_start_again("in.wav --backend cpu");
    assert_string_equal(shown_views(d).text, "spectrogram");
    PRESS(d, WITH_CTRL | 'l');
    driver_choose(d, name);
    assert_string_equal(shown_views(d).text, "spectrum scope");
    assert_true(view_at(d, 0)->settings->bands == 6 && view_at(d, 0)->settings->weighting == WF_WEIGHTING_A);
    assert_string_equal(d->screen->toolbar.layout_name.text, name);

    PRESS(d, WITH_CTRL | 'l');
    driver_choose(d, "Forget a layout");
    PRESS(d, KEY_ENTER);
    driver_stop(d);
    d = driver_start_again("in.wav --backend cpu");
    assert_string_equal(d->screen->toolbar.layout_name.text, "2 panes");
    driver_stop(d);
}

static void a_pane_is_refused_past_the_limit_or_the_room(void **state)
{
    (void)state;
    static const struct {
        const char *size, *says;
        uint32_t panes;
    } cases[] = {{"640x400", "no room", 3}, {"3000x400", "up to 16 panes", MAX_PANES}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        driver *d = driver_start(label_of("in.wav --backend cpu --size %s", cases[i].size).text);
        for (uint32_t count = 1; count <= cases[i].panes; count++) {
            PRESS(d, WITH_CTRL | 'n');
            driver_choose(d, "Spectrogram beside");
        }
        assert_int_equal(d->panes->count, cases[i].panes);
        assert_contains(d->screen->notice.text, cases[i].says);
        driver_settle(d);
        assert_true(driver_stop(d));
    }
}

int run_pane_tests(void)
{
    const struct CMUnitTest arranging[] = {
        cmocka_unit_test(panes_are_added_resized_swapped_and_closed_with_the_mouse),
        cmocka_unit_test(panes_have_their_own_settings_and_share_time_selection_and_cursor),
        cmocka_unit_test(the_layout_is_remembered_and_an_option_lasts_for_one_run),
        cmocka_unit_test(settings_do_not_leak_between_layouts_and_runs),
        cmocka_unit_test(a_new_pane_leaves_paused_readings_as_they_are),
        cmocka_unit_test(every_named_layout_works_in_the_smallest_window),
        cmocka_unit_test(a_layout_is_saved_under_a_name_in_any_script),
        cmocka_unit_test(a_pane_is_refused_past_the_limit_or_the_room),
    };
    return cmocka_run_group_tests(arranging, make_file, leave_scratch);
}
