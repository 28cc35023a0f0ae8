/* What the window shows, what happens to it, and what it asks for in return. */
#ifndef WF_UI_SCENE_H
#define WF_UI_SCENE_H

#include <wavefall/audio.h>

#include "units.h"
#include "waterfall.h"

enum { MAX_MENUS = 8, MAX_CHOICES = 128, STATUS_FIELDS = 7 };

typedef struct {
    const char *name; /* NULL for the input list, which comes first */
    const char *tip;
    char key;
    label value;
    uint32_t count;
    int32_t current; /* negative if the value is none of the choices */
    uint32_t rule;   /* a line goes above this choice, unless it is zero */
    label choices[MAX_CHOICES];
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

typedef struct {
    menu menus[MAX_MENUS];
    uint32_t menu_count;
    tone input_tone;
    bool streaming; /* time is counted back from now, and there is something to pause and record */
    bool paused, recording;

    waterfall waterfall;
    shades shades;
    float *newest; /* the newest column, in dB, or NULL */

    meter meters[WF_MAX_CHANNELS];
    uint32_t channels;

    status_field status[STATUS_FIELDS]; /* when room is short the later ones go first */

    char notice[512];
    tone notice_tone;
} scene;

enum { KEY_UP = 0x100, KEY_DOWN, KEY_ENTER = '\r', KEY_ESCAPE = 0x1b };

typedef struct {
    enum { EVENT_MOVE, EVENT_LEAVE, EVENT_CLICK, EVENT_WHEEL, EVENT_KEY } kind;
    int32_t x, y;
    int32_t value; /* wheel steps upward, or a key: lower-case ASCII or a KEY_ */
    double seconds;
} ui_event;

typedef struct {
    enum { REQUEST_NONE, REQUEST_CHOOSE, REQUEST_PAUSE, REQUEST_RECORD, REQUEST_CLEAR_CLIPS } kind;
    uint32_t menu, choice;
} ui_request;

static inline colour tone_colour(tone t)
{
    return (const colour[]){DIM, ACCENT, CAUTION, ALARM}[t];
}

#endif
