/* Plays audio through PortAudio at any rate, fading in and out. It opens the device and resamples on a thread
 * of its own, so no call here waits for a device. */
#ifndef WF_IO_PLAYER_H
#define WF_IO_PLAYER_H

#include "input/input.h"

typedef struct {
    double seconds; /* This much of the audio has been heard. */
    bool finished;
    error_text error; /* It is set only once the player has finished. */
} player_status;

typedef struct player player;

/* An empty name is the default output. Returns NULL without memory. Any other failure shows in the player's
 * status. */
player *player_start(const char *device, double rate);

/* This player plays a test signal until it is stopped. Nothing may be written to it. */
player *player_start_signal(const char *device, signal_spec signal);

enum { GENERATOR_RATE = 48000 };

/* Returns how many stereo frames player_write can take now. */
int64_t player_room(const player *p);
void player_write(player *p, chunk stereo);

/* Tells the player that no more will be written. It finishes when everything has been heard. */
void player_end(player *p);

/* The player fades out and finishes. */
void player_stop(player *p);

player_status player_status_of(const player *p);

/* Stops the player and waits a moment for it, and otherwise leaves it to finish alone. It accepts NULL. */
void player_close(player *p);

#endif
