/* What has happened on one timeline. The analysis thread and the window each keep a log, made of the same
 * events. */
#ifndef WF_ANALYSIS_EVENT_LOG_H
#define WF_ANALYSIS_EVENT_LOG_H

#include <stddef.h>

#include "units.h"

typedef enum {
    EVENT_INPUT_BEGAN, /* A stream goes on from another input, or from the same one after a long outage. */
    EVENT_CLOCK_SET,   /* The time of day is counted from this frame on. Earlier frames keep their times. */
    EVENT_GAP,         /* Input was lost. */
    STORE_EVENT_KINDS
} store_event_kind;

typedef struct {
    store_event_kind kind;
    uint32_t store;
    int64_t frame;

    int64_t end;         /* A gap ends at this frame. Other events leave it zero. */
    int64_t lost_frames; /* A long outage loses more frames than its gap takes up. */
    double clock_s;      /* The clock is set to this many seconds since 1970. */
    label input_name;
    uint64_t source_key; /* It is the same whenever the same input begins. */
} store_event;

/* A zeroed list is empty. */
typedef struct {
    store_event *at;
    size_t count, capacity;
} event_list;

/* Returns false without memory. */
bool event_list_add(event_list *list, const store_event *event);
void event_list_remove_first(event_list *list, size_t count);

/* A zeroed log is empty. Each list is in the order of its frames. */
typedef struct {
    event_list of[STORE_EVENT_KINDS];
} event_log;

/* A gap that touches the last one becomes part of it. */
void event_log_add(event_log *log, const store_event *event);

/* Forgets the events that have no bearing on this frame or a later one. */
void event_log_forget(event_log *log, int64_t frame);

/* Returns the last event of this kind by this frame, or else the first one, or NULL if there is none. */
const store_event *event_log_find(const event_log *log, store_event_kind kind, int64_t frame);

/* Returns when a moment of the timeline was heard, in seconds since 1970, or zero if that is unknown. */
double event_log_clock(const event_log *log, double seconds, double rate);

void event_log_free(event_log *log);

#endif
