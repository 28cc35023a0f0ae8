/* Writes audio to disk on a thread of its own, so that a slow disk holds up nothing else. */
#ifndef WF_IO_RECORDER_H
#define WF_IO_RECORDER_H

#include "input/input.h"
#include "path.h"

typedef struct {
    path name;
    uint32_t part;  /* This many files have been begun. Those after the first are NAME-002 and so on. */
    double split_s; /* A new file begins after this long, unless it is zero. */
    double began;   /* This is the first frame's time in seconds since 1970. Zero means now. */
} recording;

typedef struct {
    recording recording;
    char file[NAME_SIZE]; /* This is the name of the present file, without its folder. */
    double seconds, free_bytes;
    error_text error;
    bool finished; /* It has stopped or failed, so closing it will not wait. */
} recorder_status;

typedef struct recorder recorder;

/* Returns NULL without memory. Any other failure shows in the recorder's status. */
recorder *recorder_start(const recording *settings, const input_format *format);

/* It waits for the disk only if the input can wait. Otherwise what does not fit in its buffer becomes a gap,
 * and is reported. */
void recorder_write(recorder *r, chunk c);

/* Returns a tap that calls recorder_write. The tap has to be removed before the recorder stops. */
audio_tap recorder_tap(recorder *r);

/* Returns how many frames the recorder can take without waiting. */
int64_t recorder_room(const recorder *r);

/* Tells the recorder that no more will be written. It does not wait. */
void recorder_stop(recorder *r);

recorder_status recorder_status_of(recorder *r);

/* Stops the recorder, waits until the file is complete and returns the last status. */
recorder_status recorder_close(recorder *r);

#endif
