#include "event_queue.h"

#include <stdlib.h>

void event_queue_init(event_queue *queue)
{
    mutex_init(&queue->lock);
    queue->events = (event_list){0};
}

void event_queue_destroy(event_queue *queue)
{
    mutex_destroy(&queue->lock);
    free(queue->events.at);
}

void event_queue_post(event_queue *queue, const store_event *event)
{
    mutex_lock(&queue->lock);
    event_list_add(&queue->events, event);
    mutex_unlock(&queue->lock);
}

size_t event_queue_drain(event_queue *queue, uint32_t store, event_log *log)
{
    event_list *events = &queue->events;
    size_t taken = 0, moved = 0;
    mutex_lock(&queue->lock);
    for (; taken < events->count && events->at[taken].store <= store; taken++) {
        if (events->at[taken].store == store) {
            event_log_add(log, &events->at[taken]);
            moved++;
        }
    }
    event_list_remove_first(events, taken);
    mutex_unlock(&queue->lock);
    return moved;
}
