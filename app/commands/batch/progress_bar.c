#include "progress_bar.h"

#include "clock.h"
#include "error_text.h"
#include "thread.h"
#include "units.h"

#define FIRST_SHOWN_S 0.2
#define REDRAWN_EVERY_S 0.1

static struct {
    mutex lock;
    bool is_wanted, is_shown;
    uint32_t input_count;
    double done, due_s;
} bar = {.lock = MUTEX_INITIALIZER};

void progress_bar_begin(uint32_t input_count)
{
    bar.is_wanted = stderr_is_terminal();
    bar.input_count = input_count;
    bar.due_s = seconds_now() + FIRST_SHOWN_S;
}

static void draw(double seconds)
{
    static const char full[] = "##############################";
    const double share = MIN(bar.done / bar.input_count, 1.0);
    const int width = sizeof full - 1;
    label where = label_of("%s of audio", clock_label(seconds, 0).text);
    if (bar.input_count > 1)
        where = label_of("%u of %u inputs", (uint32_t)bar.done, bar.input_count);
    if (share > 0)
        print_to_stderr("\r[%-*.*s] %3.0f%%  %s\033[K", width, (int)(share * width), full, 100 * share,
                        where.text);
    else
        print_to_stderr("\r%s\033[K", where.text);
}

void progress_bar_add(double share, double seconds)
{
    if (!bar.is_wanted)
        return;
    mutex_lock(&bar.lock);
    bar.done += share;
    if (seconds_now() >= bar.due_s) {
        bar.due_s = seconds_now() + REDRAWN_EVERY_S;
        bar.is_shown = true;
        draw(seconds);
    }
    mutex_unlock(&bar.lock);
}

void progress_bar_clear(void)
{
    mutex_lock(&bar.lock);
    if (bar.is_shown)
        print_to_stderr("\r\033[K");
    bar.is_shown = false;
    mutex_unlock(&bar.lock);
}
