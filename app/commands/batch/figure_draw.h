/* What a figure has around its panes: margins, a title and captions. */
#ifndef WF_COMMANDS_FIGURE_DRAW_H
#define WF_COMMANDS_FIGURE_DRAW_H

#include "panes/pane_list.h"

enum { FIGURE_MIN_WIDTH = 240, FIGURE_MIN_HEIGHT = 160 };

/* Text grows with the figure. */
float figure_scale(extent size);

/* Returns whether every pane has room. */
bool figure_lay_out(pane_list *panes, const painter *p);
void draw_figure(const pane_list *panes, const painter *p);

#endif
