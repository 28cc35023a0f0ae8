/* Each calibration belongs to one input. Those of devices are remembered. */
#include <math.h>
#include <stdlib.h>

#include "curves.h"
#include "session.h"

#define LOWEST_HZ 200.0 /* calibrators give 250 or 1000 Hz; hum must not pass for one */
#define HIGHEST_HZ 1250.0
#define CLEANEST_THD_N 0.3 /* a calibrator that is properly on gives less */

const calibration *calibration_of(const session *s, uint64_t source_key)
{
    const calibration *c = s->calibrations;
    while (c && c->source_key != source_key)
        c = c->older;
    return c;
}

static bool put_in_front(session *s, calibration made, problem *p)
{
    calibration *kept = malloc(sizeof *kept);
    if (!kept) {
        wf_curve_free(&made.response);
        return NO_MEMORY(p);
    }
    *kept = made;
    kept->older = s->calibrations;
    s->calibrations = kept;
    s->stale = true;
    return true;
}

bool calibrate(session *s, const input_format *format, double offset_db, const char *file, problem *p)
{
    const calibration *last = calibration_of(s, input_source_key(format)), none = {0};
    last = last ? last : &none;
    calibration made = {input_source_key(format), last->spl || !isnan(offset_db),
                        isnan(offset_db) ? last->offset_db : offset_db,
                        .file = file ? label_of("%.40s", base_name(file)) : last->file};
    return (file ? load_curve(file, LARGEST_CALIBRATION_MB, &made.response, NULL, p)
                 : !wf_curve_copy(&last->response, &made.response) || NO_MEMORY(p)) &&
           put_in_front(s, made, p);
}

void recall_calibration(session *s, const input_format *format)
{
    const remembered_calibration *c = preferences_calibration(&s->preferences, &format->device, false);
    if (!c || calibration_of(s, input_source_key(format)))
        return;
    const double offset_db = *c->spl_offset.text ? strtod(c->spl_offset.text, NULL) : (double)NAN;
    problem error;
    if (!calibrate(s, format, offset_db, *c->file.text ? c->file.text : NULL, &error))
        flash(s, TONE_CAUTION, "This input is not calibrated: %s", error.text);
}

remembered_calibration *adoptable_calibration(session *s)
{
    const input_format *format = &s->intake.format;
    if (!*format->device.id || calibration_of(s, input_source_key(format)))
        return NULL;
    return preferences_unassigned_calibration(&s->preferences, format->is_monitor);
}

void adopt_calibration(session *s)
{
    remembered_calibration *c = adoptable_calibration(s);
    if (!c)
        return;
    c->input = s->intake.format.device;
    s->preferences_changed = true;
    flash(s, TONE_GOOD, "The calibration now belongs to %s.", c->input.name);
    recall_calibration(s, &s->intake.format);
}

/* NULL unless the input is a device. */
static remembered_calibration *remembered(session *s)
{
    const bool device = s->intake.input.kind == INPUT_DEVICE;
    s->preferences_changed |= device;
    return device ? preferences_calibration(&s->preferences, &s->intake.format.device, true) : NULL;
}

static void forget(session *s)
{
    remembered_calibration *c = remembered(s);
    if (c)
        *c = (remembered_calibration){0};
    if (put_in_front(s, (calibration){.source_key = input_source_key(&s->intake.format)}, &(problem){0}))
        flash(s, TONE_PLAIN, "This input is no longer calibrated.");
}

void calibrate_level(session *s, uint32_t calibrator_db)
{
    const char *name = s->intake.format.name;
    const readings *r = &s->scene.instruments.readings;
    const bool of_this_input = *name && (s->scene.instruments.live || s->intake.line.mark_count <= 1);
    if (*name && calibrator_db == 0) {
        forget(s);
        return;
    }
    if (!of_this_input || r->lanes == 0 || !(r->tone.thd_n < CLEANEST_THD_N) || r->tone.db > -0.1 ||
        r->tone.hz < LOWEST_HZ || r->tone.hz > HIGHEST_HZ) {
        flash(s, TONE_CAUTION,
              "There is no clean, steady tone. Put the calibrator on the microphone and wait a few seconds.");
        return;
    }
    const calibration *last = calibration_of(s, input_source_key(&s->intake.format));
    const double offset_db =
        calibrator_db - r->tone.db + (last ? wf_curve_at(&last->response, r->tone.hz) : 0);
    remembered_calibration *c = remembered(s);
    if (c)
        c->spl_offset = label_of("%.3f", offset_db);
    if (calibrate(s, &s->intake.format, offset_db, NULL, &(problem){0}))
        flash(s, TONE_GOOD, "0 dBFS is now %.1f dB SPL on %s. Calibrate again if you change its gain.",
              offset_db, name);
}

void calibrate_response(session *s, const char *file)
{
    problem p;
    const path whole = canonical(file);
    if (!*s->intake.format.name ? FAILED(&p, "there is no input to calibrate; press D to choose one")
                                : calibrate(s, &s->intake.format, (double)NAN, file, &p)) {
        remembered_calibration *c = remembered(s);
        if (c)
            c->file = whole;
        flash(s, TONE_GOOD, "%s is calibrated with %s%s.", s->intake.format.name, base_name(file),
              c ? "" : " for this run");
    } else {
        flash(s, TONE_ALARM, "%s", p.text);
    }
}
