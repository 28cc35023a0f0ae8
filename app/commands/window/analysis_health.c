#include "analysis_health.h"

#define THINNING_SHOWN_S 2.0
#define SLOW_S 0.5

void analysis_health_absorb(analysis_health *health, const engine_report *engine, const view_context *context)
{
    if (has_error(&engine->failure) && !has_error(&health->engine.failure))
        notices_post(context->notices, SEVERITY_ALARM, GPU_FAILED, engine->failure.text);
    if (has_error(&engine->skipped) && !has_error(&health->engine.skipped))
        notices_post(context->notices, SEVERITY_CAUTION, "A GPU does not start, so it is not used. %s",
                     engine->skipped.text);
    health->engine = *engine;
    if (task_list_summary(context->tasks).status.is_thinned)
        health->thinned_s = context->notices->now;
}

void analysis_health_update(analysis_health *health, const pane_list *panes)
{
    const double now = panes->context->notices->now;
    health->tasks = task_list_summary(panes->context->tasks);
    health->error = health->tasks.status.error;
    for (uint32_t place = 0; place < panes->count; place++) {
        const view *v = pane_view(pane_list_nth(panes, place));
        if (has_error(&v->error))
            health->error = v->error;
    }
    const double done = health->tasks.status.done;
    if (done == 1 || done == 0)
        health->complete_s = now;
    health->is_thinning = health->thinned_s > 0 && now - health->thinned_s < THINNING_SHOWN_S;
    health->is_slow = now - health->complete_s > SLOW_S && !health->is_thinning && !has_error(&health->error);
}
