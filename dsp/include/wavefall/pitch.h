/* The pitch of a voice or an instrument, from 50 to 2000 Hz. It runs on the calling thread's core. */
#ifndef WAVEFALL_PITCH_H
#define WAVEFALL_PITCH_H

#include <wavefall/stft.h>

typedef struct wf_pitch wf_pitch;

/* How many samples around a moment its pitch depends on. */
uint32_t wf_pitch_reach(double rate);

wf_status wf_pitch_create(double rate, wf_pitch **pitch);

/* The pitch in Hz of each lane around sample `centre`, or zero where it is unvoiced. WF_MIX_MAX follows the
 * loudest channel. Allocates nothing. */
void wf_pitch_at(wf_pitch *pitch, const wf_audio *audio, wf_mix mix, int64_t centre, float *hz);

/* The latest centre worth asking for while the audio is still arriving. */
int64_t wf_pitch_newest(const wf_pitch *pitch, const wf_audio *audio);

/* Accepts NULL. */
void wf_pitch_destroy(wf_pitch *pitch);

#endif
