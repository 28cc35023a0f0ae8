#include "converter.h"

#include <assert.h>
#include <stdlib.h>

#include <wavefall/audio.h>

/* Mono goes to the front pair at its own level, and becomes the mean of that pair. The library's own mix
 * would change the level by 3 dB. */
static int mix_mono(const converter *c)
{
    double matrix[WF_MAX_CHANNELS] = {0};
    matrix[0] = matrix[1] = c->from.channels == 1 ? 1 : 0.5;
    return libav.swr_set_matrix(c->resampler, matrix, (int)c->from.channels);
}

static bool configure(converter *c, const AVFrame *block, error_text *error)
{
    const channel_set channels = libav_channels_of(block);
    assert(!c->resampler);
    c->from.rate = block->sample_rate;
    c->from.sample_format = block->format;
    c->from.channels = channels.count;
    if (channels.count < 1 || channels.count > WF_MAX_CHANNELS)
        return FAILED(error, "it changes to %u channels; the limit is 1 to %d", channels.count,
                      WF_MAX_CHANNELS);
    const bool is_mixed = channels.count != c->channels.count;
    c->resampler = libav_create_resampler(block, is_mixed ? channels : c->channels, c->rate, c->channels);
    if (!c->resampler)
        return NO_MEMORY(error);
    int code = 0;
    if (is_mixed && MIN(channels.count, c->channels.count) == 1)
        code = mix_mono(c);
    if (code >= 0)
        code = libav.swr_init(c->resampler);
    if (code < 0)
        return FAILED(error, "it changes to %u channels at %d Hz, which cannot be converted; split it there",
                      channels.count, block->sample_rate);
    return true;
}

/* Appends the block's frames to the `*frames` that are in `samples`. If `block` is NULL, it appends the
 * resampler's last frames. */
static bool append(converter *c, const AVFrame *block, int64_t *frames, error_text *error)
{
    const int count = block ? block->nb_samples : 0;
    const int room = MAX(libav.swr_get_out_samples(c->resampler, count), 1);
    if (*frames + room > c->capacity) {
        float *larger = realloc(c->samples, (size_t)(*frames + room) * c->channels.count * sizeof *larger);
        if (!larger)
            return NO_MEMORY(error);
        c->samples = larger;
        c->capacity = *frames + room;
    }
    uint8_t *out[WF_MAX_CHANNELS] = {(uint8_t *)(c->samples + *frames * c->channels.count)};
    const int made =
        libav.swr_convert(c->resampler, out, room, block ? (void *)block->extended_data : NULL, count);
    if (made < 0)
        return FAILED(error, "it cannot be converted (FFmpeg: %s)", libav_describe(made).text);
    *frames += made;
    return true;
}

static bool is_configured_for(const converter *c, const AVFrame *block)
{
    return c->resampler && block->sample_rate == c->from.rate && block->format == c->from.sample_format &&
           libav_channels_of(block).count == c->from.channels;
}

/* Appends the resampler's last frames, and frees it. */
static bool drain(converter *c, int64_t *frames, error_text *error)
{
    if (!c->resampler)
        return true;
    const bool ok = append(c, NULL, frames, error);
    converter_reset(c);
    return ok;
}

static bool convert(converter *c, const AVFrame *block, int64_t *frames, error_text *error)
{
    if (!block)
        return drain(c, frames, error);
    if (!is_configured_for(c, block)) {
        if (!drain(c, frames, error))
            return false;
        if (!configure(c, block, error))
            return false;
    }
    return append(c, block, frames, error);
}

bool converter_run(converter *c, const AVFrame *block, chunk *result, error_text *error)
{
    int64_t frames = 0;
    const bool ok = convert(c, block, &frames, error);
    *result = (chunk){.samples = c->samples, .frames = ok ? frames : 0};
    return ok;
}

void converter_reset(converter *c)
{
    if (c->resampler)
        libav.swr_free(&c->resampler);
}

void converter_close(converter *c)
{
    converter_reset(c);
    free(c->samples);
    *c = (converter){0};
}
