/* The spectrum: the averaged level of each bin or octave band, with peaks, markers and traces to compare
 * with. */
#include "spectrum.h"

#include <math.h>

#include "axes.h"
#include "kept_traces.h"
#include "navigation.h"
#include "spectrum_draw.h"

#define MARKER_REACH 0.02 /* A click finds a peak within this share of the axis. */

enum { LEVEL_AXIS_WIDTH = 36 }; /* This is in points. */

static bool open_view(view *v, error_text *error)
{
    spectrum *s = v->state;
    if (v->settings->trace && !kept_traces_load(s, v->settings->trace, error))
        return false;
    return measurement_open(&s->measurement, v, error) &&
           view_open_task(v, &ringing_task, &s->ringing.task, error);
}

static void close_view(view *v)
{
    spectrum *s = v->state;
    measurement_close(&s->measurement);
    task_close(s->ringing.task);
    kept_traces_clear(v, 0);
}

static void update(view *v, const painter *p)
{
    spectrum *s = v->state;
    const settings *chosen = v->settings;
    v->plot = v->area;
    cut_top(&v->plot, px(p, 2));
    cut_bottom(&v->plot, px(p, AXIS_HEIGHT));
    s->levels = cut_left(&v->plot, px(p, LEVEL_AXIS_WIDTH));
    view_line_up(v, &v->context->frequency_plot);

    measurement_plan plan = {
        .spec = measure_spec_for(chosen, &v->context->timeline->store.format),
        .options = {.has_curves = true, .smoothing = chosen->smoothing, .is_density = chosen->density},
        .holds_peaks = chosen->hold,
        .is_cumulative = chosen->hold || chosen->average == AVERAGE_ENDLESS,
    };
    if (chosen->bands > 0) {
        plan.spec.parts = WF_MEASURE_BANDS;
        plan.window_s = fmax(0.5 * chosen->bands, 1.5);
    } else {
        plan.spec.parts = WF_MEASURE_TRACE;
        plan.window_s = chosen->fft.size / plan.spec.rate;
    }
    measurement_update(&s->measurement, v, &plan);
    ringing_table_update(&s->ringing, v);
}

/* The lane that the user chose stays, as long as no other has a better unit. */
static void receive(view *v)
{
    spectrum *s = v->state;
    ringing_table_receive(&s->ringing, v);
    if (!measurement_receive(&s->measurement, v))
        return;
    const uint32_t lanes = s->measurement.readings.lanes;
    const lane_calibrations *calibrations = &s->measurement.request.calibrations;
    uint32_t first_spl = 0;
    while (first_spl < lanes && !calibrations->is_spl[first_spl])
        first_spl++;
    if (lanes > 0 && s->lane >= lanes)
        s->lane = 0;

    double offset_db = 0;
    if (first_spl < lanes) {
        offset_db = calibrations->corrections[first_spl].offset_db;
        if (!calibrations->is_spl[s->lane])
            s->lane = first_spl;
    }
    v->context->needs_repaint |= offset_db != s->offset_db;
    s->offset_db = offset_db;
}

/* Returns how many dB a level is from the part of a curve that lies between two frequencies. */
static double distance_from(const wf_curve *c, double low_hz, double high_hz, double db)
{
    double low_db = fmin(wf_curve_at(c, low_hz), wf_curve_at(c, high_hz));
    double high_db = fmax(wf_curve_at(c, low_hz), wf_curve_at(c, high_hz));
    for (size_t i = wf_curve_find(c, low_hz); i < c->count && (double)c->hz[i] <= high_hz; i++) {
        low_db = fmin(low_db, (double)c->db[i]);
        high_db = fmax(high_db, (double)c->db[i]);
    }
    return fmax(fmax(low_db - db, db - high_db), 0);
}

/* A click chooses the lane whose trace is nearest, and marks its peak there. */
static void mark_trace(view *v, spot at)
{
    spectrum *s = v->state;
    const wf_axis axis = view_frequency_axis(v);
    const interval range = v->settings->range;
    const double low_hz = wf_axis_hz(&axis, fmax(at.x - MARKER_REACH, 0)),
                 high_hz = wf_axis_hz(&axis, fmin(at.x + MARKER_REACH, 1));
    const double db = s->offset_db + range.low + at.y * (range.high - range.low);
    double nearest = distance_from(trace_of_lane(s, s->lane).curve, low_hz, high_hz, db);
    for (uint32_t lane = 0; lane < s->measurement.readings.lanes; lane++) {
        const double distance = distance_from(trace_of_lane(s, lane).curve, low_hz, high_hz, db);
        if (distance < nearest && is_lane_on_axis(s, lane)) {
            nearest = distance;
            s->lane = lane;
        }
    }
    const trace chosen = trace_of_lane(s, s->lane);
    s->marker_hz = peak_between(&chosen, low_hz, high_hz).hz;
}

static void navigate(view *v, navigation n)
{
    spectrum *s = v->state;
    navigate_spectrum(v, n);
    if (n.kind == NAVIGATE_ESCAPE || n.kind == NAVIGATE_RESET)
        s->marker_hz = 0;
}

static void handle_gesture(view *v, const gesture *g, const painter *p)
{
    (void)p;
    if (g->kind == GESTURE_CLICK && box_holds(v->plot, g->x, g->y))
        mark_trace(v, spot_in(v->plot, g->x, g->y));
    else
        handle_spectrum_gesture(v, g, ((const spectrum *)v->state)->levels);
}

static pointer_shape hover(view *v, const painter *p)
{
    (void)p;
    return hover_over_spectrum(v, ((const spectrum *)v->state)->levels);
}

static bool offers(const view *v, setting_id id)
{
    if (id == SETTING(average))
        return v->context->timeline->is_stream || v->settings->hold;
    const bool is_of_bins =
        id == SETTING(fft) || id == SETTING(window) || id == SETTING(smoothing) || id == SETTING(density);
    return !is_of_bins || v->settings->bands == 0;
}

static void describe(const view *v, bool is_caption, error_text *text)
{
    const settings *chosen = v->settings;
    if (!is_caption)
        return;
    if (chosen->bands > 0) {
        caption_add(text, setting_label(chosen, SETTING(bands)));
    } else {
        caption_add(text, label_of("FFT %u", chosen->fft.size));
        caption_add(text, label_of("%s window", setting_label(chosen, SETTING(window)).text));
    }
    if (chosen->bands == 0 && chosen->smoothing > 0)
        caption_add(text, setting_label(chosen, SETTING(smoothing)));
    if (chosen->hold)
        caption_add(text, label_of("With held peaks"));
}

static axis_names name_axes(const view *v)
{
    return (axis_names){.across = {"Frequency (Hz)"},
                        .up = label_of("Level, %s", spectrum_unit(v->state).text)};
}

static void open_text_file(view *v, const char *file)
{
    error_text error;
    if (!kept_traces_load(v->state, file, &error))
        notices_post(v->context->notices, SEVERITY_ALARM, "%s", error.text);
}

static const setting_id used_settings[] = {
    SETTING(mix),     SETTING(bands),     SETTING(fft),         SETTING(window),
    SETTING(average), SETTING(weighting), SETTING(smoothing),   SETTING(scale),
    SETTING(range),   SETTING(freq),      SETTING(hold),        SETTING(density),
    SETTING(trace),   SETTING(responses), SETTING(spl_offsets), SETTING(ringing)};

static const view_command commands[] = {
    {.mouse = "Click", .title = "Mark a peak"},
    {.key = WITH_SHIFT | 'f', .title = "Freeze the trace", .run = kept_traces_freeze},
    {.key = WITH_SHIFT | 's', .title = "Save the trace", .run = kept_traces_save},
    {.key = WITH_SHIFT | 'x', .title = "Clear frozen traces", .run = kept_traces_clear},
};

const view_type spectrum_view = {
    .name = "spectrum",
    .title = "Spectrum",
    .summary = "Averaged spectrum and octave bands",
    VIEW_SETTINGS(used_settings),
    VIEW_COMMANDS(commands),
    .state_size = sizeof(spectrum),
    .open = open_view,
    .close = close_view,
    .update = update,
    .receive = receive,
    .draw = spectrum_draw,
    .handle_gesture = handle_gesture,
    .navigate = navigate,
    .hover = hover,
    .offers = offers,
    .describe = describe,
    .name_axes = name_axes,
    .text_file = "a saved trace",
    .open_text_file = open_text_file,
};
