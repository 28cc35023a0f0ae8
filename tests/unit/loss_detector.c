/* A simulated sound card, whose true losses are known, feeds the loss detector. */
#include "devices/loss_detector.h"
#include "suite.h"

enum { RATE = 48000, BLOCK = 256 };

#define DELIVERY_S 2e-5
#define BLOCK_S ((double)BLOCK / RATE)

typedef struct {
    loss_detector detector;
    uint64_t seed;
    double drift;    /* The card's clock is this much slower than the computer's. */
    uint32_t burst;  /* This many blocks are delivered at once. */
    double jitter_s; /* A delivery is up to this late. */
    int64_t captured, delivered, passed_on, lost;
    int64_t gap_at; /* This much audio lies before the last gap that was reported. */
    double now_s;
} simulation;

static simulation simulation_of(double drift_ppm, uint32_t burst, double jitter_s)
{
    return (simulation){.detector = loss_detector_of(RATE, 0.8 * BLOCK_S),
                        .seed = 4,
                        .drift = 1e-6 * drift_ppm,
                        .burst = burst,
                        .jitter_s = jitter_s,
                        .now_s = 1e6};
}

static void deliver_block(simulation *sim)
{
    sim->now_s += DELIVERY_S;
    const loss_verdict verdict = loss_detector_add_block(&sim->detector, sim->now_s, BLOCK);
    sim->delivered += BLOCK;
    sim->passed_on = MAX(sim->passed_on, sim->delivered - verdict.recent_frames);
    if (verdict.lost_frames > 0)
        sim->gap_at = sim->passed_on;
    sim->lost += verdict.lost_frames;
    if (!verdict.holds)
        sim->passed_on = sim->delivered;
}

static void run_for(simulation *sim, double seconds)
{
    for (const int64_t end = sim->captured + llround(seconds * RATE); sim->captured < end;) {
        sim->captured += (int64_t)sim->burst * BLOCK;
        /* Most deliveries are prompt, and a few are very late. */
        const double delay_s = sim->jitter_s * pow(random_below(&sim->seed, 1000) / 1000.0, 6);
        sim->now_s = fmax(sim->now_s, 1e6 + (double)sim->captured / RATE * (1 + sim->drift) + delay_s);
        for (uint32_t i = 0; i < sim->burst; i++)
            deliver_block(sim);
    }
}

static void drift_jitter_and_bursts_are_never_taken_for_loss(void **state)
{
    (void)state;
    static const double drifts_ppm[] = {-500, -50, 0, 50, 500};
    static const uint32_t bursts[] = {1, 4, 24};
    for (size_t d = 0; d < COUNT(drifts_ppm); d++) {
        for (size_t b = 0; b < COUNT(bursts); b++) {
            simulation sim = simulation_of(drifts_ppm[d], bursts[b], 0.02);
            run_for(&sim, 3600);
            assert_int_equal(sim.lost, 0);
            assert_true(sim.delivered - sim.passed_on < RATE / 4);
        }
    }
}

static void a_delay_that_loses_nothing_leaves_no_gap(void **state)
{
    (void)state;
    simulation sim = simulation_of(500, 1, 0.001);
    for (uint32_t stall = 0; stall < 200; stall++) {
        run_for(&sim, 0.01 * random_below(&sim.seed, 30));
        sim.now_s += 0.001 * random_below(&sim.seed, 9000);
    }
    run_for(&sim, 2000);
    assert_int_equal(sim.lost, 0);
    assert_int_equal(sim.passed_on, sim.delivered);
}

/* A server keeps the first part of what a stopped process misses. JACK and a suspended machine keep nothing.
 */
static void every_loss_is_counted_and_lies_where_it_happened(void **state)
{
    (void)state;
    static const double cases[][2] = {{0, BLOCK_S}, {0, 0.05}, {0, 6}, {11, 19}, {0, 8 * 3600}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (int32_t drift_ppm = -500; drift_ppm <= 500; drift_ppm += 500) {
            const double kept_s = cases[i][0], lost_s = cases[i][1];
            simulation sim = simulation_of(drift_ppm, 1, 0.0003);
            run_for(&sim, 20);
            sim.now_s += (kept_s + lost_s) * (1 + sim.drift);
            run_for(&sim, kept_s);
            const int64_t before_loss = sim.delivered;
            sim.captured += llround(lost_s * RATE);
            run_for(&sim, 20);
            assert_near(sim.lost, lost_s * RATE, (0.0005 + 0.00051 * (kept_s + lost_s)) * RATE);
            assert_near(sim.gap_at, before_loss, 2 * BLOCK);
        }
    }
}

static void losses_in_quick_succession_add_up(void **state)
{
    (void)state;
    simulation sim = simulation_of(0, 1, 0.002);
    run_for(&sim, 1);
    for (uint32_t glitch = 0; glitch < 300; glitch++) {
        sim.captured += (int64_t)BLOCK * (1 + random_below(&sim.seed, 3));
        run_for(&sim, 0.01 * (1 + random_below(&sim.seed, 40)));
    }
    run_for(&sim, 2);
    assert_near(sim.lost, sim.captured - sim.delivered, 0.02 * (double)sim.lost);
}

int run_loss_detector_tests(void)
{
    const struct CMUnitTest losses[] = {
        cmocka_unit_test(drift_jitter_and_bursts_are_never_taken_for_loss),
        cmocka_unit_test(a_delay_that_loses_nothing_leaves_no_gap),
        cmocka_unit_test(every_loss_is_counted_and_lies_where_it_happened),
        cmocka_unit_test(losses_in_quick_succession_add_up),
    };
    return cmocka_run_group_tests(losses, NULL, NULL);
}
