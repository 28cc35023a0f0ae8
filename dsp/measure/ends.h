/* An average's FFT frames lie wholly within the audio, so they give its two ends too little weight. These
 * functions add the FFT frames that reach past the ends, into silence. If the squares of the windows add up
 * to a constant, every sample then has the same weight. */
#ifndef WF_ENDS_H
#define WF_ENDS_H

#include "average.h"
#include "onset.h"

/* Sums the FFT frames that reach before the start, once the audio covers them. It must be called whenever the
 * audio has grown. */
wf_status wf_average_keep_start(average *a, const wf_audio *audio);

/* Completes the overall powers, when every FFT frame within the audio has been taken. */
wf_status wf_average_add_ends(average *a, const wf_audio *audio);

/* The functions above let a sustained tone that is cut off spread into every bin. The ones below are for
 * readings that need a clean spectrum. They take a bin from the FFT frames that reach into silence only if it
 * holds more than the cut of the sustained sound can explain, and otherwise from whole windows. */

/* Returns how many frames beside an edge wf_average_sum_edge reads. */
int64_t wf_average_edge_frames(const average *a);

/* Sums what the FFT frames within the audio lack at one edge, when they have all been taken. The view is the
 * unbroken audio beside that edge. It does nothing if the outermost FFT frame is not within the view. */
wf_status wf_average_sum_edge(average *a, const wf_audio *audio, audio_edge edge);

/* Adds the edges that have been summed to the overall powers. */
void wf_average_add_edges(average *a);

#endif
