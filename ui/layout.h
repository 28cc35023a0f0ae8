/* Where the parts of the window go. */
#ifndef WF_UI_LAYOUT_H
#define WF_UI_LAYOUT_H

#include "toolbar.h"

enum { AXIS_HEIGHT = 24 };

/* Each part from the frequencies to the meters has AXIS_HEIGHT below it for its labels. */
typedef struct {
    toolbar toolbar;
    box frequencies, plot, spectrum, colour_bar, meters, overview, status;
    box graph; /* the other views have this in place of the plot, spectrum and colour bar */
} layout;

/* It fits the painter's canvas, and depends on the menus, the channels and the frequency axis. */
layout lay_out(const painter *p, const scene *s, const wf_axis *axis, uint32_t lanes);

#endif
