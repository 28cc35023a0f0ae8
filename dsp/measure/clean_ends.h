/* The functions of ends.h let a sustained tone that is cut off spread into every bin. These are for readings
 * that need a clean spectrum. They take a bin from the FFT frames that reach into silence only if it holds
 * more than the cut of the sustained sound can explain, and otherwise from whole windows. */
#ifndef WF_CLEAN_ENDS_H
#define WF_CLEAN_ENDS_H

#include "average.h"
#include "edge_sound.h"

/* Returns how many frames beside an edge wf_average_sum_edge reads. */
int64_t wf_average_edge_frames(const average *a);

/* Sums what the FFT frames within the audio lack at one edge, when they have all been taken. The view is the
 * unbroken audio beside that edge. It does nothing if the outermost FFT frame is not within the view. */
wf_status wf_average_sum_edge(average *a, const wf_audio *audio, audio_edge edge);

/* Adds the edges that have been summed to the overall powers. */
void wf_average_add_edges(average *a);

#endif
