#include "loss_detector.h"

#include <assert.h>
#include <math.h>

/* A sound card's clock may run slower than the computer's. This is twice the worst that cards do. */
#define MOST_DRIFT 1e-3
/* The lateness has settled when it has not fallen for this much audio, and has been steady for some blocks.
 * A backlog passes through any lateness within a block or two. */
#define SETTLING_S 0.2
#define STEADY_BLOCKS 6
/* On a machine that is too busy for the lateness to settle, the loss is counted once it does. */
#define LONGEST_HOLD_S 1.0

loss_detector loss_detector_of(double rate, double tolerance_s)
{
    assert(rate > 0 && tolerance_s > 0);
    return (loss_detector){.rate = rate, .tolerance_s = tolerance_s};
}

static double lateness_at(loss_detector *detector, double now_s)
{
    const double origin_s = now_s - (double)detector->frames / detector->rate;
    if (!detector->has_begun) {
        detector->has_begun = true;
        detector->origin_s = origin_s;
        detector->on_time_s = now_s;
    }
    return origin_s - detector->origin_s;
}

static int64_t count_as_lost(loss_detector *detector, double now_s, double lost_s)
{
    const int64_t frames = llround(fmax(lost_s, 0) * detector->rate);
    detector->frames += frames;
    detector->on_time_s = now_s;
    detector->plateau.frames = 0;
    return frames;
}

static loss_verdict add_late_block(loss_detector *detector, double now_s, int64_t frames, double lateness_s)
{
    const double half_block_s = 0.5 * (double)frames / detector->rate;
    const bool is_first =
        detector->plateau.frames == 0 || (double)detector->plateau.frames > LONGEST_HOLD_S * detector->rate;
    if (is_first) {
        detector->late_since_s = now_s;
        detector->first_late_frames = frames;
    }
    if (is_first || lateness_s < detector->plateau.first_lateness_s - half_block_s) {
        detector->plateau.frames = 0;
        detector->plateau.steady_blocks = 0;
        detector->plateau.first_lateness_s = detector->plateau.least_lateness_s = lateness_s;
    }
    detector->plateau.frames += frames;
    detector->plateau.least_lateness_s = fmin(detector->plateau.least_lateness_s, lateness_s);
    if (lateness_s < detector->plateau.first_lateness_s + half_block_s)
        detector->plateau.steady_blocks++;

    /* Nothing is dropped once audio flows again, so what was captured since then lies after any loss. It
     * comes in whole blocks. */
    const double blocks_since = round((now_s - detector->late_since_s) * detector->rate / (double)frames);
    loss_verdict verdict = {.recent_frames = detector->first_late_frames + (int64_t)blocks_since * frames};
    verdict.holds = (double)detector->plateau.frames < SETTLING_S * detector->rate ||
                    detector->plateau.steady_blocks < STEADY_BLOCKS;
    if (!verdict.holds)
        verdict.lost_frames = count_as_lost(detector, now_s, detector->plateau.least_lateness_s);
    return verdict;
}

loss_verdict loss_detector_add_block(loss_detector *detector, double now_s, int64_t frames)
{
    assert(frames > 0);
    detector->frames += frames;
    const double lateness_s = lateness_at(detector, now_s);
    const double drift_s = MOST_DRIFT * (now_s - detector->on_time_s);
    if (lateness_s > detector->tolerance_s + drift_s)
        return add_late_block(detector, now_s, frames, lateness_s);

    /* The origin follows the earliest blocks at once, and later ones only as fast as a clock can drift. */
    detector->origin_s += fmin(lateness_s, drift_s);
    detector->on_time_s = now_s;
    detector->plateau.frames = 0;
    return (loss_verdict){0};
}

int64_t loss_detector_skip_to(loss_detector *detector, double now_s)
{
    return count_as_lost(detector, now_s, lateness_at(detector, now_s));
}
