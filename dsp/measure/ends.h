/* An average's FFT frames lie wholly within the audio, so they give its two ends too little weight. These
 * functions add the FFT frames that reach past the ends, into silence. If the squares of the windows add up
 * to a constant, every sample then has the same weight. */
#ifndef WF_ENDS_H
#define WF_ENDS_H

#include "average.h"

/* Sums the FFT frames that reach before the start, once the audio covers them. It must be called whenever the
 * audio has grown. */
wf_status wf_average_keep_start(average *a, const wf_audio *audio);

/* Completes the overall powers, when every FFT frame within the audio has been taken. */
wf_status wf_average_add_ends(average *a, const wf_audio *audio);

/* Leaves the mean of the FFT frames from `first` up to `end` in `levels`, with silence around the audio. */
wf_status wf_average_into_silence(average *a, const wf_audio *audio, int64_t first, int64_t end);

int64_t wf_average_hops_per_window(const average *a);

#endif
