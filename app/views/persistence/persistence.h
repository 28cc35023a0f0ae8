/* The state of a persistence spectrum, for the files of this folder. */
#ifndef WF_VIEWS_PERSISTENCE_H
#define WF_VIEWS_PERSISTENCE_H

#include "lanes.h"
#include "persistence_task.h"
#include "view.h"

typedef struct {
    task *live, *past;
    box levels, colour_bar; /* These lie to the left and to the right of the plot. */
    uint32_t lanes;
    int32_t lane_gap;

    /* These are the counts on show, and what they answer. */
    persistence_result counts;
    persistence_request request;
    uint32_t store;
} persistence;

void persistence_lay_out(view *v, const painter *p);
void persistence_draw(view *v, const painter *p, bool is_whole);

#endif
