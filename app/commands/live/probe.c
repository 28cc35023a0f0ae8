#include "probe.h"

#include <math.h>

#include <wavefall/scope.h>

#define TRIGGER_S 0.1 /* is searched, which holds two periods of 20 Hz */

progress probe_advance(probe *p, const scope_wish *w, const shelf *tapes, scope_picture *out, double deadline)
{
    tape *t = shelf_find(tapes, w->tape);
    if (t != p->reader.tape) {
        reader_close(&p->reader);
        *p = (probe){.reader = t ? reader_of(t, SCOPE_SAMPLES) : (reader){0}};
    }
    const int64_t end = t ? MIN(w->end, t->line.end) : 0;
    if (!t || (end == p->taken.end && w->span == p->taken.span && w->mix.kind == p->taken.mix.kind &&
               w->mix.channel == p->taken.mix.channel))
        return 0;
    const wf_audio audio = reader_fetch(&p->reader, end - SCOPE_SAMPLES, end, deadline);
    if (audio.end < end && !p->reader.ended && !*p->reader.error.text)
        return PROGRESS_BUSY;

    p->taken = *w;
    p->taken.end = end;
    out->rate = t->line.format.rate;
    out->lanes = wf_mix_keeps_channels(w->mix) ? MIN(audio.channels, 2) : 1;
    for (uint32_t lane = 0; lane < out->lanes; lane++)
        for (int64_t i = 0; i < SCOPE_SAMPLES; i++)
            out->samples[lane][i] =
                wf_mix_sample_at(wf_mix_keeps_channels(w->mix) ? (wf_mix){WF_MIX_CHANNEL, lane} : w->mix,
                                 &audio, end - SCOPE_SAMPLES + i);
    const size_t latest = SCOPE_SAMPLES - WAVE_MARGIN - (size_t)w->span,
                 searched = (size_t)fmin(fmax(TRIGGER_S * out->rate, 2), (double)latest);
    const bool right = out->lanes > 1 &&
                       wf_peak(out->samples[1], SCOPE_SAMPLES) > 2 * wf_peak(out->samples[0], SCOPE_SAMPLES);
    out->span = w->span;
    out->start = (double)(latest - searched) + wf_trigger(out->samples[right] + latest - searched, searched);
    out->correlation = wf_correlation(out->samples[0], out->samples[out->lanes - 1], SCOPE_SAMPLES);
    return PROGRESS_CHANGED;
}
