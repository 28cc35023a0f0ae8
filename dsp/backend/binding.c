#include "binding.h"

#include <stdio.h>

#include "engine_state.h"

void wf_unbind(binding *bound)
{
    if (bound->on && bound->plan)
        bound->on->plans[bound->kind]->destroy(bound->plan);
    if (bound->cpu_plan)
        bound->engine->cpu.plans[bound->kind]->destroy(bound->cpu_plan);
    bound->on = NULL;
    bound->plan = NULL;
    bound->cpu_plan = NULL;
}

/* Makes the plan on `on` unless it is there already, and runs the job if there is one. */
static wf_status attempt(binding *bound, backend *on, const void *job)
{
    const plan_ops *ops = on->plans[bound->kind];
    if (bound->on != on) {
        wf_unbind(bound);
        bound->on = on;
        const wf_status status = ops->create(on, bound->params, &bound->plan);
        if (status) {
            wf_unbind(bound);
            return status;
        }
    }
    bound->engine->used = on;
    if (!job)
        return WF_OK;
    return ops->run(bound->plan, job);
}

static bool may_fall_back(const wf_engine *engine, bool is_too_large)
{
    if (engine->spec.backend == WF_BACKEND_AUTO)
        return true;
    return engine->spec.falls_back && engine->has_succeeded && !is_too_large;
}

/* A job depends on nothing but its arguments, so one that fails on a GPU is simply run again on the CPU. */
wf_status wf_run_bound(binding *bound, const void *job)
{
    wf_engine *engine = bound->engine;
    backend *on = bound->too_large ? &engine->cpu : atomic_load(&engine->wanted);
    const wf_status status = attempt(bound, on, job);
    if (job && !status)
        engine->has_succeeded = true;
    const bool is_too_large = status == WF_NO_MEMORY && !bound->on;
    if (!status || on == &engine->cpu || !may_fall_back(engine, is_too_large))
        return status;
    bound->too_large = is_too_large;
    if (!is_too_large) {
        snprintf(engine->failure, sizeof engine->failure, "%s", wf_last_error());
        atomic_store(&engine->wanted, &engine->cpu);
    }
    return attempt(bound, &engine->cpu, job);
}

wf_status wf_run_on_cpu(binding *bound, const void *job)
{
    backend *cpu = &bound->engine->cpu;
    const plan_ops *ops = cpu->plans[bound->kind];
    /* The plan first moves to the engine's back end, without running the job. */
    wf_status status = wf_run_bound(bound, NULL);
    if (status)
        return status;
    if (bound->on == cpu)
        return ops->run(bound->plan, job);
    if (!bound->cpu_plan)
        status = ops->create(cpu, bound->params, &bound->cpu_plan);
    if (status) {
        wf_unbind(bound);
        return status;
    }
    return ops->run(bound->cpu_plan, job);
}

wf_status wf_bind(binding *bound, wf_engine *engine, plan_kind kind, const void *params)
{
    *bound = (binding){.engine = engine, .kind = kind, .params = params};
    if (kind == PLAN_STFT)
        engine->last_size = ((const stft_params *)params)->size;
    return wf_run_bound(bound, NULL);
}
