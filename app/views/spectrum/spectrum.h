/* The state of a spectrum, for the files of this folder. */
#ifndef WF_VIEWS_SPECTRUM_H
#define WF_VIEWS_SPECTRUM_H

#include "measurement.h"
#include "peaks.h"
#include "ringing_table.h"

enum { MAX_KEPT_TRACES = KEPT_COLOURS };

/* A trace that was frozen or loaded. */
typedef struct {
    wf_curve curve;
    label name;
    label unit; /* It is drawn only on an axis of this unit. It is empty if that is unknown. */
} kept_trace;

typedef struct {
    measurement measurement;
    ringing_table ringing;
    box levels;       /* The level axis is here, to the left of the plot. */
    uint32_t lane;    /* The cursor, markers and saving take this lane's trace. */
    double offset_db; /* The level axis is moved by this, to suit dB SPL. */
    double marker_hz; /* It is zero if there is no marker. */

    uint32_t kept_count, frozen_count;
    kept_trace kept[MAX_KEPT_TRACES];
} spectrum;

/* With peak hold, the held curve is the one that is read, labelled, frozen and saved. */
static inline trace trace_of_lane(const spectrum *s, uint32_t lane)
{
    static const wf_curve none;
    const readings *r = &s->measurement.readings;
    const measure_request *request = &s->measurement.request;
    trace t = {
        .curve = &none, .is_smoothed = request->options.smoothing > 0, .weighting = request->spec.weighting};
    if (request->spec.parts & WF_MEASURE_BANDS)
        t.bands = request->spec.bands_per_octave;
    else if (!request->options.is_density)
        t.noise_bins = r->noise_bins;
    if (lane < r->lanes) {
        t.is_held = r->of[lane].held.count > 0;
        t.curve = t.is_held ? &r->of[lane].held : &r->of[lane].curve;
    }
    return t;
}

/* Lanes in dB SPL and in dBFS cannot share an axis. */
static inline bool is_lane_on_axis(const spectrum *s, uint32_t lane)
{
    const bool *is_spl = s->measurement.request.calibrations.is_spl;
    return is_spl[lane] == is_spl[s->lane];
}

static inline label spectrum_unit(const spectrum *s)
{
    const measure_request *request = &s->measurement.request;
    const bool is_density = request->options.is_density && request->spec.parts & WF_MEASURE_TRACE;
    return label_of("%s%s", measurement_unit(&s->measurement, s->lane).text, is_density ? " in 1 Hz" : "");
}

#endif
