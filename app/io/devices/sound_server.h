/* Follows the devices of PulseAudio or PipeWire, which both answer libpulse. */
#ifndef WF_IO_SOUND_SERVER_H
#define WF_IO_SOUND_SERVER_H

#include "device_list.h"

typedef void sound_server_listener(const device_list *devices);

/* Starts a thread that lasts as long as the process. The thread calls the listener with the first list and
 * after every change. The list is empty while no server answers, and the thread keeps trying to connect.
 * Returns false if the thread cannot start. Call it only once. */
bool sound_server_follow(sound_server_listener *listener);

#endif
