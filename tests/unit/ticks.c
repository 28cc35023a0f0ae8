/* No range that the options allow may leave an axis without labels, or with two alike or crowded. */
#include "ticks.h"
#include "suite.h"

static double random_between(uint64_t *seed, double low, double high)
{
    return low * pow(high / low, random_below(seed, 1 << 20) / (double)(1 << 20));
}

static void check_ticks(const ticks *t, double gap, double low, double high)
{
    if (t->count == 0)
        fail_msg("no label from %.12g to %.12g", low, high);
    for (uint32_t i = 0; i < t->count; i++) {
        assert_near(t->at[i].position, 0.5, 0.5001);
        for (uint32_t j = 0; j < i; j++)
            if (strcmp(t->at[i].label.text, t->at[j].label.text) == 0 ||
                fabs(t->at[i].position - t->at[j].position) < 0.999 * gap)
                fail_msg("%s meets %s from %.12g to %.12g", t->at[i].label.text, t->at[j].label.text, low,
                         high);
    }
}

static void any_range_gets_distinct_labels(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 5000; round++) {
        const double gap = random_between(&seed, 0.002, 0.39), width = random_between(&seed, 1e-4, 384000);
        wf_axis axis = {.scale = round % WF_SCALE_COUNT, .low_hz = random_between(&seed, 1e-3, 300000)};
        axis.low_hz *= axis.scale == WF_SCALE_LOG || round % 3;
        axis.high_hz = axis.low_hz + width;
        const ticks hz = frequency_ticks(&axis, gap);
        check_ticks(&hz, gap, axis.low_hz, axis.high_hz);

        const double from = round % 2 ? random_between(&seed, 1e-3, 1e6) : -width;
        const ticks seconds = time_ticks(from, from + width, gap);
        check_ticks(&seconds, gap, from, from + width);

        const double low = -random_between(&seed, 1, 200), high = low + random_between(&seed, 1, 120);
        const ticks levels = level_ticks(low, high, gap);
        check_ticks(&levels, gap, low, high);
    }
}

static void labels_are_round_and_in_place(void **state)
{
    (void)state;
    const ticks hz = frequency_ticks(&(wf_axis){WF_SCALE_LOG, 10, 100000}, 0.2);
    assert_int_equal(hz.count, 5);
    assert_string_equal(hz.at[2].label.text, "1k");
    assert_near(hz.at[2].position, 0.5, 1e-9);
    const ticks seconds = time_ticks(100, 4000, 0.3);
    assert_string_equal(seconds.at[0].label.text, "30:00");
    assert_string_equal(seconds.at[1].label.text, "1:00:00");
    assert_near(seconds.at[0].position, 1700.0 / 3900, 1e-9);
}

int run_tick_tests(void)
{
    const struct CMUnitTest axes[] = {
        cmocka_unit_test(any_range_gets_distinct_labels),
        cmocka_unit_test(labels_are_round_and_in_place),
    };
    return cmocka_run_group_tests(axes, NULL, NULL);
}
