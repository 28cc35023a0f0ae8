#include "ring_tracker.h"

#include <math.h>
#include <string.h>
#include <wavefall/curve.h>

#include "common.h"

#define QUIETEST_DB (-80.0f) /* A quieter peak is not followed. */
#define QUIETEST_LISTED_DB (-60.0)
#define PROMINENCE_DB 15.0f /* A peak stands this far above the bins beside its lobe. */
#define PARTNER_DB 20.0f    /* A harmonic that is at most this much weaker makes a peak part of a note. */
#define HARMONIC_BINS 0.15  /* A harmonic lies this near to its place. */
#define WAVER_BINS 0.3
#define SHORTEST_S 0.5
#define MASKED_S 1.5 /* Other sound may hide a ring for this long, and it is still the same one. */
#define LONE_SHARE 0.8
#define RISE_DB 1.0
#define FASTEST_DECAY_DB_PER_S 30.0

enum { LOBE = 2, FLANK = 5, REACH = LOBE + FLANK, MISSED_HOPS = 3 };

/* Near DC and Nyquist, one side has fewer bins or none. */
static bool is_peak(const ring_tracker *t, const float *levels_db, size_t bin)
{
    const float level_db = levels_db[bin];
    if (level_db < QUIETEST_DB || bin <= LOBE || level_db <= levels_db[bin - 1] ||
        level_db < levels_db[bin + 1])
        return false;
    float beside_db = 0, count = 0;
    for (size_t other = bin - MIN(bin, REACH); other <= MIN(bin + REACH, t->size / 2); other++) {
        if (other + LOBE < bin || other > bin + LOBE) {
            beside_db += levels_db[other];
            count++;
        }
    }
    return level_db - beside_db / count >= PROMINENCE_DB;
}

static wf_summit summit_at(const float *levels_db, size_t bin)
{
    return wf_summit_of(levels_db[bin - 1], levels_db[bin], levels_db[bin + 1]);
}

/* A neighbouring harmonic of the nth lies at (n + 1) / n or (n - 1) / n of its frequency. */
static bool has_partner(const ring_tracker *t, const float *levels_db, double bin, float level_db)
{
    static const double ratios[] = {2,       3,       1 / 2.0, 1 / 3.0, 3 / 2.0, 2 / 3.0,
                                    4 / 3.0, 3 / 4.0, 4 / 5.0, 5 / 6.0, 6 / 7.0, 7 / 8.0};
    for (size_t i = 0; i < COUNT(ratios); i++) {
        const double place = bin * ratios[i];
        for (size_t other = (size_t)place; other <= (size_t)place + 1 && other < t->size / 2; other++) {
            if (levels_db[other] < level_db - PARTNER_DB || !is_peak(t, levels_db, other))
                continue;
            if (fabs((double)other + (double)summit_at(levels_db, other).offset - place) <
                HARMONIC_BINS * fmax(ratios[i], 1))
                return true;
        }
    }
    return false;
}

static void add_to_line(line_sums *sums, double seconds, double level_db)
{
    sums->count++;
    sums->time += seconds;
    sums->level += level_db;
    sums->time_squared += seconds * seconds;
    sums->product += seconds * level_db;
}

static double slope_of(const line_sums *sums)
{
    if (sums->count < 2)
        return 0;
    return (sums->count * sums->product - sums->time * sums->level) /
           (sums->count * sums->time_squared - sums->time * sums->time);
}

/* A peak that grew has the rate at which it did, whatever came after. The window takes some hops to fill, and
 * those would look like growth. */
static void follow_level(peak_track *track, double seconds, double level_db)
{
    track->peak_db = fmax(track->peak_db, level_db);
    if (track->spectra <= RINGING_HOPS_PER_WINDOW) {
        track->risen_db = level_db;
        return;
    }
    if (level_db < track->peak_db - 6 && track->is_listed) /* Its end is no part of its course. */
        return;
    add_to_line(&track->all, seconds - track->from_s, level_db);
    if (level_db >= track->risen_db + RISE_DB) {
        track->risen_db = level_db;
        track->rising = track->all;
    }
}

static double growth_of(const peak_track *track)
{
    return slope_of(track->rising.count >= RINGING_HOPS_PER_WINDOW ? &track->rising : &track->all);
}

static bool rings(const peak_track *track)
{
    return track->to_s - track->from_s >= SHORTEST_S && track->peak_db >= QUIETEST_LISTED_DB &&
           track->lone_spectra >= LONE_SHARE * track->spectra && growth_of(track) > -FASTEST_DECAY_DB_PER_S;
}

/* Returns the entry of this frequency. If there is none, it makes one, in place of the quietest if it has to.
 */
static ringing *entry_for(ringing_list *list, double hz, double bin_hz)
{
    ringing *quietest = list->at;
    for (ringing *entry = list->at; entry < list->at + list->count; entry++) {
        if (fabs(entry->hz - hz) <= fmax(bin_hz, 0.002 * hz))
            return entry;
        if (entry->peak_db < quietest->peak_db)
            quietest = entry;
    }
    ringing *made = list->count < MAX_RINGINGS ? &list->at[list->count++] : quietest;
    *made = (ringing){0};
    return made;
}

static void put_on_list(ring_tracker *t, peak_track *track)
{
    const double bin_hz = t->rate / t->size;
    ringing *entry = entry_for(&t->list, track->bin * bin_hz, bin_hz);
    ringing updated = {.hz = track->bin * bin_hz,
                       .from_s = track->from_s,
                       .to_s = track->to_s,
                       .peak_db = track->peak_db,
                       .growth_db_per_s = growth_of(track),
                       .times = entry->times + 1};
    if (entry->times > 0 && track->from_s - entry->to_s < MASKED_S) {
        updated.from_s = fmin(entry->from_s, track->from_s);
        updated.times = entry->times;
    }
    if (!track->is_listed) {
        memmove(t->list.at + 1, t->list.at, (size_t)(entry - t->list.at) * sizeof *entry);
        entry = t->list.at;
    }
    *entry = updated;
    track->is_listed = true;
}

/* Returns NULL if there is no room for another track, and each that there is has had a louder peak. */
static peak_track *track_for(ring_tracker *t, double bin, double level_db, double seconds)
{
    peak_track *weakest = t->tracks;
    for (peak_track *track = t->tracks; track < t->tracks + t->track_count; track++) {
        if (fabs(track->bin - bin) <= WAVER_BINS)
            return track;
        if (track->peak_db < weakest->peak_db)
            weakest = track;
    }
    if (t->track_count == MAX_PEAK_TRACKS && weakest->peak_db > level_db)
        return NULL;
    peak_track *made = t->track_count < MAX_PEAK_TRACKS ? &t->tracks[t->track_count++] : weakest;
    *made = (peak_track){.from_s = seconds, .bin = bin, .peak_db = level_db};
    return made;
}

static void drop_ended_tracks(ring_tracker *t, double seconds)
{
    const double patience_s = (MISSED_HOPS + 1.5) * t->size / RINGING_HOPS_PER_WINDOW / t->rate;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < t->track_count; i++)
        if (seconds - t->tracks[i].to_s < patience_s)
            t->tracks[kept++] = t->tracks[i];
    t->track_count = kept;
}

void ring_tracker_add(ring_tracker *t, const float *levels_db, double seconds)
{
    drop_ended_tracks(t, seconds);
    for (size_t bin = 0; bin < t->size / 2; bin++) {
        if (!is_peak(t, levels_db, bin))
            continue;
        const wf_summit top = summit_at(levels_db, bin);
        const double place = (double)bin + (double)top.offset;
        peak_track *track = track_for(t, place, (double)top.height, seconds);
        if (!track)
            continue;
        track->to_s = seconds;
        track->spectra++;
        track->bin += (place - track->bin) / track->spectra;
        track->lone_spectra += !has_partner(t, levels_db, place, top.height);
        follow_level(track, seconds, (double)top.height);
        if (track->is_listed || rings(track))
            put_on_list(t, track);
    }
}
