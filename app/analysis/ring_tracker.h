/* Finds ringing in successive spectra: a lone, narrow peak that stays at one frequency, as feedback does.
 * docs/feedback.md gives the rules. */
#ifndef WF_ANALYSIS_RING_TRACKER_H
#define WF_ANALYSIS_RING_TRACKER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_RINGINGS = 32, MAX_PEAK_TRACKS = 48, RINGING_HOPS_PER_WINDOW = 4 };

typedef struct {
    double hz;
    double from_s, to_s; /* It last rang during this time. */
    double peak_db;      /* This and the next are of that time. */
    double growth_db_per_s;
    uint32_t times;
} ringing;

/* The one that began last comes first. */
typedef struct {
    uint32_t count;
    ringing at[MAX_RINGINGS];
} ringing_list;

/* These are the sums for a straight line through levels over time. */
typedef struct {
    double count, time, level, time_squared, product;
} line_sums;

/* One peak, for as long as it stays in place. */
typedef struct {
    double from_s, to_s, bin;
    uint32_t spectra, lone_spectra;
    double peak_db, risen_db; /* The line had the second of these when it last rose. */
    line_sums all, rising;
    bool is_listed;
} peak_track;

/* It is ready if all but its first two fields are zero. */
typedef struct {
    double rate;
    uint32_t size;
    uint32_t track_count;
    peak_track tracks[MAX_PEAK_TRACKS];
    ringing_list list;
} ring_tracker;

/* Takes the bins of the next FFT frame, which has a Hann window and is centred on this time. */
void ring_tracker_add(ring_tracker *tracker, const float *levels_db, double seconds);

#endif
