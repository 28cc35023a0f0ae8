/* The window's contents, without a window. */
#include "cursor.h"
#include "live/session.h"
#include "options/derive.h"
#include "suite.h"

static void resize(session *s, int32_t width, int32_t height, float scale)
{
    painter *p = &s->screen.painter;
    free(p->canvas.pixels);
    p->canvas = (canvas){
        allocate((size_t)width * (size_t)height, sizeof(colour)), (size_t)width, {0, 0, width, height}};
    assert_true(scale == p->scale || painter_set_scale(p, scale));
    s->stale = true;
    session_update(s, 0);
}

static void hear(session *s, uint32_t channels)
{
    news *n = allocate(1, sizeof *n);
    n->device.backend = WF_BACKEND_CPU;
    n->intake = (intake_news){
        .serial = s->wishes.input_serial, .state = INPUT_RUNNING, .end = 960000, .capacity = 28800000};
    n->intake.format = (input_format){"A microphone with a long name: USB Audio (hw:2,0)", .rate = 48000,
                                      .channels = channels, .stream = true, .rates = {44100, 48000}};
    session_absorb(s, n, 0);
    session_update(s, 0);
    free(n);
}

static int open_session(void **state)
{
    session *s = *state = allocate(1, sizeof *s);
    const settings chosen = default_settings();
    const input_spec spec = input_spec_for(&chosen, NULL);
    session_begin(s, &chosen, &spec);
    resize(s, 1280, 720, 1);
    hear(s, 1);
    return 0;
}

static int close_session(void **state)
{
    session *s = *state;
    free(s->screen.painter.canvas.pixels);
    session_end(s);
    free(s);
    return 0;
}

static void send(session *s, ui_event event)
{
    session_request(s, screen_handle(&s->screen, &s->scene, &event), 0);
    session_update(s, 0);
}

static void type(session *s, const int32_t *keys)
{
    while (*keys)
        send(s, (ui_event){.kind = EVENT_KEY, .value = *keys++});
}

static void keys_and_clicks_change_settings(void **state)
{
    session *s = *state;
    const uint32_t serial = s->wishes.view.serial;
    type(s, (int32_t[]){'m', KEY_DOWN, KEY_DOWN, KEY_ENTER, 'w', KEY_DOWN, KEY_ESCAPE, 0});
    assert_int_equal(s->settings.colormap, MAP_VIRIDIS);
    assert_int_equal(s->wishes.view.serial, serial); /* new colours need no analysis */
    type(s, (int32_t[]){'f', KEY_UP, KEY_ENTER, 0});
    assert_int_equal(s->wishes.view.spec.size, 2048);
    assert_int_not_equal(s->wishes.view.serial, serial);

    const box button = s->screen.toolbar.controls[control_for_key(&s->screen.toolbar, &s->scene, 'l')];
    send(s, (ui_event){.kind = EVENT_CLICK, .x = button.x + 9, .y = button.y + 9});
    send(s, (ui_event){.kind = EVENT_CLICK, .x = button.x + 9, .y = button.y + button.h + 48});
    assert_int_equal(s->wishes.view.spec.axis.scale, WF_SCALE_LINEAR);
}

static void cursor_reads_the_pixel_and_resizing_keeps_it(void **state)
{
    session *s = *state;
    waterfall *w = &s->scene.waterfall;
    float *column = allocate(w->geometry.rows, sizeof *column);
    const double height = log(1000 / 20.0) / log(24000 / 20.0);
    for (uint32_t row = 0; row < w->geometry.rows; row++)
        column[row] = fabs((row + 0.5) / w->geometry.rows - height) < 0.01 ? -23.1f : -200;
    waterfall_repeat(w, w->right - w->geometry.width / 2, column);
    free(column);

    for (int32_t round = 0; round < 2; round++, resize(s, 900, 555, 1)) {
        const box plot = s->screen.plot;
        const int32_t y = plot.y + (int32_t)((1 - height) * plot.h);
        reading r;
        assert_true(read_at(&s->scene, plot, 0, plot.x + plot.w * 3 / 4, y, &r));
        assert_near(r.hz, 1000, 10);
        assert_near(r.db, -23.1, 0.01);
        assert_near(r.seconds, -2.5, 0.02);
        assert_true(read_at(&s->scene, plot, 0, plot.x + plot.w / 4, y, &r));
        assert_near(r.db, -200, 0.01);
    }
}

static void check_layout(const screen *sc)
{
    box boxes[CONTROLS + 6] = {sc->frequencies, sc->plot,   sc->spectrum,
                               sc->colour_bar,  sc->meters, sc->status};
    memcpy(boxes + 6, sc->toolbar.controls, sizeof sc->toolbar.controls);
    assert_true(sc->plot.w >= sc->painter.canvas.clip.w / 3 && sc->plot.h >= sc->painter.canvas.clip.h / 2);
    for (size_t i = 0; i < COUNT(boxes); i++) {
        const box seen = box_overlap(boxes[i], sc->painter.canvas.clip);
        assert_true(seen.w == boxes[i].w && seen.h == boxes[i].h);
        for (size_t j = 0; j < i; j++)
            assert_int_equal(box_overlap(boxes[i], boxes[j]).w * box_overlap(boxes[i], boxes[j]).h, 0);
    }
}

/* Under a sanitizer this also shows that nothing is drawn off the canvas. */
static void random_use_never_makes_parts_overlap(void **state)
{
    session *s = *state;
    const int32_t keys[] = {'c', 'f', 'w',    'l',      'g',      'm',       '?',
                            ' ', 'x', KEY_UP, KEY_DOWN, KEY_DOWN, KEY_ENTER, KEY_ENTER};
    uint64_t seed = 8;
    for (uint32_t round = 0; round < 600; round++) {
        if (round % 20 == 0) {
            const float scale = 1 + (float)random_below(&seed, 5) / 4;
            const uint32_t extra = round % 60 ? random_below(&seed, 700) : 0;
            resize(s, (int32_t)(SCREEN_MIN_WIDTH * scale) + (int32_t)extra,
                   (int32_t)(SCREEN_MIN_HEIGHT * scale) + (int32_t)extra / 3, scale);
            switch_to(s, s->launch_input);
            hear(s, 1u << random_below(&seed, 7));
        }
        ui_event event = {.kind = random_below(&seed, 2) ? EVENT_KEY : EVENT_MOVE,
                          .value = keys[random_below(&seed, COUNT(keys))]};
        event.x = (int32_t)random_below(&seed, (uint32_t)s->screen.painter.canvas.clip.w);
        event.y = (int32_t)random_below(&seed, (uint32_t)s->screen.painter.canvas.clip.h);
        send(s, event);
        check_layout(&s->screen);
        screen_draw(&s->screen, &s->scene, round % 3 == 0, 1);
    }
}

int run_screen_tests(void)
{
    const struct CMUnitTest screens[] = {
        cmocka_unit_test_setup_teardown(keys_and_clicks_change_settings, open_session, close_session),
        cmocka_unit_test_setup_teardown(cursor_reads_the_pixel_and_resizing_keeps_it, open_session,
                                        close_session),
        cmocka_unit_test_setup_teardown(random_use_never_makes_parts_overlap, open_session, close_session),
    };
    return cmocka_run_group_tests(screens, NULL, NULL);
}
