/* Lists the devices that PortAudio finds. */
#ifndef WF_IO_DEVICE_PROBE_H
#define WF_IO_DEVICE_PROBE_H

#include "device_list.h"

/* Initialises PortAudio and lists its devices, followed by the cards that are busy. It returns false if
 * PortAudio does not start. */
bool device_probe_initialise(device_list *list);

/* PortAudio finds new devices only by restarting, which closes every stream. So this has a second process of
 * the program make the list, and waits for it. It returns false if that fails or hangs. */
bool device_probe_in_subprocess(device_list *list);

/* The second process has this name, and runs device_probe_main instead of any command. */
#define DEVICE_PROBE_NAME "wavefall-probe"
int device_probe_main(void);

#endif
