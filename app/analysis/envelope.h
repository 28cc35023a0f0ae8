/* The peak level along a timeline, in fixed memory at any length. */
#ifndef WF_ANALYSIS_ENVELOPE_H
#define WF_ANALYSIS_ENVELOPE_H

#include <stddef.h>

#include "ring.h"

enum { ENVELOPE_SLOTS = 1 << 16 };

typedef struct {
    int64_t slot_frames;
    int64_t end;
    bool forgets; /* When it is full it forgets the oldest peaks. Otherwise it grows coarser. */
    float peaks[ENVELOPE_SLOTS];
} envelope;

/* Prepares a zeroed envelope that starts at frame `first` and has to hold at least `frames`. */
void envelope_begin(envelope *e, int64_t first, int64_t frames, bool forgets);

void envelope_add(envelope *e, chunk c, uint32_t channels);

/* Returns the peak of frames `from` up to `to`, and of the others in their slots. */
float envelope_peak(const envelope *e, int64_t from, int64_t to);

#endif
