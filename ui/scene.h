/* What the window shows. Times are in seconds from the start of the stream or file. */
#ifndef WF_UI_SCENE_H
#define WF_UI_SCENE_H

#include <wavefall/measure.h>

#include "axes.h"
#include "waterfall.h"

typedef enum { VIEW_SPECTROGRAM, VIEW_SPECTRUM, VIEW_SCOPE, VIEW_METERS, VIEWS } view_kind;

/* Until there is an input. */
#define EMPTY_AXIS ((wf_axis){WF_SCALE_LOG, 20, 20000})

enum { MAX_CHOICES = 128, STATUS_FIELDS = 9, MAX_MARKS = 32, MAX_GAPS = 32 };

/* The scene's menus are these two, then the settings'. */
enum { MENU_INPUT, MENU_MORE, FIRST_SETTING_MENU, MAX_MENUS = 20 };

typedef struct {
    label text;
    int32_t key;  /* shown beside it, unless it is zero */
    bool ruled;   /* a line goes above it */
    label detail; /* A choice without a key has this beside it. */
} choice;

typedef struct {
    const char *name;
    const char *tip; /* what comes before a colon can stand alone */
    int32_t key;
    uint32_t rank; /* the higher ones get a button while there is room, and zero never; the rest are in
                      MENU_MORE */
    label value;
    uint32_t count;
    int32_t current; /* negative if the value is none of the choices */
    choice choices[MAX_CHOICES];
} menu;

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_CAUTION, TONE_ALARM } tone;

typedef struct {
    label text;
    tone tone;
} status_field;

typedef struct {
    float peak_db, rms_db, held_db;
    float held_for_s;
    bool clipped; /* until the user clears it */
} meter;

/* Where an input began. */
typedef struct {
    double seconds;
    double clock_s; /* from here on, adding this gives seconds since 1970 */
    label name;
    uint64_t source_key; /* It is the same for every mark of one input. */
} mark;

/* Where input was lost. A long loss takes up only part of its time. */
typedef struct {
    double from_s, to_s;
    double lost_s;
} outage;

enum { OVERVIEW_POINTS = 2048, WAVE_SAMPLES = 2560, WAVE_MARGIN = 16 };

/* The peak amplitude along all that there is. */
typedef struct {
    double from_s, to_s;
    float peaks[OVERVIEW_POINTS];
} overview;

/* The samples in view and WAVE_MARGIN more on each side, if they are few enough to draw. */
typedef struct {
    double rate;
    int64_t first;
    uint32_t count;
    float samples[WAVE_SAMPLES];
} waveform;

typedef struct {
    bool made;
    double from_s, to_s, low_hz, high_hz;
    bool measured;
    double peak_hz;
    float peak_db;
    float *average; /* on the waterfall's lanes and rows, in dB, or NULL */
} selection;

enum { MAX_KEPT_TRACES = 4, SCOPE_SAMPLES = 16384 };

/* The spectrum view's curves, one a lane. */
typedef struct {
    uint32_t lanes;
    uint32_t bands; /* in an octave, or zero for bins */
    bool smoothed;
    wf_weighting weighting;
    double noise_bins; /* that a tone is spread over; zero for densities */
    wf_curve now[WF_MAX_CHANNELS], held[WF_MAX_CHANNELS];
} traces;

/* One that was frozen or loaded. */
typedef struct {
    wf_curve curve;
    label name;
    label unit; /* it is drawn only on an axis of this unit; empty if that is unknown */
} kept_trace;

typedef struct {
    uint32_t lanes;
    struct {
        label name;
        wf_levels levels;
        double level_db, leq_db;
    } at[WF_MAX_CHANNELS];
    uint32_t featured; /* The level card shows this lane: the loudest calibrated one, if there is any. */
    uint32_t loudest;  /* This lane is the loudest in dBFS, and has the tone. */
    wf_tone tone;
    wf_bandwidth bandwidth;
    wf_loudness loudness;
} readings;

typedef struct {
    uint32_t lanes; /* none, one or two */
    double rate;
    double start, span; /* what to draw, in samples */
    double correlation;
    float samples[2][SCOPE_SAMPLES];
} scope_picture;

/* What the views other than the spectrogram show. */
typedef struct {
    label unit;  /* of the spectrum and the level */
    label about; /* what was measured, and how it is calibrated */
    bool calibrated, live;
    bool is_spl[WF_MAX_CHANNELS]; /* Each lane is either in dB SPL or in dBFS. */
    double offset_db;             /* The spectrum's axis is moved by this. */
    traces traces;
    uint32_t lane; /* The cursor, markers and saving take this lane's trace. */
    uint32_t kept_count;
    kept_trace kept[MAX_KEPT_TRACES];
    double marker_hz; /* zero for none */
    readings readings;
    scope_picture scope;
} instruments;

typedef struct {
    view_kind view;
    instruments instruments;
    menu menus[MAX_MENUS];
    uint32_t menu_count;
    tone input_tone;
    bool streaming; /* there is something to pause and record */
    bool paused, recording;
    bool playing, slowly, generating;

    waterfall waterfall;
    shades shades;
    tuning tuning;
    overview overview;
    waveform wave;
    selection selection;
    double playhead_s; /* NaN for none */

    double zero_s; /* a stream's times are shown from here: now, or when it was paused */
    bool clock;    /* or else as the time of day */
    uint32_t mark_count;
    mark marks[MAX_MARKS];
    uint32_t gap_count;
    outage gaps[MAX_GAPS];

    meter meters[WF_MAX_CHANNELS];
    uint32_t channels;

    status_field status[STATUS_FIELDS]; /* when room is short the later ones go first */

    char notice[1024];
    tone notice_tone;
} scene;

/* With peak hold, the held trace is the one that is read, labelled, frozen and saved. */
static inline const wf_curve *trace_of_lane(const traces *t, uint32_t lane)
{
    return t->held[lane].count > 0 ? &t->held[lane] : &t->now[lane];
}

static inline const wf_curve *chosen_trace(const instruments *in)
{
    return trace_of_lane(&in->traces, in->lane);
}

/* Lanes in dB SPL and in dBFS cannot share an axis. */
static inline bool is_lane_on_axis(const instruments *in, uint32_t lane)
{
    return in->is_spl[lane] == in->is_spl[in->lane];
}

static inline colour tone_colour(tone t)
{
    return (const colour[]){DIM, ACCENT, CAUTION, ALARM}[t];
}

/* The one in force at that time, of at least one. */
static inline const mark *mark_at(const mark *marks, uint32_t count, double seconds)
{
    while (count > 1 && marks[count - 1].seconds > seconds)
        count--;
    return &marks[count - 1];
}

#endif
