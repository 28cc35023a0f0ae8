/* Pictures that scroll on a screen which is sent only what has changed. */
#include "scrolling.h"

#include "suite.h"

enum { WIDTH = 203, HEIGHT = 101, PICTURES = 2 };

static const box areas[PICTURES] = {{5, 3, 150, 37}, {21, 57, 171, 41}};

/* Each pixel's colour tells its column and its row. The argument is the column after the last. */
static void paint(const void *argument, const canvas *c, box area)
{
    int64_t right;
    memcpy(&right, argument, sizeof right);
    for (int32_t y = c->clip.y; y < c->clip.y + c->clip.h; y++)
        for (int32_t x = c->clip.x; x < c->clip.x + c->clip.w; x++)
            *pixel_at(c, x, y) = (colour)(right - (area.x + area.w - x)) << 8 | (colour)y;
}

static void draw(const canvas *c, const int64_t rights[PICTURES], box overlay)
{
    static const uint64_t stamps[WIDTH];
    for (size_t i = 0; i < PICTURES; i++) {
        scrolling_picture picture = {.area = areas[i], .right = rights[i], .stamps = stamps, .paint = paint};
        memcpy(picture.argument, &rights[i], sizeof rights[i]);
        draw_scrolling(c, &picture);
        tint(c, box_overlap(overlay, areas[i]), 0xffffff, 99);
    }
}

/* Does to a screen's pixels what a presenter does. */
static void show_on(const canvas *shown, const canvas *c)
{
    canvas_history *history = c->history;
    for (const pixel_move *move = history->moves; move < history->moves + history->move_count; move++)
        for (int32_t y = move->from.y; y < move->from.y + move->from.h; y++)
            memmove(pixel_at(shown, move->to_x, y), pixel_at(shown, move->from.x, y),
                    sizeof(colour) * (size_t)move->from.w);
    for (box b = damage_take(&history->changed); b.w > 0; b = damage_take(&history->changed))
        for (int32_t y = b.y; y < b.y + b.h; y++)
            memcpy(pixel_at(shown, b.x, y), pixel_at(c, b.x, y), sizeof(colour) * (size_t)b.w);
    canvas_history_shown(history);
}

static canvas blank_canvas(void)
{
    return (canvas){.pixels = allocate((size_t)WIDTH * HEIGHT, sizeof(colour)),
                    .stride = WIDTH,
                    .clip = {0, 0, WIDTH, HEIGHT}};
}

static void the_screen_always_shows_the_whole_picture(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int32_t can_move = 0; can_move < 2; can_move++) {
        canvas_history history = {.screen_can_move = can_move};
        canvas drawn = blank_canvas();
        const canvas shown = blank_canvas(), expected = blank_canvas();
        drawn.history = &history;
        assert_true(canvas_history_resize(&history, WIDTH, HEIGHT));
        int64_t rights[PICTURES] = {9000, 20000};
        for (uint32_t step = 0; step < 300; step++) {
            for (size_t i = 0; i < PICTURES; i++)
                rights[i] += (int64_t)random_below(&seed, step % 20 == 0 ? 400 : 12) - 4;
            const box overlay = {(int32_t)random_below(&seed, WIDTH), (int32_t)random_below(&seed, HEIGHT),
                                 31, 45};
            draw(&drawn, rights, overlay);
            show_on(&shown, &drawn);
            draw(&expected, rights, overlay);
            assert_memory_equal(shown.pixels, expected.pixels, sizeof(colour) * WIDTH * HEIGHT);
        }
        canvas_history_free(&history);
        free(drawn.pixels);
        free(shown.pixels);
        free(expected.pixels);
    }
}

int run_scrolling_tests(void)
{
    const struct CMUnitTest scrolling[] = {cmocka_unit_test(the_screen_always_shows_the_whole_picture)};
    return cmocka_run_group_tests(scrolling, NULL, NULL);
}
