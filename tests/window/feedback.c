/* The list of ringing frequencies, and the persistence spectrum in the window. */
#include "persistence/persistence.h"
#include "seeded.h"
#include "spectrum/spectrum.h"
#include "suite.h"

enum { RATE = 16000, FRAMES = 9 * RATE };

static double howl(double seconds, double hz, double from_s, double to_s, double db_per_s)
{
    if (seconds < from_s || seconds >= to_s)
        return 0;
    return exp10(fmin(-60 + db_per_s * (seconds - from_s), -14) / 20) * sin(2 * M_PI * hz * seconds);
}

/* A steady note with five harmonics, and a whistle with vibrato, are no rings. */
static int make_file(void **state)
{
    enter_scratch(state);
    float *samples = noise(1, FRAMES);
    for (size_t i = 0; i < FRAMES; i++) {
        const double seconds = (double)i / RATE;
        double sum = howl(seconds, 2480, 1, 4, 25) + howl(seconds, 1413.5, 5, 7, 12) +
                     0.02 * sin(2 * M_PI * 5100 * seconds + 15 * sin(2 * M_PI * 5 * seconds));
        for (int32_t harmonic = 1; harmonic <= 5; harmonic++)
            sum += 0.05 / harmonic * sin(2 * M_PI * 187 * harmonic * seconds);
        samples[i] = 1e-3f * samples[i] + (float)sum;
    }
    write_wav("in.wav", RATE, 1, samples, FRAMES, FRAMES);
    free(samples);
    return 0;
}

static void assert_rang(const ringing *r, double hz, double from_s, double peak_db, double db_per_s)
{
    assert_near(r->hz, hz, 0.5);
    assert_near(r->from_s, from_s, 0.3);
    assert_near(r->peak_db, peak_db, 1);
    assert_near(r->growth_db_per_s, db_per_s, 1);
}

static void rings_are_listed_after_they_have_stopped(void **state)
{
    (void)state;
    driver *d = driver_start("in.wav --backend cpu --view spectrum --bands 3");
    driver_settle(d);
    const ringing_list *list = &((const spectrum *)driver_view(d)->state)->ringing.list;
    assert_int_equal(list->count, 2);
    assert_rang(&list->at[0], 1413.5, 5, -36, 12);
    assert_rang(&list->at[1], 2480, 1, -14, 25);
    select_times(d, "4.5 to 9");
    driver_settle(d);
    assert_int_equal(list->count, 1);
    driver_stop(d);
}

static void a_live_list_goes_on_behind_another_view_until_it_is_reset(void **state)
{
    (void)state;
    driver *d = driver_start(
        "--signal sine:1000 --rate 8000 --channels 1 --duration 1.2 --backend cpu --view spectrum");
    const ringing_list *list = &((const spectrum *)driver_view(d)->state)->ringing.list;
    STEP_UNTIL(d, d->timeline->store.end > 0);
    PRESS(d, '3');
    driver_settle(d);
    assert_int_equal(list->count, 1);
    assert_rang(&list->at[0], 1000, 0, -20, 0);
    PRESS(d, 'x');
    driver_settle(d);
    assert_int_equal(list->count, 0);
    driver_stop(d);
}

static void persistence_fades_live_and_not_in_a_selection(void **state)
{
    (void)state;
    driver *d = driver_start("--signal pink --rate 8000 --channels 1 --fft 256 --fade 0.3 --backend cpu "
                             "--size 640x400 --view persistence");
    const persistence *s = driver_view(d)->state;
    STEP_UNTIL(d, s->counts.seconds > 1.5);
    /* An FFT frame comes every 2 ms, and those of one run have the same age. */
    assert_true(s->counts.total > 0.9 * 150 && s->counts.total < 500 * s->counts.seconds - 300);
    select_times(d, "-1 to -0.5");
    STEP_UNTIL(d, !s->request.is_live && task_is_caught_up(s->past));
    assert_near(s->counts.total, (4000 - 256) / 16.0, 1);
    PRESS(d, KEY_END);
    STEP_UNTIL(d, s->request.is_live);
    assert_true(s->counts.seconds > 1.5); /* The live count has gone on meanwhile. */
    driver_stop(d);
}

static void a_hop_that_is_too_short_is_lengthened(void **state)
{
    (void)state;
    driver *d = driver_start("--signal pink --rate 192000 --channels 8 --fft 16384 --hop 1 --backend cpu "
                             "--size 640x400 --view persistence");
    const persistence *s = driver_view(d)->state;
    STEP_UNTIL(d, s->counts.hop > 64);
    assert_true(driver_stop(d));
}

int run_feedback_tests(void)
{
    const struct CMUnitTest feedback[] = {
        cmocka_unit_test(rings_are_listed_after_they_have_stopped),
        cmocka_unit_test(a_live_list_goes_on_behind_another_view_until_it_is_reset),
        cmocka_unit_test(persistence_fades_live_and_not_in_a_selection),
        cmocka_unit_test(a_hop_that_is_too_short_is_lengthened),
    };
    return cmocka_run_group_tests(feedback, make_file, leave_scratch);
}
