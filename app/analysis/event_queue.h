/* Carries events from the analysis thread to the window. It grows while the window stalls, so none is lost.
 */
#ifndef WF_ANALYSIS_EVENT_QUEUE_H
#define WF_ANALYSIS_EVENT_QUEUE_H

#include "event_log.h"
#include "thread.h"

typedef struct {
    mutex lock;
    event_list events;
} event_queue;

void event_queue_init(event_queue *queue);
void event_queue_destroy(event_queue *queue);

void event_queue_post(event_queue *queue, const store_event *event);

/* Moves the events of this store to a log. Those of earlier stores are dropped, and those of later ones stay.
 * Returns how many were moved. */
size_t event_queue_drain(event_queue *queue, uint32_t store, event_log *log);

#endif
