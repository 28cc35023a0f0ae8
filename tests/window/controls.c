/* Keys, menus, typed values and the mouse. */
#include "spectrogram/spectrogram.h"
#include "spectrogram/spectrogram_cursor.h"
#include "suite.h"
#include "window/shortcuts.h"

enum { RATE = 48000 };

/* The file is silent for a second, and then has 1 kHz at -23.1 dB for another. */
static int make_file(void **state)
{
    enter_scratch(state);
    float *samples = allocate((size_t)2 * RATE, sizeof *samples);
    for (size_t i = RATE; i < (size_t)2 * RATE; i++)
        samples[i] = (float)(exp10(-23.1 / 20) * sin(2 * M_PI * 1000 * (double)i / RATE));
    write_wav("in.wav", RATE, 1, samples, (int64_t)2 * RATE, (int64_t)2 * RATE);
    free(samples);
    return 0;
}

static driver *open_window(void)
{
    driver *d = driver_start("in.wav --backend cpu --fft 4096 --scale log --range -120:0");
    driver_settle(d);
    return d;
}

static const spectrogram *spectrogram_of(const driver *d)
{
    return driver_view(d)->state;
}

static const column_request *columns_of(const driver *d)
{
    return task_request(spectrogram_of(d)->columns);
}

static void keys_and_clicks_change_settings(void **state)
{
    (void)state;
    driver *d = open_window();
    const uint64_t stamp = spectrogram_of(d)->waterfall.stamp;
    PRESS(d, 'm', KEY_DOWN, KEY_DOWN, KEY_ENTER, 'w', KEY_DOWN, KEY_ESCAPE);
    driver_settle(d);
    assert_int_equal(driver_view(d)->settings->colormap, MAP_VIRIDIS);
    assert_int_equal(spectrogram_of(d)->waterfall.stamp, stamp); /* New colours need no analysis. */

    PRESS(d, 'f', KEY_UP, KEY_ENTER, 'l');
    assert_int_equal(columns_of(d)->spec.size, 2048);
    const ui_command scale = d->screen->controls.open;
    const box under = buttons_find(&d->screen->controls.buttons, scale)->area;
    PRESS(d, 'l');
    assert_false(controls_have_menu(&d->screen->controls));
    driver_click_button(d, scale);
    driver_click(d, under.x + 9, under.y + under.h + 74);
    assert_int_equal(columns_of(d)->spec.axis.scale, WF_SCALE_LINEAR);
    driver_stop(d);
}

static void press_and_release(driver *d, uint32_t clicks, int32_t travel)
{
    driver_send(d, (ui_event){.kind = EVENT_PRESS, .x = 300, .y = 300, .clicks = clicks});
    driver_send(d, (ui_event){.kind = EVENT_MOVE, .x = 300 + travel, .y = 300});
    driver_send(d, (ui_event){.kind = EVENT_RELEASE, .x = 300 + travel, .y = 300});
}

static void only_two_clicks_that_stay_put_reset_the_view(void **state)
{
    (void)state;
    driver *d = open_window();
    for (uint32_t drags = 0; drags < 4; drags++) {
        PRESS(d, '0', '+');
        press_and_release(d, 1, drags & 1 ? 100 : 0);
        press_and_release(d, 2, drags & 2 ? 100 : 0);
        assert_int_equal(d->timeline->span == 0, drags == 0);
    }
    driver_stop(d);
}

static void a_menu_stays_open_while_the_input_opens(void **state)
{
    (void)state;
    driver *d = driver_start("--signal demo --channels 2 --duration 0.05 --backend cpu");
    PRESS(d, 'w', KEY_DOWN);
    const int32_t x = d->screen->controls.popup.anchor.x;
    driver_settle(d);
    assert_true(d->screen->controls.popup.anchor.x > x); /* The menu of channels has come before it. */
    PRESS(d, KEY_ENTER);
    assert_int_equal(columns_of(d)->spec.window.kind, WF_WINDOW_HAMMING);
    driver_stop(d);
}

static void a_preset_is_a_set_of_settings(void **state)
{
    (void)state;
    driver *d = open_window();
    PRESS(d, 'e', KEY_DOWN, KEY_ENTER);
    assert_true(columns_of(d)->has_pitch && columns_of(d)->spec.axis.high_hz == 8000);
    PRESS(d, 'e', KEY_DOWN, KEY_ENTER);
    assert_true(!columns_of(d)->has_pitch && columns_of(d)->spec.mode == WF_MODE_MULTIRES);
    assert_near(columns_of(d)->spec.axis.high_hz, 24000, 0);
    PRESS(d, 'f', KEY_UP, KEY_ENTER, 'e');
    assert_string_equal(buttons_find(&d->screen->controls.buttons, d->screen->controls.open)->text.text,
                        "Custom");
    driver_stop(d);
}

static void values_are_typed_and_a_wrong_one_can_be_corrected(void **state)
{
    (void)state;
    driver *d = open_window();
    const settings *chosen = driver_view(d)->settings;
    driver_set(d, SETTING(freq), "60 Hz to 8,5 kHz");
    driver_set(d, SETTING(range), "−95 to −15 dB");
    assert_true(chosen->freq.low == 60 && chosen->freq.high == 8500);
    assert_true(chosen->range.low == -95 && chosen->range.high == -15);

    PRESS(d, 'f');
    driver_type(d, "1020");
    PRESS(d, KEY_ENTER);
    assert_contains(d->screen->controls.popup.complaint, "power of two");
    assert_int_equal(chosen->fft.size, 4096);
    PRESS(d, KEY_BACKSPACE);
    driver_send(d, (ui_event){.kind = EVENT_KEY, .key = '4', .text = "4"});
    PRESS(d, KEY_ENTER);
    assert_int_equal(chosen->fft.size, 1024);
    assert_string_equal(driver_view(d)->type->name, "spectrogram"); /* The digit was no shortcut. */

    select_times(d, "1.5 to 3");
    assert_contains(d->screen->controls.popup.complaint, "runs from");
    assert_false(d->timeline->selection.is_made);
    PRESS(d, WITH_CTRL | 'a');
    driver_type(d, "１２５０ ms");
    PRESS(d, KEY_ENTER);
    assert_near(d->timeline->playhead_s, 1.25, 1e-9);
    driver_stop(d);
}

static void the_level_axis_zooms_around_the_pointer_and_is_dragged(void **state)
{
    (void)state;
    driver *d = open_window();
    const interval *range = &driver_view(d)->settings->range;
    const box bar = spectrogram_of(d)->layout.colour_bar;
    driver_send(d, (ui_event){.kind = EVENT_WHEEL, .x = bar.x + 4, .y = bar.y + bar.h / 4, .up = 4});
    assert_true(range->low == -75 && range->high == -15); /* The pointer stays at -30 dB. */
    driver_drag(d, bar.x + 4, bar.y + 10, bar.x + 4, bar.y + 10 + bar.h / 6, 0);
    assert_true(range->low == -65 && range->high == -5);

    PRESS(d, '2');
    const box plot = driver_view(d)->plot;
    driver_send(d, (ui_event){.kind = EVENT_WHEEL, .x = plot.x - 9, .y = plot.y + plot.h / 2, .up = -4});
    assert_true(range->low == -95 && range->high == 25);
    driver_stop(d);
}

static void assert_no_other_has(int32_t key, const setting *row, const shortcut *own)
{
    for (const setting *other = setting_table; other->name; other++)
        assert_true(other == row || other->menu.key != key);
    for (const shortcut *other = shortcuts; other < shortcuts + shortcut_count; other++)
        assert_true(other == own || other->key != key);
    assert_false(key >= '1' && key <= '9');
}

static void no_two_things_share_a_key(void **state)
{
    (void)state;
    for (const setting *row = setting_table; row->name; row++)
        if (row->menu.key)
            assert_no_other_has(row->menu.key, row, NULL);
    for (const shortcut *row = shortcuts; row < shortcuts + shortcut_count; row++)
        if (row->key)
            assert_no_other_has(row->key, NULL, row);
    for (size_t type = 0; type < view_type_count; type++)
        for (size_t i = 0; i < view_types[type]->command_count; i++)
            if (view_types[type]->commands[i].key)
                assert_no_other_has(view_types[type]->commands[i].key, NULL, NULL);
}

/* The second round reads the old picture as it is stretched into its new place, before any new analysis. */
static void cursor_reads_the_pixel_and_resizing_keeps_it(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu --window flat-top --fft 1024 --scale log");
    driver_settle(d);
    const spectrogram *s = spectrogram_of(d);
    const double height = log(1000 / 20.0) / log(24000 / 20.0);
    for (int32_t round = 0; round < 2; round++) {
        const box plot = s->layout.plot;
        const int32_t y = plot.y + (int32_t)((1 - height) * plot.h);
        pixel_reading r;
        assert_true(spectrogram_read_pixel(s, plot.x + plot.w * 3 / 4, y, &r));
        assert_near(r.hz, 1000, 15);
        assert_near(r.db, -23.1, 0.03);
        assert_near(r.seconds, 1.5, 0.005);
        assert_true(spectrogram_read_pixel(s, plot.x + plot.w / 4, y, &r));
        assert_near(r.db, -200, 0.01);
        PRESS(d, WITH_CTRL | 'n');
        driver_choose(d, round == 0 ? "Scope below" : "Scope beside");
    }
    driver_stop(d);
}

int run_control_tests(void)
{
    const struct CMUnitTest controlling[] = {
        cmocka_unit_test(keys_and_clicks_change_settings),
        cmocka_unit_test(only_two_clicks_that_stay_put_reset_the_view),
        cmocka_unit_test(a_menu_stays_open_while_the_input_opens),
        cmocka_unit_test(a_preset_is_a_set_of_settings),
        cmocka_unit_test(values_are_typed_and_a_wrong_one_can_be_corrected),
        cmocka_unit_test(the_level_axis_zooms_around_the_pointer_and_is_dragged),
        cmocka_unit_test(no_two_things_share_a_key),
        cmocka_unit_test(cursor_reads_the_pixel_and_resizing_keeps_it),
    };
    return cmocka_run_group_tests(controlling, make_file, leave_scratch);
}
