/* Lets one thread sleep until another has something for it. A ring that nobody is waiting for is remembered.
 */
#ifndef WF_APP_BELL_H
#define WF_APP_BELL_H

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t sounded;
    bool rung;
} bell;

void bell_init(bell *b);
void bell_free(bell *b);
void bell_ring(bell *b);

/* False if that long passes without a ring. */
bool bell_wait(bell *b, double seconds);

#endif
