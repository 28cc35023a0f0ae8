/* Preloaded, this gives ALSA sound cards. Card N exists while there is a file `cards/N`, which holds its name
 * and, on the next line, the ALSA device that stands for it. It is busy while there is a file `cards/N.busy`.
 */
#include <alsa/asoundlib.h>
#include <dlfcn.h>

enum { CARDS = 8, LINE = 64 };

typedef struct {
    char name[LINE], device[LINE];
} fake_card;

static char controls[CARDS];
static _Thread_local fake_card last_described;

static int read_card(long number, fake_card *card)
{
    char path[LINE];
    snprintf(path, sizeof path, "cards/%ld", number);
    FILE *file = fopen(path, "r");
    if (!file)
        return -ENODEV;
    const int fields = fscanf(file, "%63[^\n] %63s", card->name, card->device);
    fclose(file);
    return fields == 2 ? 0 : -ENODEV;
}

static long card_number(const char *address)
{
    return strncmp(address, "hw:", 3) == 0 ? strtol(address + 3, NULL, 10) : -1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int snd_card_next(int *number)
{
    for (int next = *number + 1; next < CARDS; next++) {
        if (read_card(next, &(fake_card){0}) == 0) {
            *number = next;
            return 0;
        }
    }
    *number = -1;
    return 0;
}

int snd_card_get_name(int number, char **name)
{
    fake_card card;
    const int result = read_card(number, &card);
    if (result == 0)
        *name = strdup(card.name);
    return result;
}

int snd_ctl_open(snd_ctl_t **control, const char *address, int mode)
{
    (void)mode;
    const int result = read_card(card_number(address), &last_described);
    if (result == 0)
        *control = (snd_ctl_t *)&controls[card_number(address)];
    return result;
}

int snd_ctl_close(snd_ctl_t *control)
{
    (void)control;
    return 0;
}

int snd_ctl_card_info(snd_ctl_t *control, snd_ctl_card_info_t *info)
{
    (void)control, (void)info;
    return 0;
}

const char *snd_ctl_card_info_get_name(const snd_ctl_card_info_t *info)
{
    (void)info;
    return last_described.name;
}

int snd_ctl_pcm_next_device(snd_ctl_t *control, int *device)
{
    (void)control;
    *device = *device < 0 ? 0 : -1;
    return 0;
}

int snd_ctl_pcm_info(snd_ctl_t *control, snd_pcm_info_t *info)
{
    (void)control;
    return snd_pcm_info_get_stream(info) == SND_PCM_STREAM_CAPTURE ? 0 : -ENOENT;
}

const char *snd_pcm_info_get_name(const snd_pcm_info_t *info)
{
    (void)info;
    return "USB Audio";
}

int snd_pcm_open(snd_pcm_t **pcm, const char *name, snd_pcm_stream_t stream, int mode)
{
    __typeof__(snd_pcm_open) *real;
    *(void **)&real = dlsym(RTLD_NEXT, "snd_pcm_open");
    const long number = card_number(name);
    if (number < 0)
        return real(pcm, name, stream, mode);
    char busy[LINE];
    snprintf(busy, sizeof busy, "cards/%ld.busy", number);
    fake_card card;
    if (read_card(number, &card) != 0)
        return -ENODEV;
    if (access(busy, F_OK) == 0)
        return -EBUSY;
    return real(pcm, card.device, stream, mode);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
