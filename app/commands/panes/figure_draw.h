/* What a figure has around its panes: margins, a title, captions and the names of the axes. */
#ifndef WF_COMMANDS_FIGURE_DRAW_H
#define WF_COMMANDS_FIGURE_DRAW_H

#include "pane_list.h"

enum { FIGURE_MIN_WIDTH = 240, FIGURE_MIN_HEIGHT = 160 };

#define USUAL_FIGURE_SIZE ((extent){1920, 1080})

/* Text grows with the figure. */
float figure_scale(extent size);

/* Returns whether every pane has room. */
bool figure_lay_out(pane_list *panes, const painter *p);
void draw_figure(const pane_list *panes, const painter *p);

/* The window's panes make a figure as they are, moved apart to make room for the names of their axes. It is
 * drawn on a canvas of the size that the first function gives, and the second returns the part that it takes.
 */
extent figure_of_window_size(const pane_list *panes, const painter *p);
box draw_figure_of_window(const pane_list *panes, const painter *p);

#endif
