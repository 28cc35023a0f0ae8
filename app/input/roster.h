/* The sound devices that there are. */
#ifndef WF_APP_ROSTER_H
#define WF_APP_ROSTER_H

#include "input.h"

enum { MAX_SOUND_DEVICES = 120 };

/* The input that hears the default output, where PulseAudio or PipeWire runs. */
#define WHAT_IS_PLAYING "What is playing"

typedef struct {
    char name[NAME_SIZE];
    char host_api[64];
    uint32_t inputs, outputs;
    double rate;
    bool default_input, default_output;
} sound_device;

typedef struct {
    uint32_t serial;
    uint32_t count;
    sound_device at[MAX_SOUND_DEVICES];
} sound_list;

/* Initialises PortAudio and lists its devices by their indices. On failure there are none. */
bool roster_initialise(sound_list *list);

/* PortAudio finds new devices only by restarting, which closes every stream. So this has another process of
 * the program look, and waits for it. */
bool roster_scout(sound_list *list);

/* That process has this name, and runs this instead of any command. */
#define SCOUT_NAME "wavefall-scout"
int run_scout(void);

/* NULL if it is not there. */
const sound_device *roster_find(const sound_list *list, const sound_device *device);

#endif
