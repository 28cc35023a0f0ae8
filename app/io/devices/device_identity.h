/* An identity names a sound device, and lets it be recognised after it has been disconnected. */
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
    char id[NAME_SIZE];           /* It is unique at any one time, but may change with the USB port. */
    char model[NAME_SIZE];        /* It is the same in any port. It is empty if two devices would share it. */
} device_identity;

/* Returns the identity of a device that has nothing but a name, as ALSA's and JACK's do. Its model is the
 * name without any ALSA card number. */
device_identity device_identity_of(const char *name, const char *host_api);

bool device_has_same_name(const device_identity *a, const device_identity *b);
/* An id that has passed to a device of another model does not count. */
bool device_has_same_id(const device_identity *a, const device_identity *b);
bool device_has_same_model(const device_identity *a, const device_identity *b);
/* Returns whether the ids and host APIs are equal. Here an empty host API does not match any other. */
bool device_is_same_entry(const device_identity *a, const device_identity *b);

/* Returns the part such as "hw:2,0)" of a name that ends so, and NULL for any other name. */
const char *device_hardware_address(const char *name);

/* Returns whether the name stands for whichever device is the default, as "default" and "pulse" do. */
bool device_name_means_default(const char *name);

#endif
