/* Keeps the one current list of sound devices, both the server's and PortAudio's. Any thread may call these
 * functions. */
#ifndef WF_IO_DEVICE_MONITOR_H
#define WF_IO_DEVICE_MONITOR_H

#include <stdatomic.h>

#include "device_list.h"
#include "error_text.h"

/* Starts to make the list, and from then on keeps it current as cards are connected and removed. The server's
 * devices are kept current in any case. */
void device_monitor_follow(void);

/* Has PortAudio's devices listed again in the background, if they are being followed. JACK's clients and
 * ALSA's aliases announce no changes. */
void device_monitor_request_probe(void);

/* Lists PortAudio's devices again now, and waits for the result. */
void device_monitor_probe(void);

/* Brings `list` up to date without waiting. It returns false if the list was current, or if there is none
 * yet. */
bool device_monitor_update(device_list *list);

/* Waits for the first list, and brings `list` up to date. It gives up when `cancelled` is set or, if that is
 * NULL, after some seconds. */
bool device_monitor_await(device_list *list, const atomic_bool *cancelled, error_text *error);

/* Waits in the same way, and finds the device as device_lookup does. It looks at the cards again if they have
 * changed, or if the device is missing or busy. `server` may be NULL. */
bool device_monitor_find(sound_direction direction, const device_identity *wanted,
                         const atomic_bool *cancelled, sound_device *found, sound_server_info *server,
                         error_text *error);

#endif
