#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "clock.h"
#include "common.h"
#include "error_text.h"

#define PATIENCE_S 1.0

/* A closing terminal sends several signals at once, so only one that follows the offer counts as a second. */
static atomic_bool caught, has_offered, caught_again;
static _Atomic double noticed_s;

static void note(int number)
{
    (void)number;
    caught = true;
    caught_again = has_offered;
}

void catch_interrupts(void)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        if (numbers[i] != SIGHUP || before.sa_handler != SIG_IGN) /* nohup */
            sigaction(numbers[i], &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART}, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit then fails a write, as a full disk does */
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

bool interrupted_again(void)
{
    if (!caught)
        return false;
    if (noticed_s == 0)
        noticed_s = seconds_now();
    if (seconds_now() - noticed_s > PATIENCE_S && !atomic_exchange(&has_offered, true))
        print_message("note: finishing the analysis; interrupt again to abandon it. Any recording is kept");
    return caught_again;
}
