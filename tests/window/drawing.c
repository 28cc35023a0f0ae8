/* What holds for the picture however the window is used. */
#include "clock.h"
#include "scrolling.h"
#include "suite.h"

static void check_layout(const screen *s)
{
    const box whole = s->painter.canvas.clip;
    const pane_list *panes = s->panes.panes;
    box boxes[MAX_BUTTONS + MAX_PANES + 3] = {s->meters_area, s->status_area, s->overview.area};
    size_t count = 3;
    for (uint32_t i = 0; i < s->controls.buttons.count; i++)
        boxes[count++] = s->controls.buttons.at[i].area;
    for (uint32_t place = 0; place < panes->count; place++)
        boxes[count++] = pane_view(pane_list_nth(panes, place))->area;
    for (size_t i = 0; i < count; i++) {
        const box seen = box_overlap(boxes[i], whole);
        assert_true(seen.w == boxes[i].w && seen.h == boxes[i].h);
        for (size_t j = 0; j < i; j++)
            assert_false(boxes_touch(boxes[i], boxes[j]));
    }
}

/* Nothing here records, saves, plays or opens a device. */
static ui_event random_event(uint64_t *seed, const screen *s)
{
    /* clang-format off */
    const int32_t keys[] = {
        'c', 'w', 'l', 'g', 'b', 'h', 'u', 'm', 't', 'o', 'n', 'i', '?', 'x', 'z', '0', '1', '1', '2', '2', '3', '4',
        '5', '6', WITH_SHIFT | 'w', WITH_SHIFT | 't',
        '+', '+', '-', WITH_SHIFT | 'f', WITH_SHIFT | 'g', WITH_CTRL | '+', WITH_CTRL | 'a', WITH_CTRL | 'n',
        WITH_CTRL | 'n', WITH_CTRL | 'w', KEY_TAB, KEY_HOME, KEY_END, KEY_LEFT, KEY_RIGHT, KEY_ESCAPE, KEY_UP,
        KEY_DOWN, KEY_DOWN, KEY_ENTER, KEY_ENTER, KEY_ENTER};
    /* clang-format on */
    const int32_t modifiers[] = {0, WITH_CTRL, WITH_SHIFT};
    ui_event event = {.kind = EVENT_KEY, .key = keys[random_below(seed, COUNT(keys))], .clicks = 1};
    if (random_below(seed, 2) == 0)
        return event;
    event.kind = random_below(seed, EVENT_KEY);
    const split_tree *tree = &s->panes.panes->tree;
    const box area = event.kind == EVENT_PRESS ? tree->nodes[tree->root].area : s->painter.canvas.clip;
    event.modifiers = modifiers[random_below(seed, COUNT(modifiers))];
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
        const double scale = 1 + random_below(&seed, 5) / 4.0;
        const uint32_t extra = round % 3 > 0 ? random_below(&seed, 700) : 0;
        driver *d = driver_start(
            path_of("--signal pink --duration 0.1 --fft 256 --backend cpu --channels %u --ui-scale %g "
                    "--size %.0fx%.0f --view %s",
                    1u << round % 7, scale, SCREEN_MIN_WIDTH * scale + extra,
                    SCREEN_MIN_HEIGHT * scale + extra / 3.0,
                    round % 2 ? "spectrogram" : "meters,scope,spectrum,spectrogram,persistence,waveform")
                .text);
        driver_settle(d);
        for (uint32_t step = 0; step < 60; step++) {
            driver_send(d, random_event(&seed, d->screen));
            const canvas picture = window_loop_capture(d->loop, &(error_text){0});
            assert_non_null(picture.pixels);
            free(picture.pixels);
            check_layout(d->screen);
            if (step % 10 == 0)
                driver_step(d);
        }
        assert_true(driver_stop(d));
    }
}

/* Draws everything anew on a canvas of its own, and compares that with what the window has drawn. */
static void compare_with_whole_picture(screen *s)
{
    const canvas shown = s->painter.canvas;
    const canvas whole = {.pixels = allocate((size_t)shown.clip.w * (size_t)shown.clip.h, sizeof(colour)),
                          .stride = (size_t)shown.clip.w,
                          .clip = shown.clip};
    s->painter.canvas = whole;
    s->panes.panes->context->needs_repaint = true;
    screen_draw(s, 0);
    s->painter.canvas = shown;

    /* A live overview is drawn only every few refreshes. */
    for (int32_t y = 0; y < shown.clip.h; y++)
        for (int32_t x = 0; x < shown.clip.w; x++)
            if (*pixel_at(&shown, x, y) != *pixel_at(&whole, x, y) && !box_holds(s->overview.area, x, y))
                assert_string_equal(label_of("a difference at %d, %d", x, y).text, "none");
    free(whole.pixels);
}

static void drawing_only_the_changes_gives_the_whole_picture(void **state)
{
    (void)state;
    enum { WIDTH = 801, HEIGHT = 551 };
    static const char *const options[] = {"--signal demo --fft 512",
                                          "--signal pink --channels 3 --channel all --fft 256 --view "
                                          "spectrogram,spectrum,scope,spectrogram[fft=64]"};
    uint64_t seed = 3;
    for (size_t round = 0; round < COUNT(options); round++) {
        driver *d =
            driver_start(path_of("%s --backend cpu --size %dx%d", options[round], WIDTH, HEIGHT).text);
        d->screen->painter.canvas.history->screen_can_move = false; /* The canvas then holds every pixel. */
        for (uint32_t step = 0; step < 120; step++) {
            ui_event event = random_event(&seed, d->screen);
            if (step < 60 || step % 3 > 0)
                event.kind = EVENT_MOVE;
            driver_send(d, event);
            const int64_t end = d->timeline->store.end;
            STEP_UNTIL(d, d->timeline->store.end > end);
            if (seconds_now() < controls_tooltip_time(&d->screen->controls))
                compare_with_whole_picture(d->screen);
        }
        driver_stop(d);
    }
}

int run_drawing_tests(void)
{
    const struct CMUnitTest drawing[] = {
        cmocka_unit_test(random_use_never_makes_parts_overlap),
        cmocka_unit_test(drawing_only_the_changes_gives_the_whole_picture),
    };
    return cmocka_run_group_tests(drawing, enter_scratch, leave_scratch);
}
