#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "clock.h"
#include "common.h"
#include "error_text.h"

#define PROMPT_DELAY_S 1.0

/* A closing terminal sends several signals at once, so only a signal that follows the prompt counts as a
 * second interrupt. */
static atomic_bool caught, has_prompted, caught_again;
static _Atomic double noticed_s;

static void on_interrupt(int number)
{
    (void)number;
    caught = true;
    caught_again = has_prompted;
}

void catch_interrupts(void)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        const bool is_under_nohup = numbers[i] == SIGHUP && before.sa_handler == SIG_IGN;
        if (!is_under_nohup)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
                      NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size then fails a write, as a full disk does. */
}

static void ignore(int number)
{
    (void)number;
}

/* A handler, unlike SIG_IGN, is not passed on to child processes. */
void survive_broken_pipes(void)
{
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = ignore, .sa_flags = SA_RESTART}, NULL);
}

bool interrupted(void)
{
    return caught;
}

static void prompt_once(void)
{
    const bool had_prompted = atomic_exchange(&has_prompted, true);
    if (!had_prompted)
        print_diagnostic(
            "note: finishing the analysis; interrupt again to abandon it. Any recording is kept");
}

bool interrupted_again(void)
{
    if (!caught)
        return false;
    if (noticed_s == 0)
        noticed_s = seconds_now();
    if (seconds_now() - noticed_s > PROMPT_DELAY_S)
        prompt_once();
    return caught_again;
}
