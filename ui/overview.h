/* The strip that shows all of the history or file, and which part is in view. */
#ifndef WF_UI_OVERVIEW_H
#define WF_UI_OVERVIEW_H

#include "scene.h"

double overview_seconds(box b, const scene *s, int32_t x);
void draw_overview(const painter *p, box b, const scene *s);

#endif
