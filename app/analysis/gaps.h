/* Where input was lost on one timeline. The history holds silence there, which no reading may count. */
#ifndef WF_ANALYSIS_GAPS_H
#define WF_ANALYSIS_GAPS_H

#include <stddef.h>

#include "ring.h"

typedef struct {
    int64_t from, to;
} frame_span;

/* A zeroed list is empty. The gaps are in order and do not touch. */
typedef struct {
    frame_span *gaps;
    size_t count, capacity;
} gap_list;

/* The gap lies after all the others. Without memory, the last one grows to take it in. */
void gap_list_add(gap_list *list, frame_span gap);

/* Lets the list forget the gaps that end by this frame. */
void gap_list_forget(gap_list *list, int64_t frame);

/* Returns the first gap that ends after this frame. If there is none, it begins and ends at INT64_MAX. */
frame_span gap_list_next(const gap_list *list, int64_t frame);

int64_t gap_list_count_lost(const gap_list *list, frame_span within);

/* For a chunk of the history that starts at this frame, returns as much of it as is all audio or all gap. */
chunk gap_list_cut(const gap_list *list, int64_t frame, chunk c);

void gap_list_free(gap_list *list);

#endif
