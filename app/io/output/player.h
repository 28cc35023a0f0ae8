/* Plays audio through PortAudio at any rate, fading in and out. It opens the device and resamples on a thread
 * of its own, so no call here waits for a device. */
#ifndef WF_IO_PLAYER_H
#define WF_IO_PLAYER_H

#include "input/input.h"

typedef struct {
    double seconds; /* that have been heard */
    bool finished;
    error_text error; /* once it has finished */
} player_status;

typedef struct player player;

/* An empty name is the default output. NULL without memory; any other failure shows in its status. */
player *player_start(const char *device, double rate);

/* One that plays a test signal until it is stopped, and takes nothing. */
player *player_start_signal(const char *device, signal_spec signal);

enum { GENERATOR_RATE = 48000 };

/* The stereo frames that it can take. */
int64_t player_room(const player *p);
void player_write(player *p, chunk stereo);

/* No more will be written: it finishes when all has been heard. */
void player_end(player *p);

/* It fades out and finishes. */
void player_stop(player *p);

player_status player_status_of(const player *p);

/* Stops it, waits a moment for that, and otherwise leaves it to finish alone. Accepts NULL. */
void player_close(player *p);

#endif
