/* Tests that the ring delivers every frame at its own time, or counts it as lost. */
#include <sched.h>

#include "ring.h"
#include "suite.h"
#include "thread.h"

enum { FRAMES = 2000000, LARGEST = 300 };

typedef struct {
    ring ring;
    int64_t refused;
} shared_ring;

/* Each frame holds its own time. */
static void *produce(void *argument)
{
    shared_ring *c = argument;
    uint64_t seed = 9;
    for (int64_t time = 0; time < FRAMES;) {
        float block[2 * LARGEST];
        const int64_t wanted = 1 + random_below(&seed, LARGEST), frames = MIN(wanted, FRAMES - time);
        for (int64_t i = 0; i < 2 * frames; i += 2, time++) {
            block[i] = (float)time;
            block[i + 1] = -(float)time;
        }
        if (!ring_offer(&c->ring, (chunk){.samples = block, .frames = frames})) {
            c->refused += frames;
            sched_yield();
        }
    }
    while (!ring_flush(&c->ring))
        sched_yield();
    return NULL;
}

static void every_frame_arrives_on_time_or_is_counted_lost(void **state)
{
    (void)state;
    shared_ring c = {0};
    thread_handle producer;
    assert_true(ring_init(&c.ring, 2, 1001));
    assert_true(thread_start(&producer, produce, &c));
    int64_t time = 0, lost = 0, misplaced = 0;
    for (uint64_t seed = 3; time < FRAMES;) {
        chunk next = ring_peek(&c.ring);
        const int64_t most = 1 + random_below(&seed, 500);
        next.frames = MIN(next.frames, most);
        for (int64_t i = 0; next.samples && i < next.frames; i++)
            misplaced +=
                next.samples[2 * i] != (float)(time + i) || next.samples[2 * i + 1] != -(float)(time + i);
        if (!next.samples)
            lost += next.frames;
        time += next.frames;
        ring_consume(&c.ring, next);
        if (next.frames == 0)
            sched_yield();
    }
    thread_join(producer);
    assert_int_equal(misplaced, 0);
    assert_int_equal(time, FRAMES);
    assert_int_equal(lost, c.refused);
    ring_free(&c.ring);
}

static void gap_stands_between_the_audio_around_it(void **state)
{
    (void)state;
    const float samples[] = {1, 2, 3};
    ring r;
    assert_true(ring_init(&r, 1, 4));
    assert_true(ring_offer(&r, (chunk){.samples = samples, .frames = 3}));
    assert_false(ring_offer(&r, (chunk){.samples = samples, .frames = 2}));
    assert_true(ring_offer(&r, (chunk){.samples = samples + 2, .frames = 1}));
    const chunk expected[] = {
        {.samples = samples, .frames = 3}, {.frames = 2}, {.samples = samples + 2, .frames = 1}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        const chunk c = ring_peek(&r);
        assert_int_equal(c.frames, expected[i].frames);
        if (expected[i].samples)
            assert_true(c.samples && *c.samples == *expected[i].samples);
        else
            assert_null(c.samples);
        ring_consume(&r, c);
    }
    assert_int_equal(ring_peek(&r).frames, 0);
    ring_free(&r);
}

int run_ring_tests(void)
{
    const struct CMUnitTest rings[] = {
        cmocka_unit_test(every_frame_arrives_on_time_or_is_counted_lost),
        cmocka_unit_test(gap_stands_between_the_audio_around_it),
    };
    return cmocka_run_group_tests(rings, NULL, NULL);
}
