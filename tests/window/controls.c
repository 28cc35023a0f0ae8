/* The window's controls and layout. */
#include "cursor.h"
#include "pilot.h"
#include "scrolling.h"
#include "suite.h"

static int open_window(void **state)
{
    pilot *p = *state = pilot_start("--signal demo --duration 0.05 --backend cpu");
    pilot_settle(p);
    return 0;
}

static int close_window(void **state)
{
    pilot_stop(*state);
    return 0;
}

static void keys_and_clicks_change_settings(void **state)
{
    pilot *p = *state;
    const session *s = &p->session;
    const uint32_t serial = s->wishes.view.serial;
    TYPE_KEYS(p, 'm', KEY_DOWN, KEY_DOWN, KEY_ENTER, 'w', KEY_DOWN, KEY_ESCAPE, 't');
    assert_int_equal(s->settings.colormap, MAP_VIRIDIS);
    assert_true(s->scene.clock);
    assert_int_equal(s->wishes.view.serial, serial); /* new colours need no analysis */
    TYPE_KEYS(p, 'f', KEY_UP, KEY_ENTER, 'l');
    assert_int_equal(s->wishes.view.spec.size, 2048);
    assert_int_not_equal(s->wishes.view.serial, serial);

    const box button = s->screen.layout.toolbar.controls[s->screen.open];
    TYPE_KEYS(p, KEY_ESCAPE);
    pilot_send(p, (ui_event){.kind = EVENT_PRESS, .x = button.x + 9, .y = button.y + 9});
    pilot_send(p, (ui_event){.kind = EVENT_PRESS, .x = button.x + 9, .y = button.y + button.h + 48});
    assert_int_equal(s->wishes.view.spec.axis.scale, WF_SCALE_LINEAR);
}

static void press_and_release(pilot *p, uint32_t clicks, int32_t travel)
{
    pilot_send(p, (ui_event){.kind = EVENT_PRESS, .x = 300, .y = 300, .clicks = clicks});
    pilot_send(p, (ui_event){.kind = EVENT_MOVE, .x = 300 + travel, .y = 300});
    pilot_send(p, (ui_event){.kind = EVENT_RELEASE, .x = 300 + travel, .y = 300});
}

static void only_two_clicks_that_stay_put_reset_the_view(void **state)
{
    pilot *p = *state;
    for (uint32_t drags = 0; drags < 4; drags++) {
        TYPE_KEYS(p, '0', '+');
        press_and_release(p, 1, drags & 1 ? 100 : 0);
        press_and_release(p, 2, drags & 2 ? 100 : 0);
        assert_int_equal(p->session.camera.span == 0, drags == 0);
    }
}

static void a_menu_stays_open_while_the_input_opens(void **state)
{
    pilot *p = *state = pilot_start("--signal demo --channels 2 --duration 0.05 --backend cpu");
    TYPE_KEYS(p, 'w', KEY_DOWN);
    const int32_t place = p->session.screen.open;
    pilot_settle(p);
    assert_true(p->session.screen.open > place); /* the menu of channels has come before it */
    TYPE_KEYS(p, KEY_ENTER);
    assert_int_equal(p->session.wishes.view.spec.window.kind, WF_WINDOW_HAMMING);
}

static void a_preset_is_a_set_of_settings(void **state)
{
    pilot *p = *state;
    const session *s = &p->session;
    TYPE_KEYS(p, 'e', KEY_DOWN, KEY_ENTER);
    assert_true(s->wishes.view.pitch && s->wishes.view.spec.axis.high_hz == 8000);
    TYPE_KEYS(p, 'e', KEY_DOWN, KEY_ENTER);
    assert_true(!s->wishes.view.pitch && s->wishes.view.spec.mode == WF_MODE_MULTIRES &&
                s->wishes.view.spec.axis.high_hz == 24000);
    TYPE_KEYS(p, 'f', KEY_UP, KEY_ENTER, 'e');
    assert_string_equal(s->scene.menus[s->screen.open].value.text, "Custom");
}

static void no_two_things_share_a_key(void **state)
{
    (void)state;
    for (const setting *row = setting_table; row->name; row++) {
        assert_true(!row->menu.name || !command_for_key(row->menu.key, VIEW_SPECTRUM));
        for (const setting *other = setting_table; row->menu.name && other < row; other++)
            assert_int_not_equal(row->menu.key, other->menu.key);
    }
    for (view_kind shown = 0; shown < VIEWS; shown++)
        for (const ui_command *c = ui_commands; c->key || c->title; c++)
            assert_true(!c->key || !works_in(c, shown) || command_for_key(c->key, shown) == c);
}

static void cursor_reads_the_pixel_and_resizing_keeps_it(void **state)
{
    pilot *p = *state;
    scene *s = &p->session.scene;
    waterfall *w = &s->waterfall;
    float *column = allocate(w->geometry.rows, sizeof *column);
    const double height = log(1000 / 20.0) / log(24000 / 20.0);
    for (uint32_t row = 0; row < w->geometry.rows; row++)
        column[row] = fabs((row + 0.5) / w->geometry.rows - height) < 0.01 ? -23.1f : -200;
    waterfall_repeat(w, w->right - w->geometry.width / 2, w->geometry.width / 2, column);
    free(column);

    for (int32_t round = 0; round < 2; round++, pilot_resize(p, 900, 555, 1)) {
        const box plot = p->session.screen.layout.plot;
        const int32_t y = plot.y + (int32_t)((1 - height) * plot.h);
        reading r;
        assert_true(read_at(s, plot, 0, plot.x + plot.w * 3 / 4, y, &r));
        assert_near(r.hz, 1000, 10);
        assert_near(r.db, -23.1, 0.01);
        assert_near(r.seconds - s->zero_s, -2.5, 0.02);
        assert_true(read_at(s, plot, 0, plot.x + plot.w / 4, y, &r));
        assert_near(r.db, -200, 0.01);
    }
}

static void check_layout(const layout *l, box whole)
{
    box boxes[CONTROLS + 7] = {l->frequencies, l->plot,     l->spectrum, l->colour_bar,
                               l->meters,      l->overview, l->status};
    memcpy(boxes + 7, l->toolbar.controls, sizeof l->toolbar.controls);
    assert_true(l->plot.w >= whole.w / 3 && l->plot.h >= whole.h / 2);
    for (size_t i = 0; i < COUNT(boxes); i++) {
        const box seen = box_overlap(boxes[i], whole);
        assert_true(seen.w == boxes[i].w && seen.h == boxes[i].h);
        for (size_t j = 0; j < i; j++)
            assert_int_equal(box_overlap(boxes[i], boxes[j]).w * box_overlap(boxes[i], boxes[j]).h, 0);
    }
}

/* Nothing here records, saves, plays or opens a device. */
static ui_event random_event(uint64_t *seed, const layout *l, box whole)
{
    const int32_t keys[] = {'c',
                            'w',
                            'l',
                            'g',
                            '1',
                            '1',
                            '2',
                            '2',
                            '3',
                            '4',
                            'b',
                            'h',
                            'u',
                            WITH_SHIFT | 'f',
                            'm',
                            't',
                            'o',
                            'n',
                            'i',
                            WITH_SHIFT | 'g',
                            '?',
                            'x',
                            'z',
                            '0',
                            '+',
                            '+',
                            '-',
                            WITH_CTRL | '+',
                            WITH_CTRL | 'a',
                            KEY_HOME,
                            KEY_END,
                            KEY_LEFT,
                            KEY_RIGHT,
                            KEY_ESCAPE,
                            KEY_UP,
                            KEY_DOWN,
                            KEY_DOWN,
                            KEY_ENTER,
                            KEY_ENTER};
    const int32_t modifiers[] = {0, WITH_CTRL, WITH_SHIFT};
    ui_event event = {.kind = random_below(seed, 3) ? random_below(seed, EVENT_KEY) : EVENT_KEY, .clicks = 1};
    const box area = event.kind == EVENT_PRESS ? box_union(l->plot, l->overview) : whole;
    event.key = event.kind == EVENT_KEY ? keys[random_below(seed, COUNT(keys))]
                                        : modifiers[random_below(seed, COUNT(modifiers))];
    event.x = area.x + (int32_t)random_below(seed, (uint32_t)area.w);
    event.y = area.y + (int32_t)random_below(seed, (uint32_t)area.h);
    event.up = (double)random_below(seed, 30) - 10;
    return event;
}

/* Under a sanitizer this also shows that nothing is drawn off the canvas. */
static void random_use_never_makes_parts_overlap(void **state)
{
    (void)state;
    uint64_t seed = 8;
    for (uint32_t round = 0; round < 14; round++) {
        pilot *p = pilot_start(
            label_of("--signal pink --duration 0.1 --fft 256 --backend cpu --channels %u", 1u << round % 7)
                .text);
        session *s = &p->session;
        const float scale = 1 + (float)random_below(&seed, 5) / 4;
        const int32_t extra = round % 3 ? (int32_t)random_below(&seed, 700) : 0;
        pilot_resize(p, (int32_t)(SCREEN_MIN_WIDTH * scale) + extra,
                     (int32_t)(SCREEN_MIN_HEIGHT * scale) + extra / 3, scale);
        pilot_settle(p);
        for (uint32_t step = 0; step < 60; step++) {
            pilot_send(p, random_event(&seed, &s->screen.layout, s->screen.painter.canvas.clip));
            if (analyser_news(p->analyser, 0))
                pilot_step(p);
            check_layout(&s->screen.layout, s->screen.painter.canvas.clip);
            screen_draw(&s->screen, &s->scene, step % 3 == 0 ? SCREEN_EVERYTHING : 0, 1);
            assert_string_equal(s->analysis_trouble.text, "");
        }
        pilot_stop(p);
    }
}

/* Does to a screen's pixels what a presenter does. */
static void show_on(const canvas *shown, const canvas *c)
{
    const pixel_move move = c->history->move;
    for (int32_t y = move.from.y; y < move.from.y + move.from.h; y++)
        memmove(pixel_at(shown, move.to_x, y), pixel_at(shown, move.from.x, y),
                sizeof(colour) * (size_t)move.from.w);
    for (box b = damage_take(&c->history->changed); b.w > 0; b = damage_take(&c->history->changed))
        for (int32_t y = b.y; y < b.y + b.h; y++)
            memcpy(pixel_at(shown, b.x, y), pixel_at(c, b.x, y), sizeof(colour) * (size_t)b.w);
    canvas_history_shown(c->history);
}

static void drawing_only_the_changes_gives_the_whole_picture(void **state)
{
    (void)state;
    enum { WIDTH = 701, HEIGHT = 451 };
    static screen whole;
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 4; round++) {
        pilot *p =
            pilot_start(round < 2 ? "--signal demo --fft 512 --backend cpu"
                                  : "--signal pink --channels 3 --channel all --fft 256 --backend cpu");
        session *s = &p->session;
        canvas_history history = {.screen_can_move = round % 2};
        pilot_resize(p, WIDTH, HEIGHT, 1);
        assert_true(canvas_history_resize(&history, WIDTH, HEIGHT));
        canvas shown = s->screen.painter.canvas, expected = shown;
        shown.pixels = allocate((size_t)WIDTH * HEIGHT, sizeof(colour));
        expected.pixels = allocate((size_t)WIDTH * HEIGHT, sizeof(colour));
        s->screen.painter.canvas.history = &history;
        for (uint32_t step = 0; step < 90; step++) {
            ui_event event = random_event(&seed, &s->screen.layout, shown.clip);
            if (step < 45 || step % 3 > 0)
                event.kind = EVENT_MOVE;
            pilot_send(p, event);
            pilot_step(p);
            const bool is_whole = s->repaint || event.kind != EVENT_MOVE;
            screen_draw(&s->screen, &s->scene, is_whole ? SCREEN_EVERYTHING : SCREEN_STATUS, 0);
            s->repaint = false;
            show_on(&shown, &s->screen.painter.canvas);

            whole = s->screen;
            whole.painter.canvas = expected;
            screen_draw(&whole, &s->scene, SCREEN_EVERYTHING, 0);
            /* A live overview is drawn only every few refreshes. */
            for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
                if (shown.pixels[i] != expected.pixels[i] &&
                    !box_holds(whole.layout.overview, i % WIDTH, i / WIDTH))
                    fail_msg("round %u, step %u differs at %d, %d", round, step, i % WIDTH, i / WIDTH);
        }
        canvas_history_free(&history);
        free(shown.pixels);
        free(expected.pixels);
        pilot_stop(p);
    }
}

int run_screen_tests(void)
{
    const struct CMUnitTest screens[] = {
        cmocka_unit_test_setup_teardown(keys_and_clicks_change_settings, open_window, close_window),
        cmocka_unit_test_setup_teardown(only_two_clicks_that_stay_put_reset_the_view, open_window,
                                        close_window),
        cmocka_unit_test_teardown(a_menu_stays_open_while_the_input_opens, close_window),
        cmocka_unit_test_setup_teardown(a_preset_is_a_set_of_settings, open_window, close_window),
        cmocka_unit_test(no_two_things_share_a_key),
        cmocka_unit_test_setup_teardown(cursor_reads_the_pixel_and_resizing_keeps_it, open_window,
                                        close_window),
        cmocka_unit_test(random_use_never_makes_parts_overlap),
        cmocka_unit_test(drawing_only_the_changes_gives_the_whole_picture),
    };
    return cmocka_run_group_tests(screens, NULL, NULL);
}
