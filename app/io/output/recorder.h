/* Writes audio to disk on a thread of its own, so that a slow disk holds up nothing else. */
#ifndef WF_IO_RECORDER_H
#define WF_IO_RECORDER_H

#include "input/input.h"
#include "path.h"

typedef struct {
    path name;
    uint32_t part;  /* files begun so far; those after the first are NAME-002 and so on */
    double split_s; /* zero for one file */
    double began;   /* the first frame's time in seconds since 1970; zero for now */
} recording;

typedef struct {
    recording recording;
    char file[NAME_SIZE]; /* the current one, without its folder */
    double seconds, free_bytes;
    error_text error;
    bool finished; /* stopped or failed: closing will not wait */
} recorder_status;

typedef struct recorder recorder;

/* NULL without memory. Any other failure shows in its status. */
recorder *recorder_start(const recording *r, const input_format *format);

/* Waits for the disk only if the input can. Otherwise what does not fit is written as silence and reported.
 */
void recorder_write(recorder *r, chunk c);

/* The same as an input's tap, which has to be removed before the recorder stops. */
audio_tap recorder_tap(recorder *r);

/* The frames that it can take without waiting. */
int64_t recorder_room(const recorder *r);

/* No more will be written. Does not wait. */
void recorder_stop(recorder *r);

recorder_status recorder_status_of(recorder *r);

/* Stops it, waits until the file is complete and returns the last status. */
recorder_status recorder_close(recorder *r);

#endif
