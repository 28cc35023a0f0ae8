#include "multires.h"

#include <math.h>

#include "common.h"

#define USUAL_RATE 48000.0
#define LOWEST_HZ 125.0

enum { USUAL_RESOLUTIONS = 6 };
enum { LONGEST_OCTAVES = 2 }; /* The longest window is the spec's size doubled this often. */

/* A higher rate has further resolutions for its further octaves. Those whose window would be too long or too
 * short are left off. */
resolution_set wf_resolutions_of(const wf_stft_spec *spec)
{
    if (spec->mode != WF_MODE_MULTIRES)
        return (resolution_set){.count = 1, .longest = spec->size, .lowest_hz = 1};
    const int32_t octaves =
        (int32_t)CLAMP(round(log2(spec->rate / USUAL_RATE)), -3, MAX_RESOLUTIONS - USUAL_RESOLUTIONS);
    const int32_t wanted = ilogb(spec->size) + LONGEST_OCTAVES + octaves;
    const int32_t longest = CLAMP(wanted, ilogb(WF_MIN_FFT), ilogb(WF_MAX_FFT));
    const int32_t shortest =
        CLAMP(wanted + 1 - USUAL_RESOLUTIONS - MAX(octaves, 0), ilogb(WF_MIN_FFT), longest);
    return (resolution_set){.count = (uint32_t)(longest - shortest + 1),
                            .longest = 1u << longest,
                            .lowest_hz =
                                ldexp(LOWEST_HZ * spec->rate / USUAL_RATE, wanted - longest - octaves)};
}

float wf_resolution_share(const resolution_set *set, uint32_t resolution, double hz)
{
    const double height = CLAMP(log2(hz / set->lowest_hz), 0, set->count - 1);
    return (float)fmax(1 - fabs(height - resolution), 0);
}

wf_grid wf_resolution_grid(const wf_stft_spec *spec, const wf_grid *grid, uint32_t size)
{
    /* FFT frames that do not even touch only sample the audio, so every window keeps their grid. */
    if (size == spec->size || grid->hop > spec->size * WF_TICKS_PER_SAMPLE)
        return *grid;
    const int64_t column = grid->hop * grid->frames;
    const double max_hop =
        fmax((spec->max_hop > 0 ? spec->max_hop : spec->size / 4.0) * WF_TICKS_PER_SAMPLE, (double)grid->hop);
    const int64_t fewest = (int64_t)ceil((double)column / (max_hop * size / spec->size));
    /* The columns stay in place only if the FFT frames divide them exactly. */
    for (int64_t frames = fewest; frames <= MIN(MAX(2 * fewest, grid->frames), UINT32_MAX); frames++)
        if (column % frames == 0)
            return (wf_grid){.origin = grid->origin - grid->hop / 2 + column / frames / 2,
                             .hop = column / frames,
                             .frames = (uint32_t)frames};
    return *grid;
}
