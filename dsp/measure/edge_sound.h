/* Compares the parts of the audio beside its start or its end, to tell a sustained sound from an event. */
#ifndef WF_EDGE_SOUND_H
#define WF_EDGE_SOUND_H

#include <stdbool.h>

#include <wavefall/audio.h>

typedef enum { EDGE_START, EDGE_END } audio_edge;

typedef struct {
    double sustained; /* This is 1 if the sound at the edge keeps its power, and 0 if it dies away. */

    double offset;     /* Every part has at least this constant offset. */
    double least_peak; /* Every part reaches this peak. */
    double crest;      /* The square of that peak is this many times that of a sine with the least power. */
} edge_sound;

/* Returns how many frames beside an edge show whether a sound is sustained. */
int64_t wf_edge_frames(double rate);

/* Returns a channel's sample that lies this many frames from an edge of the view. */
float wf_edge_sample(const wf_audio *audio, uint32_t channel, audio_edge edge, int64_t distance);

/* Judges a channel of a view that is not empty. */
edge_sound wf_edge_sound(const wf_audio *audio, uint32_t channel, audio_edge edge, double rate);

/* Returns whether a channel is about as strong in every part of a view, which has at least four frames. */
bool wf_is_even(const wf_audio *audio, uint32_t channel);

#endif
