/* The window's sentences: the status line and notices. */
#ifndef WF_UI_MESSAGES_H
#define WF_UI_MESSAGES_H

#include "scene.h"

void draw_status(const painter *p, box b, const scene *s);

/* At the top of the plot, and within it. */
void draw_notice(const painter *p, box plot, const scene *s);

#endif
