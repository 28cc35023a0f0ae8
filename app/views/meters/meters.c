/* The meters: levels, loudness and distortion as numbers. Their state is just a `measurement`. */
#include "measurement.h"
#include "meters_draw.h"

/* Calibrators give a clean tone of 250 or 1000 Hz. Hum must not pass for one. */
#define LOWEST_CALIBRATOR_HZ 200.0
#define HIGHEST_CALIBRATOR_HZ 1250.0
#define WORST_CALIBRATOR_THD_N 0.3

enum { BANDWIDTH_FFT = 4096 };

static bool open_view(view *v, error_text *error)
{
    return measurement_open(v->state, v, error);
}

static void close_view(view *v)
{
    measurement_close(v->state);
}

static void update(view *v, const painter *p)
{
    (void)p;
    const timeline *t = v->context->timeline;
    measurement_plan plan = {.spec = measure_spec_for(v->settings, &t->store.format), .is_cumulative = true};
    wf_measure_spec *spec = &plan.spec;
    spec->parts =
        WF_MEASURE_LEVELS | WF_MEASURE_LOUDNESS | WF_MEASURE_BANDS | WF_MEASURE_TONE | WF_MEASURE_BANDWIDTH;
    spec->bands_per_octave = 3;
    spec->size = BANDWIDTH_FFT;
    spec->window = (wf_window){0};
    if (spec->mix.kind == WF_MIX_MAX)
        spec->mix.kind = WF_MIX_ALL;
    measurement_update(v->state, v, &plan);
}

static void receive(view *v)
{
    measurement_receive(v->state, v);
    v->has_changed |= timeline_is_live(v->context->timeline); /* Live bars move with every report. */
}

/* Returns the channel that a lane shows, counted from 1, or zero if that is mid or side. */
static uint32_t channel_of_lane(const view *v, uint32_t lane)
{
    const wf_mix mix = v->settings->mix;
    if (mix.kind == WF_MIX_CHANNEL)
        return mix.channel + 1;
    return wf_mix_keeps_channels(mix) ? lane + 1 : 0;
}

/* Says what is missing, and returns zero, unless the lane is a channel of an input. */
static uint32_t channel_to_calibrate(const view *v, uint32_t lane)
{
    if (!calibration_control_has_input(v->context->calibration_control))
        return 0;
    if (channel_of_lane(v, lane) == 0)
        notices_post(v->context->notices, SEVERITY_CAUTION,
                     "A calibration belongs to one channel. Press C to choose it.");
    return channel_of_lane(v, lane);
}

static bool hears_calibrator(const view *v)
{
    const measurement *m = v->state;
    const wf_tone *tone = &m->readings.of[m->readings.loudest].tone;
    const bool is_of_this_input = m->is_live || v->context->timeline->log.of[EVENT_INPUT_BEGAN].count <= 1;
    return is_of_this_input && m->readings.lanes > 0 && tone->hz >= LOWEST_CALIBRATOR_HZ &&
           tone->hz <= HIGHEST_CALIBRATOR_HZ && tone->thd_n < WORST_CALIBRATOR_THD_N && tone->db <= -0.1;
}

static void calibrate(view *v, int32_t calibrator_db)
{
    const readings *r = &((const measurement *)v->state)->readings;
    const uint32_t channel = channel_to_calibrate(v, r->loudest);
    if (channel == 0)
        return;
    if (hears_calibrator(v))
        calibration_control_set_level(v->context->calibration_control, channel, &r->of[r->loudest].tone,
                                      calibrator_db);
    else
        notices_post(
            v->context->notices, SEVERITY_CAUTION,
            "There is no clean, steady tone. Put the calibrator on the microphone and wait a few seconds.");
}

static void forget_calibration(view *v, int32_t unused)
{
    (void)unused;
    const uint32_t channel = channel_to_calibrate(v, ((const measurement *)v->state)->readings.featured);
    if (channel > 0)
        calibration_control_forget(v->context->calibration_control, channel);
}

static void open_text_file(view *v, const char *file)
{
    const bool shows_one_channel = v->settings->mix.kind == WF_MIX_CHANNEL;
    calibration_control_offer(v->context->calibration_control, file,
                              shows_one_channel ? channel_of_lane(v, 0) : 0);
}

static bool offers(const view *v, setting_id id)
{
    return id != SETTING(average) || v->context->timeline->is_stream;
}

static const setting_id used_settings[] = {SETTING(mix), SETTING(average), SETTING(weighting),
                                           SETTING(responses), SETTING(spl_offsets)};

static const view_command commands[] = {
    {.key = WITH_SHIFT | 'c', .title = "Calibrate to 94 dB", .run = calibrate, .argument = 94},
    {.key = WITH_CTRL | 'k', .title = "Calibrate to 114 dB", .run = calibrate, .argument = 114},
    {.key = WITH_CTRL | 'x', .title = "Forget calibration", .run = forget_calibration},
};

const view_type meters_view = {
    .name = "meters",
    .title = "Meters",
    .summary = "Levels, loudness and distortion",
    VIEW_SETTINGS(used_settings),
    VIEW_COMMANDS(commands),
    .state_size = sizeof(measurement),
    .open = open_view,
    .close = close_view,
    .update = update,
    .receive = receive,
    .draw = meters_draw,
    .offers = offers,
    .text_file = "a calibration file",
    .open_text_file = open_text_file,
};
