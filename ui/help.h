/* The list of keys. */
#ifndef WF_UI_HELP_H
#define WF_UI_HELP_H

#include "scene.h"

void draw_help(const painter *p, const scene *s);

#endif
