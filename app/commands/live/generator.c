#include "generator.h"

progress generator_advance(generator *g, const generator_wish *w, const char *device)
{
    const bool superseded = w->serial != g->news.serial;
    if (g->player && superseded)
        player_stop(g->player);
    if (g->player && player_status_of(g->player).finished) {
        g->news.error = player_status_of(g->player).error;
        player_close(g->player);
        g->player = NULL;
    } else if (!g->player && superseded) {
        g->news = (generator_news){.serial = w->serial};
        if (w->signal.kind != SIGNAL_OFF && !(g->player = player_start_signal(device, w->signal)))
            (void)NO_MEMORY(&g->news.error);
    } else {
        return 0;
    }
    g->news.playing = g->player != NULL;
    return PROGRESS_CHANGED;
}
