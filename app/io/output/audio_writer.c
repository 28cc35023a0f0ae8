#include "audio_writer.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include "clock.h"
#include "descriptor.h"
#include "file.h"
#include "units.h"

#define SPARE_BYTES 32e6 /* A recording leaves this much of the disk for everything else. */

enum { FLAC_CHANNELS = 8, FLAC_RATE = 655350, FLAC_ANY_RATE = 65535, BLOCK_SAMPLES = 1 << 14 };

bool can_record(const char *name, error_text *error)
{
    if (!has_extension(name, ".wav") && !has_extension(name, ".flac"))
        return FAILED(error, "cannot record to %s; end the name with .wav or .flac", name);
    if (file_name_is_taken(name))
        return FAILED(error, "%s exists and a recording never overwrites; choose another name", name);
    return is_writable(name, error);
}

/* The time is written as a date in the tags, and exact to the frame in a WAV's broadcast extension. */
static void write_start_time(const audio_writer *writer, uint32_t rate, double began)
{
    const local_time local = local_time_of(began);
    sf_set_string(writer->sound, SF_STR_DATE, label_of("%sT%s%s", local.date, local.time, local.zone).text);

    const uint64_t frames = (uint64_t)(local.since_midnight_s * rate);
    SF_BROADCAST_INFO info = {.originator = "Wavefall",
                              .time_reference_low = (uint32_t)frames,
                              .time_reference_high = (uint32_t)(frames >> 32)};
    memcpy(info.origination_date, local.date, sizeof info.origination_date);
    memcpy(info.origination_time, local.time, sizeof info.origination_time);
    if (has_extension(writer->name.text, ".wav"))
        sf_command(writer->sound, SFC_SET_BROADCAST_INFO, &info, sizeof info);
}

static bool has_room(audio_writer *writer, double bytes, error_text *error)
{
    writer->free_bytes = free_bytes(writer->fd);
    if (writer->free_bytes - bytes < SPARE_BYTES)
        return FAILED(error, "recording to %s stopped because the disk is nearly full; make room",
                      writer->name.text);
    return true;
}

static bool write_header(audio_writer *writer, uint32_t rate, bool flac, error_text *error)
{
    if (!has_room(writer, 0, error))
        return false;
    SF_INFO info = {.samplerate = (int)rate,
                    .channels = (int)writer->channels,
                    .format = flac ? SF_FORMAT_FLAC | SF_FORMAT_PCM_24 : SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    writer->sound = sf_open_fd(writer->fd, SFM_WRITE, &info, SF_FALSE);
    if (!writer->sound)
        return write_failed(writer->name.text, error);
    sf_command(writer->sound, flac ? SFC_SET_CLIPPING : SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);
    sf_command(writer->sound, SFC_SET_UPDATE_HEADER_AUTO, NULL, !flac);
    return true;
}

bool audio_writer_open(audio_writer *writer, const char *name, uint32_t rate, uint32_t channels, double began,
                       error_text *error)
{
    const bool flac = has_extension(name, ".flac");
    if (flac && (channels > FLAC_CHANNELS || rate > FLAC_RATE))
        return FAILED(error, "FLAC holds at most %d channels at %d Hz; record to .wav", FLAC_CHANNELS,
                      FLAC_RATE);
    if (flac && rate > FLAC_ANY_RATE && rate % 10 != 0)
        return FAILED(error, "above %d Hz FLAC holds only rates that are a multiple of 10; record to .wav",
                      FLAC_ANY_RATE);
    *writer = (audio_writer){.name = path_of("%s", name), .channels = channels};
    writer->fd = descriptor_create(name);
    if (writer->fd < 0)
        return write_failed(name, error);
    if (!write_header(writer, rate, flac, error)) {
        descriptor_close(writer->fd);
        file_remove(name);
        return false;
    }
    write_start_time(writer, rate, began);
    return true;
}

/* Returns the chunk's first frames as the file can hold them, in `block` if they had to be changed. */
static chunk storable_part(const audio_writer *writer, chunk c, float block[BLOCK_SAMPLES])
{
    if (c.samples && !has_extension(writer->name.text, ".flac"))
        return c;
    const int64_t frames = MIN(c.frames, BLOCK_SAMPLES / writer->channels);
    for (int64_t i = 0; i < frames * writer->channels; i++)
        block[i] = c.samples && isfinite(c.samples[i]) ? c.samples[i] : 0;
    return (chunk){.samples = block, .frames = frames};
}

bool audio_writer_write(audio_writer *writer, chunk c, error_text *error)
{
    assert(writer->sound);
    if (!has_room(writer, (double)c.frames * writer->channels * sizeof(float), error))
        return false;
    while (c.frames > 0) {
        float block[BLOCK_SAMPLES];
        const chunk part = storable_part(writer, c, block);
        errno = EIO; /* libsndfile can fail without setting it. */
        if (sf_writef_float(writer->sound, part.samples, part.frames) != part.frames)
            return write_failed(writer->name.text, error);
        writer->frames += part.frames;
        c = chunk_after(c, part.frames, writer->channels);
    }
    return true;
}

bool audio_writer_close(audio_writer *writer, error_text *error)
{
    if (!writer->sound)
        return true;
    /* libsndfile writes a FLAC's last block here, and does not report it if that fails. */
    errno = 0;
    const int result = sf_close(writer->sound);
    const bool completed =
        result == 0 && errno != ENOSPC && errno != EDQUOT && errno != EFBIG && errno != EIO;
    writer->sound = NULL;
    const bool is_closed = descriptor_close(writer->fd);
    if (!completed || !is_closed)
        return write_failed(writer->name.text, error);
    return true;
}
