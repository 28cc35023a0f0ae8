/* Capture from a sound device. */
#include <portaudio.h>
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "negotiate.h"
#include "source.h"

#define BLOCK_S 0.004
#define BUFFER_S 0.125
#define SILENT_S 3.0 /* a device that delivers nothing for this long is gone */

typedef struct {
    source *source;
    ring *ring;
    sound_list list;
    sound_user user;
    PaDeviceIndex index;
    PaStream *stream;
    bool succeeded; /* the last job */
    atomic_uint blocks;

    /* The callback's, while the stream is open. */
    double last_block_s;
    bool resumed;
} capture;

/* Runs on a real-time thread: no lock, allocation, log or I/O. */
static int on_audio(const void *samples, void *output, unsigned long frames,
                    const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags, void *context)
{
    (void)output, (void)time;
    capture *c = context;
    const double now = seconds_now();
    if ((c->resumed || flags & paInputOverflow) && c->last_block_s > 0) {
        /* Nothing says how much was lost, but the clock knows. */
        const int64_t passed = (int64_t)((now - c->last_block_s) * c->source->format.rate);
        ring_offer(c->ring, (chunk){NULL, MAX(passed - (int64_t)frames, 1)});
    }
    c->last_block_s = now;
    c->resumed = false;
    ring_offer(c->ring, (chunk){samples, (int64_t)frames});
    c->blocks++;
    return paContinue;
}

static PaStreamParameters parameters(const capture *c, uint32_t channels)
{
    return (PaStreamParameters){c->index, (int)channels, paFloat32, BUFFER_S, NULL};
}

static bool accepts(void *context, uint32_t rate, uint32_t channels)
{
    const PaStreamParameters wanted = parameters(context, channels);
    return Pa_IsFormatSupported(&wanted, NULL, rate) == paFormatIsSupported;
}

static void choose_format(void *context)
{
    capture *c = context;
    source *s = c->source;
    sound_devices(&c->list);
    c->index = find_input(&c->list, s->spec.device, s->spec.host_api, &s->trouble);
    c->succeeded =
        c->index >= 0 && negotiate(&c->list.at[c->index], &s->spec, accepts, c, &s->format, &s->trouble);
}

static void close_stream(void *context)
{
    capture *c = context;
    if (c->stream)
        Pa_CloseStream(c->stream);
    c->stream = NULL;
}

/* Finds the device again by its name, since a restart shifts the indices. */
static void start_stream(void *context)
{
    capture *c = context;
    const input_format *format = &c->source->format;
    sound_devices(&c->list);
    c->index = find_input(&c->list, format->name, format->host_api, &(problem){0});
    c->resumed = true;
    const PaStreamParameters wanted = parameters(c, format->channels);
    if (c->index < 0 ||
        Pa_OpenStream(&c->stream, &wanted, NULL, format->rate, (unsigned long)(BLOCK_S * format->rate),
                      paClipOff | paDitherOff, on_audio, c))
        c->stream = NULL;
    else if (Pa_StartStream(c->stream))
        close_stream(c);
}

static void begin(void *context)
{
    capture *c = context;
    start_stream(c);
    c->succeeded = c->stream != NULL;
    c->user = (sound_user){close_stream, start_stream, c, NULL};
    sound_join(&c->user);
}

static void end(void *context)
{
    capture *c = context;
    close_stream(c);
    sound_leave(&c->user);
}

/* PortAudio does not always report a lost device, so loss is known by the absence of audio. */
static bool run_capture(source *s, ring *r)
{
    const double look_s = 0.25;
    capture *c = s->state;
    c->ring = r;
    sound_call(begin, c);
    if (!c->succeeded)
        return FAILED(&s->trouble, "\"%s\" does not start; check that it is connected and free",
                      s->format.name);
    for (uint32_t seen = 0, silent_looks = 0; silent_looks * look_s < SILENT_S; silent_looks++) {
        if (bell_wait(&s->wake, look_s) && s->stopping)
            return true;
        if (c->blocks != seen)
            silent_looks = 0;
        seen = c->blocks;
    }
    return FAILED(&s->trouble, "\"%s\" stopped delivering sound; check it and choose it again",
                  s->format.name);
}

static void close_device(source *s)
{
    sound_call(end, s->state);
    free(s->state);
}

bool open_device(source *s)
{
    static const source_ops ops = {.capture = run_capture, .close = close_device};
    capture *c = s->state = calloc(1, sizeof *c);
    if (!c)
        return NO_MEMORY(&s->trouble);
    s->ops = &ops;
    c->source = s;
    sound_call(choose_format, c);
    if (!c->succeeded)
        return false;
    snprintf(s->format.name, NAME_SIZE, "%s", c->list.at[c->index].name);
    snprintf(s->format.host_api, NAME_SIZE, "%s", c->list.at[c->index].host_api);
    s->format.stream = s->format.urgent = true;
    return true;
}
