/* Opens a PortAudio stream on any listed device. Only jobs of the sound thread may call these functions,
 * except where a comment says otherwise. */
#ifndef WF_IO_SOUND_STREAM_H
#define WF_IO_SOUND_STREAM_H

#include <portaudio.h>

#include "device_list.h"
#include "sound_thread.h"

#define RESTART_JACK "restart its JACK server, and then Wavefall"

typedef enum {
    SOUND_OK,
    SOUND_BUSY,    /* Another program holds the card, so a later attempt may work. */
    SOUND_REFUSED, /* The device is gone or does not offer the format. */
} sound_result;

typedef struct {
    uint32_t rate, channels;
    uint32_t block_frames; /* The device is asked to deliver or take this many at once. */
    double buffer_s;       /* The callback may be this late without losing audio. */
    uint32_t graph_rate;   /* PipeWire's graph is forced to this rate, unless it is zero. */
} stream_format;

/* The caller sets the first two fields of a zeroed stream. */
typedef struct {
    sound_device device;
    sound_direction direction;
    PaStream *handle;   /* It is NULL while the stream is closed. */
    uint64_t card_key;  /* This is alsa_card_key of the card behind an open input, or zero. */
    bool has_lost_jack; /* Its JACK server has died, and PortAudio cannot connect to another. */
} sound_stream;

/* Call this on the main thread before any other thread exists. */
void sound_stream_prepare_environment(void);

/* Starts PortAudio and returns the devices that it has found. */
const device_list *sound_stream_initialise(void);

/* Tells this module of a newer list, from which it learns whether a JACK server has died. Any thread may call
 * this. */
void sound_stream_note_devices(const device_list *list);

/* Stops PortAudio if that is safe. It is the sound thread's last job. */
void sound_stream_terminate(void *unused);

/* Makes a JACK device that is newer than PortAudio's list reachable. Other devices always are. */
bool sound_stream_reach(sound_stream *stream, error_text *error);

/* Asks whether the device would open in this format. */
sound_result sound_stream_test(sound_stream *stream, const stream_format *format);

sound_result sound_stream_open(sound_stream *stream, const stream_format *format, PaStreamCallback *callback,
                               void *context);

/* Starts an open stream, or closes it on failure. */
bool sound_stream_start(sound_stream *stream);

/* It accepts a closed stream. */
void sound_stream_close(sound_stream *stream);

/* Says why a device would not open, and what to do. Any thread may call this. */
void sound_stream_explain(const sound_stream *stream, sound_result result, error_text *error);

#endif
