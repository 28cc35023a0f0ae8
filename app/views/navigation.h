/* Zooming and panning, for views to build on. Time is shared by all panes, and frequency and level are each
 * pane's own. */
#ifndef WF_VIEWS_NAVIGATION_H
#define WF_VIEWS_NAVIGATION_H

#include "view.h"

/* These send a navigation or a gesture to the view, or move the shared time if it has no way of its own. */
void view_navigate(view *v, navigation n);
void view_handle_gesture(view *v, const gesture *g, const painter *p);

/* Returns the navigation that a gesture on a plot asks for. The wheel zooms across, or up with Ctrl. It is a
 * pan by nothing for a gesture that asks for none. */
navigation navigation_of(const gesture *g, box plot);

/* This takes what is across in a navigation, and the next takes what is up. */
void navigate_time(view *v, navigation n);
void navigate_frequency(view *v, navigation n);

/* Moves the pane's range of levels by this share of itself. */
void pan_levels(view *v, double share);
/* Zooms the range with the wheel and moves it with a drag, for a level axis that is as tall as `axis`. */
void handle_level_axis(view *v, const gesture *g, box axis);

/* These are for a plot with frequency across and level up. Either way of zooming it is of the frequency. */
void navigate_spectrum(view *v, navigation n);
void handle_spectrum_gesture(view *v, const gesture *g, box level_axis);
pointer_shape hover_over_spectrum(view *v, box level_axis);

#endif
