/* A device list describes the sound devices that exist at one time. */
#ifndef WF_IO_DEVICE_LIST_H
#define WF_IO_DEVICE_LIST_H

#include <stdint.h>

#include "device_identity.h"

enum { MAX_SOUND_DEVICES = 120, MAX_SERVER_CHANNELS = 32 };

/* The name of a monitor is this, a colon and the name of its output. */
#define WHAT_IS_PLAYING "What is playing"

typedef enum { SOUND_INPUT, SOUND_OUTPUT, SOUND_DIRECTIONS } sound_direction;

/* The kinds are in the order in which they are listed. */
typedef enum {
    DEVICE_ON_SERVER, /* It is a microphone or an output of PulseAudio or PipeWire. */
    DEVICE_MONITOR,   /* It is the input that hears one of the server's outputs. */
    DEVICE_DIRECT,    /* PortAudio lists it, as a card, an ALSA alias or a JACK client. */
    DEVICE_KINDS
} device_kind;

typedef struct {
    device_identity identity;
    device_kind kind;
    uint32_t channels[SOUND_DIRECTIONS];
    uint32_t rate;
    bool is_default[SOUND_DIRECTIONS];
    bool is_busy[SOUND_DIRECTIONS]; /* Another program holds the card, so its format is unknown. */

    /* The rest applies to a server's devices. */
    bool hears_default_output;
    uint32_t server_index;
    int8_t channel_map[MAX_SERVER_CHANNELS]; /* These are PulseAudio's channel positions. */
} sound_device;

typedef struct {
    bool answers;
    bool is_pipewire;
    uint32_t default_rate; /* PipeWire's graph runs at this rate unless one is forced. */
    uint32_t forced_rate;  /* It is the highest that another program's stream forces, or zero. */
} sound_server_info;

typedef struct {
    uint32_t serial; /* It changes with every change to the list. */
    sound_server_info server;
    uint32_t count;
    sound_device at[MAX_SOUND_DEVICES];
} device_list;

bool device_serves(const sound_device *device, sound_direction direction);
bool device_is_on_jack(const sound_device *device);

/* Returns whether it is one of the aliases for the first card or for JACK that every ALSA installation
 * defines. */
bool device_is_stock_alias(const sound_device *device);

/* A device that does not fit is left out. */
void device_list_add(device_list *list, const sound_device *device);

/* Joins the server's devices and PortAudio's, without those of PortAudio's that only lead to the server.
 * Devices that would be mistaken for each other are numbered, and lose their model. */
void device_list_merge(device_list *merged, const device_list *on_server, const device_list *direct);

/* Finds the device with this id or, failing that, with this model. Returns NULL if there is none. */
const sound_device *device_list_find(const device_list *list, sound_direction direction,
                                     const device_identity *identity);

#endif
