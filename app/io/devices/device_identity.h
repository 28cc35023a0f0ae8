/* How a sound device is named, and how it is known again after it has been away. */
#ifndef WF_IO_DEVICE_IDENTITY_H
#define WF_IO_DEVICE_IDENTITY_H

#include <stdbool.h>

enum { NAME_SIZE = 256, HOST_API_SIZE = 64 };

#define HOST_API_ALSA "ALSA"
/* PipeWire's devices have this too, because they are reached through PulseAudio's protocol. */
#define HOST_API_SERVER "PulseAudio"

typedef struct {
    char name[NAME_SIZE];         /* The user sees and types this. */
    char host_api[HOST_API_SIZE]; /* It is empty in an identity that was typed. */
    char id[NAME_SIZE];           /* No two devices have the same at once, but another port may change it. */
    char model[NAME_SIZE];        /* It survives another port. It is empty if two devices would share it. */
} device_identity;

/* The identity of a device that has nothing but a name, as ALSA's and JACK's do. Its model is the name
 * without any ALSA card number. */
device_identity device_identity_of(const char *name, const char *host_api);

bool device_has_same_name(const device_identity *a, const device_identity *b);
/* An id that has passed to a device of another model does not count. */
bool device_has_same_id(const device_identity *a, const device_identity *b);
bool device_has_same_model(const device_identity *a, const device_identity *b);
/* Whether they are the same as written, without allowing for anything that was left out. */
bool device_is_same_entry(const device_identity *a, const device_identity *b);

/* Points at "hw:2,0)" within a name that ends so, and is NULL for any other name. */
const char *device_hardware_address(const char *name);

/* Whether the name stands for whichever device is the default, such as "default" or "pulse". */
bool device_name_means_default(const char *name);

#endif
