/* Round numbers to label an axis with. `gap` is the least distance between two, as a share of the axis. */
#ifndef WF_UI_TICKS_H
#define WF_UI_TICKS_H

#include <wavefall/scale.h>

#include "units.h"

enum { MAX_TICKS = 64 };

typedef struct {
    uint32_t count;
    struct {
        double value;
        double position; /* 0 at the low end, 1 at the high end */
        label label;
    } at[MAX_TICKS];
} ticks;

ticks frequency_ticks(const wf_axis *axis, double gap);
ticks time_ticks(double from_s, double to_s, double gap);
ticks time_of_day_ticks(double from_s, double to_s, double gap); /* from some midnight */
ticks level_ticks(double low_db, double high_db, double gap);

#endif
