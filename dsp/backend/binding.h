/* Ties a recipe to whichever back end its engine is using, and moves it when that changes. */
#ifndef WF_BINDING_H
#define WF_BINDING_H

#include "backend.h"

typedef struct {
    wf_engine *engine;
    plan_kind kind;
    const void *params;
    backend *on; /* NULL while there is no plan */
    void *plan;
    void *cpu_plan; /* on the CPU, beside one on a GPU */
    bool too_large; /* for the GPU, so that it alone stays on the CPU */
} binding;

wf_status wf_bind(binding *bound, wf_engine *engine, plan_kind kind, const void *params);
wf_status wf_run_bound(binding *bound, const void *job);
/* For a job that a GPU cannot do, or that takes the CPU less time than it would spend on driving one. */
wf_status wf_run_on_cpu(binding *bound, const void *job);
void wf_unbind(binding *bound);

wf_cancellation wf_engine_cancellation(const wf_engine *engine);

#endif
