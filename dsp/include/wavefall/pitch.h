/* A wf_pitch estimates the pitch of a voice or an instrument, from 50 to 2000 Hz. It needs no engine, runs on
 * the calling thread, and is for one thread at a time. */
#ifndef WAVEFALL_PITCH_H
#define WAVEFALL_PITCH_H

#include <wavefall/stft.h>

typedef struct wf_pitch wf_pitch;

/* Returns how many samples a pitch depends on. Half of them lie on each side of its centre. */
WF_API uint32_t wf_pitch_reach(double rate);

/* The rate is from 1 Hz to 10 MHz. */
WF_API wf_status wf_pitch_create(double rate, wf_pitch **pitch);

/* Writes the pitch in Hz of each lane around sample `centre`, or zero where the lane is unvoiced or the audio
 * lacks a channel of the mix. WF_MIX_MAX follows the loudest channel. It allocates nothing. */
WF_API void wf_pitch_at(wf_pitch *pitch, const wf_audio *audio, wf_mix mix, int64_t centre, float *hz);

/* Returns the latest centre that is worth asking for while the audio is still arriving. */
WF_API int64_t wf_pitch_newest(const wf_pitch *pitch, const wf_audio *audio);

/* This accepts NULL. */
WF_API void wf_pitch_destroy(wf_pitch *pitch);

#endif
