#include "generator.h"

static void begin(generator *g, const generator_request *request, const char *device)
{
    g->report = (generator_report){.serial = request->serial};
    if (request->signal.kind == SIGNAL_OFF)
        return;
    g->player = player_start_signal(device, request->signal);
    g->report.is_playing = g->player != NULL;
    if (!g->player)
        error_set(&g->report.error, NO_MEMORY_TEXT);
}

progress generator_advance(generator *g, const generator_request *request, const char *device)
{
    const bool is_superseded = request->serial != g->report.serial;
    if (!g->player && !is_superseded)
        return 0;
    if (!g->player) {
        begin(g, request, device);
        return PROGRESS_CHANGED;
    }

    if (is_superseded)
        player_stop(g->player);
    const player_status status = player_status_of(g->player);
    if (!status.finished)
        return 0;
    g->report.error = status.error;
    g->report.is_playing = false;
    player_close(g->player);
    g->player = NULL;
    return PROGRESS_CHANGED;
}
