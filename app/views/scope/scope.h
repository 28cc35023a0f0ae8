/* The state of a scope, for this folder and for tests. */
#ifndef WF_VIEWS_SCOPE_H
#define WF_VIEWS_SCOPE_H

#include "samples_task.h"
#include "view.h"

typedef struct {
    task *samples;
    uint32_t store;
    samples_result taken; /* It has no lanes until samples have come. */
    double start;         /* The wave is drawn from this sample on. */
    double correlation;

    double span_s;    /* It is zero for the usual span. */
    float full_scale; /* The plot's edge is at this amplitude. If it is zero, the scale follows the peak. */
    box amplitudes;   /* The amplitude axis was drawn here. */
} scope;

#endif
