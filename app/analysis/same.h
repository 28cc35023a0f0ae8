/* Compares the library's small structs. */
#ifndef WF_ANALYSIS_SAME_H
#define WF_ANALYSIS_SAME_H

#include <wavefall/stft.h>

static inline bool is_same_mix(wf_mix a, wf_mix b)
{
    return a.kind == b.kind && a.channel == b.channel;
}

static inline bool is_same_window(wf_window a, wf_window b)
{
    return a.kind == b.kind && a.beta == b.beta;
}

static inline bool is_same_axis(wf_axis a, wf_axis b)
{
    return a.scale == b.scale && a.low_hz == b.low_hz && a.high_hz == b.high_hz;
}

/* The rate and the channels are left out, since they belong to the store. */
static inline bool is_same_stft(const wf_stft_spec *a, const wf_stft_spec *b)
{
    return a->size == b->size && a->rows == b->rows && is_same_window(a->window, b->window) &&
           is_same_mix(a->mix, b->mix) && a->pool == b->pool && a->mode == b->mode &&
           a->max_hop == b->max_hop && is_same_axis(a->axis, b->axis);
}

#endif
