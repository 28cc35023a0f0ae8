/* The lowest, highest and mean square sample of each short stretch of a range, from which a waveform is
 * drawn. */
#ifndef WF_ANALYSIS_OUTLINE_TASK_H
#define WF_ANALYSIS_OUTLINE_TASK_H

#include <wavefall/stft.h>

#include "task_type.h"

typedef struct {
    wf_mix mix; /* The loudest of the channels is taken to mean the extremes of all. */
    uint32_t least_slots;
    int64_t span; /* The result keeps at least this many frames, in that many slots or more. It is zero if the
                     length is unknown. */
} outline_request;

/* A slot without audio has a count of zero. */
typedef struct {
    float low, high, squares, count;
} outline_slot;

/* Slot n begins at frame n * slot_frames. */
typedef struct {
    uint32_t lanes;
    int64_t slot_frames, first_slot;
    size_t count;
    outline_slot *slots; /* They are in the order [slot][lane]. */
} outline_result;

extern const task_type outline_task;

/* Returns what two slots hold together. */
outline_slot outline_join(outline_slot a, outline_slot b);

#endif
