/* Everything that the user can choose. One table gives the options, their help, their menus and what is
 * saved. */
#ifndef WF_SETTINGS_SETTINGS_H
#define WF_SETTINGS_SETTINGS_H

#include <math.h>
#include <stddef.h>
#include <wavefall/measure.h>

#include "canvas.h"
#include "input/input.h"
#include "units.h"

enum { AVERAGE_FAST, AVERAGE_SLOW, AVERAGE_ENDLESS, AVERAGINGS };
enum { TIME_RELATIVE, TIME_CLOCK, TIME_AXES };
enum { SNAPSHOT_WINDOW, SNAPSHOT_FIGURE, SNAPSHOTS };
enum { MAX_SETTINGS = 64 };

/* An end that was left open is NaN. */
typedef struct {
    double low, high;
} interval;

#define WHOLE_INTERVAL ((interval){.low = (double)NAN, .high = (double)NAN})

typedef struct {
    uint32_t size;
    double seconds; /* Unless this is zero, the size is the one that lasts about so long. */
} fft_length;

typedef struct {
    bool is_given;
    double db;
} spl_offset;

typedef struct {
    const char *device, *output_device;
    signal_spec signal;
    uint32_t raw, track, rate, channels;
    double duration_s;
    interval time;

    wf_engine_spec engine;
    fft_length fft;
    uint32_t hop;
    double overlap;
    wf_window window;
    wf_mix mix;
    uint32_t pool, mode, preset, pitch, whiten;
    double a4_hz, tilt_db;

    const char *layout;
    uint32_t scale, colormap, time_axis;
    interval freq, range;
    extent size;
    uint32_t theme, snapshot;
    const char *title;
    double ui_scale, text_size, history_s;
    bool bare;

    uint32_t average, hold, smoothing, density, bands, weighting, ringing;
    double fade_s;
    const char *trace;
    /* The first of each is for every channel, and the others are for one channel each. */
    const char *responses[1 + WF_MAX_CHANNELS];
    spl_offset spl_offsets[1 + WF_MAX_CHANNELS];

    signal_spec generator; /* Its level is NaN unless it was given with the kind. */
    double generator_db;

    const char *output, *record, *output_dir, *screenshot, *stats;
    double split_s;
    bool json;

    /* For each row of the table, these say whether the command line gave it, and how its value is spelt. */
    bool given[MAX_SETTINGS];
    label texts[MAX_SETTINGS];
} settings;

/* Code reads a setting from its field, and names it as SETTING(field), which the compiler checks. */
typedef size_t setting_id;
#define SETTING(field) offsetof(settings, field)

/* Each setting is in one group, and a command says which groups it takes. */
enum {
    OPTIONS_INPUT = 1 << 0,
    OPTIONS_TRANSFORM = 1 << 1,
    OPTIONS_PICTURE = 1 << 2,
    OPTIONS_READINGS = 1 << 3,
    OPTIONS_WINDOW = 1 << 4,
    OPTIONS_OUTPUT = 1 << 5,
    OPTIONS_PNG = 1 << 6,
    OPTIONS_JSON = 1 << 7,
    OPTIONS_FREQUENCY = 1 << 8,
};
typedef uint32_t option_groups;

typedef enum {
    SCOPE_RUN,   /* It applies whichever views there are. */
    SCOPE_VIEWS, /* Only the views that list it use it, and all panes have the same value. */
    SCOPE_PANE,  /* Only the views that list it use it, and each pane has a value of its own. */
} setting_scope;

typedef struct setting setting;

typedef struct {
    bool (*parse)(const setting *row, const char *text, void *value);
    /* Says what it takes, in words that follow "must be". */
    void (*explain)(const setting *row, error_text *phrase);
    /* Gives a value as a menu shows it. If this is NULL, the text just gets a capital. */
    label (*show)(const char *text);
} value_type;

typedef struct {
    const char *name; /* It is NULL if the setting has no menu. */
    const char *tip;  /* This is its tooltip. The list of keys shows only what comes before a colon. */
    int32_t key;
    const char *choices; /* These are values with spaces between them. NULL offers the row's names. */
    const char *example; /* Unless this is NULL, a value like it can be typed. */
    uint32_t rank;       /* The higher ranks get a button while there is room, and zero never does. */
} setting_menu;

struct setting {
    const char *name;
    const char *placeholder; /* It is NULL for a switch. A switch with names also takes =off. */
    option_groups group;
    const char *initial; /* If this is NULL, the field starts at zero. */
    const char *help;

    const value_type *type;
    setting_id id;
    double low, high;
    const char *const *names;
    uint32_t name_count;

    setting_scope scope;
    bool may_be_auto;   /* See automatic.h. */
    bool is_remembered; /* The window saves it when it is changed there. */
    setting_menu menu;
};

/* It ends with a row without a name. */
extern const setting setting_table[];

const setting *setting_row(setting_id id);
/* Finds a name that the user has written, in any letter case. Returns NULL if there is no such setting. */
const setting *setting_called(const char *name);

static inline size_t setting_index(setting_id id)
{
    return (size_t)(setting_row(id) - setting_table);
}

settings default_settings(void);

#define AUTO "auto"

/* Says what a setting takes, in words that follow "must be". */
error_text setting_explain(const setting *row);

/* Changes nothing if the text is refused. A text value is kept by its pointer. */
bool setting_set(settings *s, setting_id id, const char *text, error_text *error);
/* Sets a value that is known to be valid, unless the command line gave one. */
void setting_suggest(settings *s, setting_id id, const char *text);
bool setting_is_valid(setting_id id, const char *text, error_text *error);

bool setting_was_given(const settings *s, setting_id id);
const char *setting_text(const settings *s, setting_id id);

/* These give a value, and the present value, as a menu or a caption shows them. */
label setting_label_of(setting_id id, const char *text);
label setting_label(const settings *s, setting_id id);

/* Returns one of a menu's choices as it would be typed, or nothing past the last. */
label setting_choice(setting_id id, uint32_t index);

#endif
