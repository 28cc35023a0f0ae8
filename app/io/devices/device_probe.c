#include "device_probe.h"

#include <portaudio.h>
#include <stdlib.h>

#include "alsa_cards.h"
#include "process.h"

#define PROBE_S 8.0 /* Many sound cards take a few seconds to list. */

bool device_probe_initialise(device_list *list)
{
    list->count = 0;
    /* PortAudio 19.6 aborts unless at least one of ALSA's devices fails to open. */
    alsa_define("pcm.!wavefall-placeholder { type empty }");
    alsa_forget_converters();
    if (Pa_Initialize() != paNoError)
        return false;
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        const sound_device device = {
            .identity = device_identity_of(info->name, Pa_GetHostApiInfo(info->hostApi)->name),
            .kind = DEVICE_DIRECT,
            .channels = {[SOUND_INPUT] = (uint32_t)info->maxInputChannels,
                         [SOUND_OUTPUT] = (uint32_t)info->maxOutputChannels},
            .rate = (uint32_t)info->defaultSampleRate,
            .is_default = {[SOUND_INPUT] = i == Pa_GetDefaultInputDevice(),
                           [SOUND_OUTPUT] = i == Pa_GetDefaultOutputDevice()},
        };
        device_list_add(list, &device);
    }
    alsa_add_busy_cards(list);
    return true;
}

int device_probe_main(void)
{
    static device_list list;
    FILE *reply = process_begin_reply();
    if (!reply)
        return EXIT_FAILURE;
    if (device_probe_initialise(&list))
        Pa_Terminate();
    const bool written = fwrite(&list, sizeof list, 1, reply) == 1;
    const bool closed = fclose(reply) == 0;
    return written && closed ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool device_probe_in_subprocess(device_list *list)
{
    char name[] = DEVICE_PROBE_NAME;
    return process_read_output(PROCESS_SELF, (char *[]){name, NULL}, list, sizeof *list, PROBE_S) ==
           sizeof *list;
}
