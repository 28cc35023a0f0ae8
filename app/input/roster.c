#include "roster.h"

#include <alsa/asoundlib.h>
#include <pa_linux_alsa.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

/* PortAudio lists every device in ALSA's configuration that opens, and this one opens if a server answers. */
static void define_monitor(void)
{
    static const char text[] =
        "pcm.'" WHAT_IS_PLAYING "' { type asym capture.pcm { type pulse device '@DEFAULT_MONITOR@' } }";
    snd_input_t *definition;
    if (snd_config_update() >= 0 && snd_input_buffer_open(&definition, text, -1) == 0) {
        snd_config_load(snd_config, definition);
        snd_input_close(definition);
    }
}

bool roster_initialise(sound_list *list)
{
    define_monitor();
    PaAlsa_SetNumPeriods(64); /* many short ones make a long buffer, which is safe, that delivers promptly */
    const bool initialised = Pa_Initialize() == paNoError;
    const PaDeviceIndex count = initialised ? Pa_GetDeviceCount() : 0;
    list->count = (uint32_t)CLAMP(count, 0, MAX_SOUND_DEVICES);
    for (PaDeviceIndex i = 0; i < (PaDeviceIndex)list->count; i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        sound_device *device = &list->at[i];
        *device = (sound_device){.inputs = (uint32_t)info->maxInputChannels,
                                 .outputs = (uint32_t)info->maxOutputChannels,
                                 .rate = info->defaultSampleRate,
                                 .default_input = i == Pa_GetDefaultInputDevice(),
                                 .default_output = i == Pa_GetDefaultOutputDevice()};
        snprintf(device->name, sizeof device->name, "%s", info->name);
        snprintf(device->host_api, sizeof device->host_api, "%s", Pa_GetHostApiInfo(info->hostApi)->name);
    }
    return initialised;
}

int run_scout(void)
{
    static sound_list list;
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* a frozen server would keep it waiting for minutes */
    FILE *report = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO); /* JACK prints there */
    if (roster_initialise(&list))
        Pa_Terminate();
    return report && fwrite(&list, sizeof list, 1, report) && !fclose(report) ? EXIT_DONE : EXIT_FAILED;
}

bool roster_scout(sound_list *list)
{
    FILE *report = tmpfile();
    if (!report)
        return false;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(report), STDOUT_FILENO);
    pid_t scout;
    if (!posix_spawn(&scout, "/proc/self/exe", &files, NULL, (char *[]){(char[]){SCOUT_NAME}, NULL}, environ))
        waitpid(scout, NULL, 0);
    posix_spawn_file_actions_destroy(&files);
    const bool whole = pread(fileno(report), list, sizeof *list, 0) == sizeof *list;
    fclose(report);
    return whole;
}

const sound_device *roster_find(const sound_list *list, const sound_device *device)
{
    for (const sound_device *other = list->at; other < list->at + list->count; other++)
        if (strcmp(other->name, device->name) == 0 && strcmp(other->host_api, device->host_api) == 0)
            return other;
    return NULL;
}
