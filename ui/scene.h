/* What the window shows. Times are in seconds from the start of the stream or file. */
#ifndef WF_UI_SCENE_H
#define WF_UI_SCENE_H

#include <wavefall/audio.h>

#include "axes.h"
#include "waterfall.h"

enum { MAX_CHOICES = 128, STATUS_FIELDS = 7, MAX_MARKS = 32 };

/* The scene's menus are these two, then the settings'. */
enum { MENU_INPUT, MENU_MORE, FIRST_SETTING_MENU, MAX_MENUS = 18 };

typedef struct {
    label text;
    int32_t key; /* shown beside it, unless it is zero */
    bool ruled;  /* a line goes above it */
} choice;

typedef struct {
    const char *name;
    const char *tip; /* what comes before a colon can stand alone */
    int32_t key;
    bool tucked; /* it has no button, but an entry in MENU_MORE */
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
} mark;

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

typedef struct {
    menu menus[MAX_MENUS];
    uint32_t menu_count;
    tone input_tone;
    bool streaming; /* there is something to pause and record */
    bool paused, recording;
    bool playing, slowly;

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

    meter meters[WF_MAX_CHANNELS];
    uint32_t channels;

    status_field status[STATUS_FIELDS]; /* when room is short the later ones go first */

    char notice[512];
    tone notice_tone;
} scene;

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
