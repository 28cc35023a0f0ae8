/* Round numbers to label an axis with. `gap` is the least distance between two, as a share of the axis. */
#ifndef WF_UI_TICKS_H
#define WF_UI_TICKS_H

#include <stdbool.h>

#include <wavefall/scale.h>

#include "units.h"

enum { MAX_TICKS = 64 };

/* Notes count in semitones from C0, up to C11. */
enum { NOTES = 133 };
double note_hz(double note, double a4_hz);
bool is_black_key(int32_t note);
/* Gives the nearest note, as in "A4 +3¢". */
label note_label(double hz, double a4_hz);

typedef struct {
    uint32_t count;
    struct {
        double value;
        double position; /* It is 0 at the low end and 1 at the high end. */
        label label;
    } at[MAX_TICKS];
} ticks;

ticks frequency_ticks(const wf_axis *axis, double gap);
ticks note_ticks(const wf_axis *axis, double a4_hz, double gap);
ticks time_ticks(double from_s, double to_s, double gap);
ticks time_of_day_ticks(double from_s, double to_s, double gap); /* The times count from any midnight. */
ticks level_ticks(double low_db, double high_db, double gap);

#endif
