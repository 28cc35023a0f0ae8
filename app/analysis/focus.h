/* Chooses the FFT size and the frequency axis that show some audio best. docs/focus.md gives the rules. */
#ifndef WF_ANALYSIS_FOCUS_H
#define WF_ANALYSIS_FOCUS_H

#include <wavefall/stft.h>

#include "gaps.h"

#define ULTRASOUND_RATE 150000.0 /* Audio at this rate or above is expected to be of ultrasound. */

enum {
    LARGEST_FOCUSED_FFT = 32768,
    FOCUS_SAMPLES = 1 << 17 /* The sizes are tried on at most this many samples of one channel. */
};

typedef struct {
    uint32_t size;
    wf_axis axis;
} focus;

typedef struct {
    double rate;
    wf_mix mix;
    uint32_t columns, rows; /* These are the picture's. */

    focus present; /* Its band can only become narrower. */
    bool is_shown; /* The present size is on show, so it stays unless another is clearly better. */
    bool chooses_scale, chooses_band;
} focus_request;

/* Returns the size and the scale that suit most sounds at this rate, with the whole band. */
focus focus_guess(double rate);

/* Looks at a span of the audio, which stands for `frames_in_view`. It runs on the calling thread alone. */
wf_status focus_on(const wf_audio *audio, frame_span span, int64_t frames_in_view,
                   const focus_request *request, focus *found);

#endif
