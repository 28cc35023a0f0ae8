/* The store in use, and those of earlier streams, which are kept until their memory is needed. */
#ifndef WF_ANALYSIS_STORE_LIST_H
#define WF_ANALYSIS_STORE_LIST_H

#include "audio_store.h"

#define DEFAULT_HISTORY_BYTES 512e6

enum { MAX_EARLIER_STORES = 8 };

typedef struct {
    uint32_t id;
    label name;
    double seconds;
} store_summary;

/* A list is empty if all but its first two fields are zero. */
typedef struct {
    double history_s;    /* Zero gives the default. */
    event_queue *events; /* It may be NULL. */

    uint32_t last_id;
    audio_store *current;
    uint32_t earlier_count;
    audio_store *earlier[MAX_EARLIER_STORES]; /* The newest comes first. */
} store_list;

/* Starts a new current store. */
bool store_list_add(store_list *list, const input_spec *source, const input_format *format,
                    error_text *error);

/* Drops the oldest audio until all of it fits this many bytes, or the largest store's capacity if that is
 * more. */
void store_list_trim(store_list *list, double budget);

/* Returns NULL if the store has gone. */
audio_store *store_list_find(const store_list *list, uint32_t id);

/* Describes the earlier stores, and returns how many there are. */
uint32_t store_list_summarise(const store_list *list, store_summary summaries[MAX_EARLIER_STORES]);

/* Forgets all that streams have delivered. A file stays. */
void store_list_forget_streams(store_list *list);
void store_list_free(store_list *list);

#endif
