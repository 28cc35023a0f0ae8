/* Finds the audio that a device, a sound server or a suspended machine has dropped without saying so.
 *
 * A block is late by the time that has passed less the duration of all audio so far. After a mere delay a
 * backlog arrives, and the lateness returns to zero. After a loss it settles at the duration of the loss. So
 * late audio is held back until it is clear which has happened, and a gap can still be put before it. */
#ifndef WF_IO_LOSS_DETECTOR_H
#define WF_IO_LOSS_DETECTOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double rate;
    double tolerance_s; /* A loss that is shorter than this cannot be told from jitter. */
    bool has_begun;
    int64_t frames;   /* These have been delivered or counted as lost. */
    double origin_s;  /* Frame zero was captured at this time, by the sound card's present pace. */
    double on_time_s; /* The last block that was not late arrived at this time. */

    /* These apply while blocks are late. */
    double late_since_s;
    int64_t first_late_frames;
    struct {
        int64_t frames;
        double first_lateness_s, least_lateness_s;
        uint32_t steady_blocks; /* These were about as late as the first. */
    } plateau;                  /* The lateness has not fallen during these blocks. */
} loss_detector;

/* A verdict says what to do once a block has been added to the held audio. The steps are in the order of the
 * fields. */
typedef struct {
    int64_t recent_frames; /* All but this much of the newest audio lies before any loss, and is passed on. */
    int64_t lost_frames;   /* A gap of this length follows that. */
    bool holds;            /* The recent audio stays held. Otherwise it is passed on too. */
} loss_verdict;

/* Times are on a clock that runs on while the machine is suspended. No function blocks or allocates. */

loss_detector loss_detector_of(double rate, double tolerance_s);

loss_verdict loss_detector_add_block(loss_detector *detector, double now_s, int64_t frames);

/* Counts all the time up to `now_s` as lost, for a device that is known to be away, and returns the frames
 * that this adds. The caller first passes on any audio that is held. */
int64_t loss_detector_skip_to(loss_detector *detector, double now_s);

#endif
