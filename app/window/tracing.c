/* What the user does in the spectrum, scope and meters views. */
#include <math.h>
#include <string.h>

#include "curves.h"
#include "peaks.h"
#include "session.h"

#define MARKER_REACH 0.02 /* of the axis, within which a click finds its peak */

static void keep_trace(session *s, wf_curve curve, label name, label unit)
{
    instruments *in = &s->scene.instruments;
    if (in->kept_count == MAX_TRACES) {
        wf_curve_free(&in->kept[0].curve);
        memmove(in->kept, in->kept + 1, --in->kept_count * sizeof *in->kept);
    }
    in->kept[in->kept_count++] = (kept_trace){curve, name, unit};
}

bool load_trace(session *s, const char *file, problem *p)
{
    wf_curve curve;
    label unit;
    if (!load_curve(file, LARGEST_TRACE_MB, &curve, &unit, p))
        return false;
    keep_trace(s, curve, label_of("%.40s", base_name(file)), unit);
    return true;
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
    } else if (in->traces.now[0].count == 0) {
        flash(s, TONE_PLAIN, "There is no spectrum yet.");
    } else if (request.action == ACT_SAVE_TRACE) {
        save_trace(s);
    } else if (!wf_curve_copy(&in->traces.now[0], &copy)) {
        keep_trace(s, copy, label_of("Frozen %u", ++s->frozen_traces), in->unit);
    }
}

ui_request steer_instruments(session *s, ui_request request)
{
    instruments *in = &s->scene.instruments;
    const wf_axis *axis = &s->scene.waterfall.geometry.axis;
    const view_kind shown = s->scene.view;
    const action wanted = request.action;
    if (shown == VIEW_SPECTRUM && (wanted == ACT_ZOOM || wanted == ACT_PAN))
        return (ui_request){wanted, .at.y = isnan(request.at.x) ? 0.5 : request.at.x,
                            .by.y = request.by.x + (wanted == ACT_ZOOM ? request.by.y : 0)};
    if (shown == VIEW_SPECTRUM && (wanted == ACT_ESCAPE || wanted == ACT_RESET))
        in->marker_hz = 0;
    if (shown == VIEW_SPECTRUM && wanted == ACT_POINT)
        in->marker_hz = peak_between(&in->traces, wf_axis_hz(axis, fmax(request.at.x - MARKER_REACH, 0)),
                                     wf_axis_hz(axis, fmin(request.at.x + MARKER_REACH, 1)))
                            .hz;
    if (shown == VIEW_SCOPE && (wanted == ACT_ZOOM || wanted == ACT_RESET) && s->intake.line.serial)
        s->scope_span_s =
            wanted == ACT_ZOOM ? s->wishes.scope.span / s->intake.line.format.rate * exp2(-request.by.x) : 0;
    const bool spent = wanted == ACT_POINT || (shown == VIEW_SCOPE && wanted == ACT_ZOOM);
    return shown != VIEW_SPECTROGRAM && spent ? (ui_request){0} : request;
}
