#include "source.h"

const uint32_t common_rates[MAX_RATES] = {8000,   16000,  22050,  32000,  44100,  48000,  88200,  96000,
                                          176400, 192000, 250000, 256000, 300000, 384000, 500000, 768000};

bool set_format(source *s, int64_t rate, int64_t channels)
{
    if (channels < 1 || channels > WF_MAX_CHANNELS)
        return FAILED(&s->error, "it has %lld channels; the limit is 1 to %d", (long long)channels,
                      WF_MAX_CHANNELS);
    if (rate < 1 || rate > MAX_RATE)
        return FAILED(&s->error, "its rate is %lld Hz; the limit is 1 to %d", (long long)rate, MAX_RATE);
    s->format.rate = (uint32_t)rate;
    s->format.channels = (uint32_t)channels;
    return true;
}
