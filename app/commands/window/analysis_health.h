/* How the engine and the tasks are doing. */
#ifndef WF_COMMANDS_ANALYSIS_HEALTH_H
#define WF_COMMANDS_ANALYSIS_HEALTH_H

#include "analysis_thread.h"
#include "panes/pane_list.h"

#define GPU_FAILED "the GPU has failed, so the CPU has taken over; %.200s"

typedef struct {
    engine_report engine;
    task_summary tasks;
    error_text error; /* A task or a view has failed for this reason. */
    bool is_thinning; /* Analysis has lately left FFT frames out. */
    bool is_slow;     /* What is in view has been incomplete for a while. */
    double thinned_s, complete_s;
} analysis_health;

/* Call this once for each report, after the tasks have been collected. */
void analysis_health_absorb(analysis_health *health, const engine_report *engine,
                            const view_context *context);
void analysis_health_update(analysis_health *health, const pane_list *panes);

#endif
