#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "common.h"

static atomic_bool caught;

static void note(int number)
{
    (void)number;
    caught = true;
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
