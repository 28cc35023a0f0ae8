/* How the window tells the time: from a file's start, back from now or a pause, or by the clock. */
#ifndef WF_UI_TIMELINE_H
#define WF_UI_TIMELINE_H

#include "scene.h"

label moment_label(const scene *s, double seconds, int32_t decimals);

/* `b` is below the plot. */
void draw_timeline(const painter *p, box b, const scene *s);

#endif
