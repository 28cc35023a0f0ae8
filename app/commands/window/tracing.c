/* What the user does in the spectrum, scope and meters views. */
#include <math.h>
#include <string.h>

#include "curve_file.h"
#include "peaks.h"
#include "session.h"

#define MARKER_REACH 0.02 /* of the axis, within which a click finds its peak */

static void keep_trace(session *s, wf_curve curve, label name, label unit)
{
    instruments *in = &s->scene.instruments;
    if (in->kept_count == MAX_KEPT_TRACES) {
        wf_curve_free(&in->kept[0].curve);
        memmove(in->kept, in->kept + 1, --in->kept_count * sizeof *in->kept);
    }
    in->kept[in->kept_count++] = (kept_trace){curve, name, unit};
}

bool load_trace(session *s, const char *file, error_text *error)
{
    wf_curve curve;
    label unit;
    if (!load_curve(file, LARGEST_TRACE_MB, &curve, &unit, error))
        return false;
    keep_trace(s, curve, label_of("%.40s", base_name(file)), unit);
    return true;
}

label chosen_trace_name(const instruments *in)
{
    const label channel = in->traces.lanes > 1 ? label_of(", channel %u", in->lane + 1) : (label){""};
    return label_of("%s%s", channel.text, in->traces.held[in->lane].count > 0 ? ", held peaks" : "");
}

void handle_instruments(session *s, ui_request request)
{
    instruments *in = &s->scene.instruments;
    wf_curve copy;
    if (request.action == ACT_VIEW && request.choice == s->settings.view)
        return;
    if (request.action == ACT_VIEW) {
        change(s, setting_named("view"), setting_named("view")->names[request.choice]);
        traces_free(&in->traces);
        in->readings.lanes = in->scope.lanes = 0;
        s->measured = false;
    } else if (request.action == ACT_CLEAR_TRACES) {
        while (in->kept_count > 0)
            wf_curve_free(&in->kept[--in->kept_count].curve);
    } else if (chosen_trace(in)->count == 0) {
        flash(s, TONE_PLAIN, "There is no spectrum yet.");
    } else if (request.action == ACT_SAVE_TRACE) {
        save_trace(s);
    } else if (!wf_curve_copy(chosen_trace(in), &copy)) {
        keep_trace(s, copy, label_of("Frozen %u%s", ++s->frozen_traces, chosen_trace_name(in).text),
                   in->unit);
    }
}

/* How many dB a level is from the part of a trace that lies between two frequencies. */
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
static void mark_trace(session *s, spot at)
{
    instruments *in = &s->scene.instruments;
    const wf_axis *axis = &s->scene.waterfall.geometry.axis;
    const shades *range = &s->scene.shades;
    const double low_hz = wf_axis_hz(axis, fmax(at.x - MARKER_REACH, 0));
    const double high_hz = wf_axis_hz(axis, fmin(at.x + MARKER_REACH, 1));
    const double db = in->offset_db + (double)range->low_db + at.y * (double)(range->high_db - range->low_db);
    double nearest = distance_from(chosen_trace(in), low_hz, high_hz, db);
    for (uint32_t lane = 0; lane < in->traces.lanes; lane++) {
        const double distance = distance_from(trace_of_lane(&in->traces, lane), low_hz, high_hz, db);
        if (distance < nearest && is_lane_on_axis(in, lane)) {
            nearest = distance;
            in->lane = lane;
        }
    }
    in->marker_hz = peak_between(in, low_hz, high_hz).hz;
}

ui_request steer_instruments(session *s, ui_request request)
{
    instruments *in = &s->scene.instruments;
    const view_kind shown = s->scene.view;
    const action wanted = request.action;
    if (shown == VIEW_SPECTRUM && (wanted == ACT_ZOOM || wanted == ACT_PAN))
        return (ui_request){wanted, .at.y = isnan(request.at.x) ? 0.5 : request.at.x,
                            .by.y = request.by.x + (wanted == ACT_ZOOM ? request.by.y : 0)};
    if (shown == VIEW_SPECTRUM && (wanted == ACT_ESCAPE || wanted == ACT_RESET))
        in->marker_hz = 0;
    if (shown == VIEW_SPECTRUM && wanted == ACT_POINT)
        mark_trace(s, request.at);
    if (shown == VIEW_SCOPE && (wanted == ACT_ZOOM || wanted == ACT_RESET) && s->intake.line.serial)
        s->scope_span_s =
            wanted == ACT_ZOOM ? s->wishes.scope.span / s->intake.line.format.rate * exp2(-request.by.x) : 0;
    const bool spent = wanted == ACT_POINT || (shown == VIEW_SCOPE && wanted == ACT_ZOOM);
    return shown != VIEW_SPECTROGRAM && spent ? (ui_request){0} : request;
}
