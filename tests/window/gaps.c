/* Lost input reaches the window whole, and reads as it does in the batch commands. */
#include <cJSON.h>
#include <stdio.h>

#include "clock.h"
#include "spectrum/spectrum.h"
#include "suite.h"

/* The file's packets hold an eighth of a second each, and every fourth one is missing. */
enum { RATE = 8000, PACKET = 1000, GAPS = 150, FRAMES = (4 * GAPS + 1) * PACKET };

static int make_file(void **state)
{
    enter_scratch(state);
    const path command = path_of(
        "ffmpeg -v error -f lavfi -i 'aevalsrc=0.1*sin(2*PI*997*t)*(1+t/50)+0.01*random(0):s=%d:n=%d' "
        "-af 'atrim=end_sample=%d,aselect=mod(n+1\\,4)' -c:a pcm_f32le gaps.mka",
        RATE, PACKET, FRAMES);
    return system(command.text); /* NOLINT(cert-env33-c) */
}

static cJSON *run_measure(const char *options)
{
    static char text[1 << 16];
    const path command = path_of("'%s' measure --json gaps.mka %s 2>/dev/null", WAVEFALL_PROGRAM, options);
    FILE *output = popen(command.text, "re"); /* NOLINT(cert-env33-c) */
    text[fread(text, 1, sizeof text - 1, output)] = '\0';
    assert_int_equal(pclose(output), 0);
    return cJSON_Parse(text);
}

static double number_of(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

/* The mean of the squared gain, 1 + t / 50, over 75 s is 3.25. */
static void the_window_and_measure_agree_across_gaps(void **state)
{
    (void)state;
    cJSON *batch = run_measure("--weighting a");
    const cJSON *channel = cJSON_GetObjectItem(batch, "channels")->child;
    driver *d = driver_start("gaps.mka --backend cpu --weighting a --bands 3 --view meters,spectrum");
    driver_settle(d);

    const readings *r = &((const measurement *)driver_view(d)->state)->readings;
    assert_int_equal(r->lost_frames, GAPS * PACKET);
    assert_near(r->lost_frames, number_of(batch, "lost_frames"), 0);
    assert_near(r->of[0].leq_db, -20 + 10 * log10(3.25), 0.1);
    assert_near(r->of[0].leq_db, number_of(channel, "level_db"), 1e-4);
    assert_near(r->of[0].levels.rms_db, number_of(channel, "rms_dbfs"), 1e-4);
    assert_near(r->of[0].levels.true_peak_db, number_of(channel, "true_peak_dbtp"), 1e-4);
    assert_near(r->loudness.integrated, number_of(cJSON_GetObjectItem(batch, "loudness"), "integrated_lufs"),
                1e-4);

    PRESS(d, KEY_TAB);
    const wf_curve *bands = trace_of_lane(driver_view(d)->state, 0).curve;
    const cJSON *listed = cJSON_GetObjectItem(channel, "bands");
    assert_int_equal(bands->count, cJSON_GetArraySize(listed));
    for (size_t i = 0; i < bands->count; i++)
        assert_near(bands->db[i], number_of(cJSON_GetArrayItem(listed, (int)i), "db"), 1e-3);
    cJSON_Delete(batch);
    driver_stop(d);
}

static void a_window_that_stalls_for_ten_seconds_loses_no_event(void **state)
{
    (void)state;
    driver *d = driver_start("gaps.mka --backend cpu");
    sleep_seconds(10);
    driver_settle(d);
    const event_list *gaps = &d->timeline->log.of[EVENT_GAP];
    assert_int_equal(gaps->count, GAPS);
    for (size_t i = 0; i < GAPS; i++) {
        assert_int_equal(gaps->at[i].frame, (4 * i + 3) * PACKET);
        assert_int_equal(gaps->at[i].end, (4 * i + 4) * PACKET);
    }
    driver_stop(d);
}

int run_gap_tests(void)
{
    const struct CMUnitTest losses[] = {
        cmocka_unit_test(the_window_and_measure_agree_across_gaps),
        cmocka_unit_test(a_window_that_stalls_for_ten_seconds_loses_no_event),
    };
    return cmocka_run_group_tests(losses, make_file, leave_scratch);
}
