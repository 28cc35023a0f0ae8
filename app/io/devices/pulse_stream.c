#include "pulse_stream.h"

#include <alsa/asoundlib.h>
#include <assert.h>
#include <dlfcn.h>
#include <pulse/pulseaudio.h>

#include "alsa_cards.h"
#include "thread.h"

#define PLUGIN_CAPTURE_NAME "ALSA Capture" /* The plug-in gives every capture stream this name. */
#define FORCE_RATE "node.force-rate"

const uint32_t pulse_stream_max_rate = PA_RATE_MAX;

/* The plug-in makes its stream again whenever it restarts, which it does on PortAudio's own thread. */
static struct {
    mutex lock;
    bool is_defined, is_created, is_pinned;
    sound_device source;
    uint32_t graph_rate;
} capture = {.lock = MUTEX_INITIALIZER};

/* The device is given by its index, which a server never reuses. PipeWire misreads a name that begins with a
 * digit. */
const char *pulse_stream_define(const sound_device *device, sound_direction direction, uint32_t graph_rate)
{
    static const char *const names[SOUND_DIRECTIONS] = {"wavefall-capture", "wavefall-playback"};
    assert(device->kind != DEVICE_DIRECT);
    if (direction == SOUND_INPUT) {
        mutex_lock(&capture.lock);
        capture.is_defined = true;
        capture.is_created = capture.is_pinned = false;
        capture.source = *device;
        capture.graph_rate = graph_rate;
        mutex_unlock(&capture.lock);
    }
    char text[128];
    snprintf(text, sizeof text, "pcm.!%s { type pulse device \"%u\" }", names[direction],
             device->server_index);
    if (!alsa_define(text))
        return NULL;
    return names[direction];
}

void pulse_stream_forget_capture(void)
{
    mutex_lock(&capture.lock);
    capture.is_defined = false;
    mutex_unlock(&capture.lock);
}

bool pulse_stream_is_pinned(void)
{
    mutex_lock(&capture.lock);
    const bool pinned = capture.is_created && capture.is_pinned;
    mutex_unlock(&capture.lock);
    return pinned;
}

uint32_t pulse_stream_rate_forced_by_other(const pa_proplist *stream)
{
    const char *rate = pa_proplist_gets(stream, FORCE_RATE);
    const char *process = pa_proplist_gets(stream, PA_PROP_APPLICATION_PROCESS_ID);
    if (!rate || (process && strtol(process, NULL, 10) == getpid()))
        return 0;
    return (uint32_t)strtoul(rate, NULL, 10);
}

/* A stream with fewer channels than its source takes the first ones. PipeWire's own mix to mono would be 3 dB
 * louder than the channels, and could clip. */
static bool takes_channels_unmixed(uint32_t channels)
{
    return capture.is_defined && channels <= capture.source.channels[SOUND_INPUT];
}

pa_stream *pa_stream_new(pa_context *c, const char *name, const pa_sample_spec *ss, const pa_channel_map *map)
{
    if (!name || strcmp(name, PLUGIN_CAPTURE_NAME) != 0)
        return pa_stream_new_with_proplist(c, name, ss, map, NULL);

    pa_channel_map own_map = {.channels = ss->channels};
    pa_proplist *properties = pa_proplist_new();
    pa_proplist_sets(properties, PA_PROP_APPLICATION_NAME, "Wavefall");
    pa_proplist_sets(properties, PA_PROP_APPLICATION_ICON_NAME, "wavefall");
    mutex_lock(&capture.lock);
    if (takes_channels_unmixed(ss->channels)) {
        for (uint32_t channel = 0; channel < ss->channels; channel++)
            own_map.map[channel] = (pa_channel_position_t)capture.source.channel_map[channel];
        map = &own_map;
    }
    if (capture.is_defined && capture.graph_rate > 0) {
        pa_proplist_setf(properties, FORCE_RATE, "%u", capture.graph_rate);
        pa_proplist_setf(properties, "node.rate", "1/%u", capture.graph_rate);
    }
    capture.is_created = true;
    mutex_unlock(&capture.lock);

    pa_stream *stream = pa_stream_new_with_proplist(c, "Analyzer input", ss, map, properties);
    pa_proplist_free(properties);
    return stream;
}

/* With PA_STREAM_DONT_MOVE the server ends the stream when its source goes. Without it, the server moves the
 * stream to another source, even to the speakers' monitor, and the stream's owner is not told in time. */
int pa_stream_connect_record(pa_stream *s, const char *dev, const pa_buffer_attr *attr,
                             pa_stream_flags_t flags)
{
    flags |= PA_STREAM_DONT_MOVE;
    mutex_lock(&capture.lock);
    if (takes_channels_unmixed(pa_stream_get_sample_spec(s)->channels))
        flags |= PA_STREAM_NO_REMIX_CHANNELS;
    capture.is_pinned = true;
    mutex_unlock(&capture.lock);

    __typeof__(pa_stream_connect_record) *connect_record;
    *(void **)&connect_record = dlsym(RTLD_NEXT, "pa_stream_connect_record");
    assert(connect_record);
    return connect_record(s, dev, attr, flags);
}

/* PortAudio prepares a device again just after ALSA has, and the plug-in then replaces its stream. When one
 * stream follows another that closely, PipeWire 0.3.65 often leaves the source silent for every program. */
int snd_pcm_prepare(snd_pcm_t *pcm)
{
    if (snd_pcm_stream(pcm) == SND_PCM_STREAM_CAPTURE && snd_pcm_state(pcm) == SND_PCM_STATE_PREPARED)
        return 0;
    __typeof__(snd_pcm_prepare) *prepare;
    *(void **)&prepare = dlsym(RTLD_NEXT, "snd_pcm_prepare");
    assert(prepare);
    return prepare(pcm);
}
