#include "multires.h"

#include <math.h>

#include "common.h"

#define USUAL_RATE 48000.0
#define LOWEST_HZ 125.0

enum { USUAL_RESOLUTIONS = 6, LONGEST_OCTAVES = 2 }; /* above `size` */

/* A higher rate has further rungs for its further octaves. Those whose window would be too long or short are
 * left off. */
resolution_set wf_resolutions_of(const wf_stft_spec *spec)
{
    if (spec->mode != WF_MODE_MULTIRES)
        return (resolution_set){1, spec->size, 1};
    const int32_t octaves =
        (int32_t)CLAMP(round(log2(spec->rate / USUAL_RATE)), -3, MAX_RESOLUTIONS - USUAL_RESOLUTIONS);
    const int32_t wanted = ilogb(spec->size) + LONGEST_OCTAVES + octaves;
    const int32_t longest = CLAMP(wanted, ilogb(WF_MIN_FFT), ilogb(WF_MAX_FFT));
    const int32_t shortest =
        CLAMP(wanted + 1 - USUAL_RESOLUTIONS - MAX(octaves, 0), ilogb(WF_MIN_FFT), longest);
    return (resolution_set){(uint32_t)(longest - shortest + 1), 1u << longest,
                            ldexp(LOWEST_HZ * spec->rate / USUAL_RATE, wanted - longest - octaves)};
}

float wf_resolution_share(const resolution_set *set, uint32_t resolution, double hz)
{
    const double height = CLAMP(log2(hz / set->lowest_hz), 0, set->count - 1);
    return (float)fmax(1 - fabs(height - resolution), 0);
}

wf_grid wf_resolution_grid(const wf_stft_spec *spec, const wf_grid *grid, uint32_t size)
{
    /* Frames that do not even touch are samples of the audio, for any window. */
    if (size == spec->size || grid->hop > spec->size * WF_TICKS_PER_SAMPLE)
        return *grid;
    const int64_t column = grid->hop * grid->frames;
    const double max_hop =
        fmax((spec->max_hop > 0 ? spec->max_hop : spec->size / 4.0) * WF_TICKS_PER_SAMPLE, (double)grid->hop);
    const int64_t fewest = (int64_t)ceil((double)column / (max_hop * size / spec->size));
    /* The columns stay in place only if the frames divide them exactly. */
    for (int64_t frames = fewest; frames <= MIN(MAX(2 * fewest, grid->frames), UINT32_MAX); frames++)
        if (column % frames == 0)
            return (wf_grid){grid->origin - grid->hop / 2 + column / frames / 2, column / frames,
                             (uint32_t)frames};
    return *grid;
}
