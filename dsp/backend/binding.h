/* A binding keeps a plan on whichever back end its engine is using, and remakes it when that changes. */
#ifndef WF_BINDING_H
#define WF_BINDING_H

#include "backend.h"

typedef struct {
    wf_engine *engine;
    plan_kind kind;
    const void *params;
    backend *on; /* This is NULL while there is no plan. */
    void *plan;
    void *cpu_plan; /* This is a second plan on the CPU, beside one on a GPU. */
    bool too_large; /* The plan does not fit the GPU, so it stays on the CPU while others use the GPU. */
} binding;

/* Makes the plan. The parameters must outlive the binding, which must be unbound even after a failure. */
wf_status wf_bind(binding *bound, wf_engine *engine, plan_kind kind, const void *params);
/* Runs a job on the engine's back end. A NULL job only moves the plan there. */
wf_status wf_run_bound(binding *bound, const void *job);
/* Runs a job that a GPU cannot do, or that takes the CPU less time than driving a GPU would. */
wf_status wf_run_on_cpu(binding *bound, const void *job);
void wf_unbind(binding *bound);

wf_cancellation wf_engine_cancellation(const wf_engine *engine);

#endif
