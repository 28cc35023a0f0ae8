#include "progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "clock.h"
#include "thread.h"
#include "units.h"

static struct {
    mutex lock;
    bool wanted, shown;
    uint32_t inputs;
    double done, due;
} bar = {.lock = MUTEX_INITIALIZER};

void progress_begin(uint32_t inputs)
{
    bar.wanted = isatty(STDERR_FILENO);
    bar.inputs = inputs;
    bar.due = seconds_now() + 0.2;
}

static void draw(double seconds)
{
    static const char full[] = "##############################";
    const double share = MIN(bar.done / bar.inputs, 1.0);
    const int width = sizeof full - 1;
    const label where = bar.inputs > 1 ? label_of("%u of %u inputs", (uint32_t)bar.done, bar.inputs)
                                       : label_of("%s of audio", clock_label(seconds, 0).text);
    if (share > 0)
        dprintf(STDERR_FILENO, "\r[%-*.*s] %3.0f%%  %s\033[K", width, (int)(share * width), full, 100 * share,
                where.text);
    else
        dprintf(STDERR_FILENO, "\r%s\033[K", where.text);
}

void progress_add(double share, double seconds)
{
    if (!bar.wanted)
        return;
    mutex_lock(&bar.lock);
    bar.done += share;
    if (seconds_now() >= bar.due) {
        bar.due = seconds_now() + 0.1;
        bar.shown = true;
        draw(seconds);
    }
    mutex_unlock(&bar.lock);
}

void progress_end(void)
{
    mutex_lock(&bar.lock);
    if (bar.shown)
        dprintf(STDERR_FILENO, "\r\033[K");
    bar.shown = false;
    mutex_unlock(&bar.lock);
}
