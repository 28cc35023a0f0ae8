/* Everything that the user can choose. One table gives the options, their help and the window's menus. */
#ifndef WF_COMMANDS_SETTINGS_H
#define WF_COMMANDS_SETTINGS_H

#include <wavefall/measure.h>

#include "input/input.h"
#include "scene.h"

enum { AVERAGE_FAST, AVERAGE_SLOW, AVERAGE_ENDLESS, AVERAGINGS };
enum { TIME_RELATIVE, TIME_CLOCK, TIME_AXES };
enum { MAX_SETTINGS = 56 };

/* An end that was left open is NaN. */
typedef struct {
    double low, high;
} interval;

typedef struct {
    const char *file;
    bool has_offset;
    double offset_db;
} calibration_option;

typedef struct {
    const char *device, *output_device;
    signal_spec signal;
    uint32_t raw, track, rate, channels;
    double duration_s;
    interval time;

    wf_engine_spec engine;
    uint32_t fft, hop;
    double overlap;
    wf_window window;
    wf_mix mix;
    uint32_t pool, mode, preset, pitch;
    double a4_hz, tilt_db;

    uint32_t scale, colormap, time_axis;
    interval freq, range;
    extent size;
    double ui_scale, history_s;
    bool bare;

    uint32_t view, average, hold, smoothing, density, bands, weighting;
    const char *trace;
    calibration_option calibrations[1 + WF_MAX_CHANNELS]; /* The first is for every channel. */
    signal_spec generator; /* of kind SIGNAL_OFF for none; with a NaN level for the next */
    double generator_db;

    const char *output, *record, *output_dir, *screenshot, *stats;
    double split_s;
    bool json;

    /* By row of the table: whether the user set it, and how it was spelt. */
    bool given[MAX_SETTINGS];
    label texts[MAX_SETTINGS];
} settings;

typedef enum {
    FOR_WINDOW = 1,
    FOR_PNG = 2,
    FOR_TABLE = 4,
    FOR_DEVICES = 8,
    FOR_MEASURE = 16,
    FOR_PICTURES = FOR_WINDOW | FOR_PNG,
    FOR_RENDER = FOR_PNG | FOR_TABLE,
    FOR_SPECTRA = FOR_WINDOW | FOR_RENDER,
    FOR_READINGS = FOR_WINDOW | FOR_MEASURE,
    FOR_ANALYSIS = FOR_SPECTRA | FOR_MEASURE,
} purpose;

typedef struct setting setting;

typedef struct {
    bool (*parse)(const setting *row, const char *text, void *value);
    /* What it takes, to follow "must be". */
    void (*explain)(const setting *row, error_text *error);
    /* For a menu. Optional: otherwise the text is shown with a capital. */
    label (*show)(const char *text);
} value_type;

struct setting {
    const char *name;
    const char *placeholder; /* NULL for a switch, which with names takes =off too */
    purpose purposes;
    const char *initial; /* NULL leaves it zero */
    const char *help;

    const value_type *type;
    size_t offset;
    double low, high;
    const char *const *names;
    uint32_t name_count;

    struct {
        const char *name, *tip;
        int32_t key;
        const char *choices; /* apart by spaces; NULL for `names` */
        uint32_t views;      /* a bit for each that it is of use in */
        uint32_t rank;       /* as in the scene's menus */
        bool passing;        /* it is not remembered */
    } menu;
};

/* Ends with a row without a name. */
extern const setting setting_table[];

/* It must exist. */
const setting *setting_named(const char *name);

settings default_settings(void);

/* Changes nothing if the text is refused. Text values are kept by pointer. */
bool setting_set(settings *s, const setting *row, const char *text, error_text *error);

/* The same, but it yields to what the user gave and does not count as given. */
bool setting_suggest(settings *s, const setting *row, const char *text, error_text *error);

bool was_given(const settings *s, const char *name);
/* The channel counts from 1, and zero asks about the options that name none. */
bool is_calibration_given(const settings *s, uint32_t channel);
const char *text_of(const settings *s, const setting *row);

/* A value as a menu or a caption shows it. */
label setting_label(const setting *row, const char *text);

#endif
