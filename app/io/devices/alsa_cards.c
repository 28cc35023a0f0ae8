#include "alsa_cards.h"

#include <alsa/asoundlib.h>

#include "common.h"
#include "text.h"

static const snd_pcm_stream_t streams[SOUND_DIRECTIONS] = {SND_PCM_STREAM_CAPTURE, SND_PCM_STREAM_PLAYBACK};

bool alsa_define(const char *text)
{
    snd_input_t *definition;
    if (snd_config_update() < 0)
        return false;
    if (snd_input_buffer_open(&definition, text, -1) < 0)
        return false;
    const int result = snd_config_load(snd_config, definition);
    snd_input_close(definition);
    return result >= 0;
}

void alsa_forget_converters(void)
{
    static const char *const keys[] = {"pcm.lavrate", "pcm.samplerate", "pcm.speexrate", "pcm.speex",
                                       "pcm.upmix",   "pcm.vdownmix",   "pcm.a52"};
    if (snd_config_update() < 0)
        return;
    for (size_t i = 0; i < COUNT(keys); i++) {
        snd_config_t *definition;
        if (snd_config_search(snd_config, keys[i], &definition) == 0)
            snd_config_delete(definition);
    }
}

static int next_card(int card)
{
    if (snd_card_next(&card) != 0)
        return -1;
    return card;
}

static int next_pcm(snd_ctl_t *control, int pcm)
{
    if (snd_ctl_pcm_next_device(control, &pcm) != 0)
        return -1;
    return pcm;
}

static bool is_busy(const char *name, sound_direction direction)
{
    snd_pcm_t *pcm;
    const int result = snd_pcm_open(&pcm, name, streams[direction], SND_PCM_NONBLOCK);
    if (result == 0)
        snd_pcm_close(pcm);
    return result == -EBUSY;
}

static sound_device *find_by_address(device_list *list, const char *address)
{
    const size_t length = strlen(address);
    for (sound_device *device = list->at; device < list->at + list->count; device++) {
        const char *own = device_hardware_address(device->identity.name);
        if (own && strncmp(own, address, length) == 0 && own[length] == ')')
            return device;
    }
    return NULL;
}

/* PortAudio does not repeat the words that a PCM's name shares with its card's. The same name is made here,
 * so that a card keeps its identity while it is busy. */
static const char *without_card_words(const char *pcm_name, const char *card_name)
{
    while (*card_name) {
        const size_t length = strcspn(card_name, " ");
        if (strncmp(pcm_name, card_name, length) == 0 && strcspn(pcm_name, " ") == length)
            pcm_name += length + strspn(pcm_name + length, " ");
        card_name += length + strspn(card_name + length, " ");
    }
    if (strncmp(pcm_name, "- ", 2) == 0 || strncmp(pcm_name, ": ", 2) == 0)
        pcm_name += 2;
    return *pcm_name ? pcm_name : "-";
}

static void add_if_busy(device_list *list, snd_ctl_t *control, const char *card_name, int card, int pcm,
                        sound_direction direction)
{
    char address[32], name[NAME_SIZE];
    snprintf(address, sizeof address, "hw:%d,%d", card, pcm);
    sound_device *listed = find_by_address(list, address);
    if (listed && device_serves(listed, direction))
        return;
    snd_pcm_info_t *info;
    if (snd_pcm_info_malloc(&info) < 0)
        return;
    snd_pcm_info_set_device(info, (unsigned)pcm);
    snd_pcm_info_set_stream(info, streams[direction]);
    const bool exists = snd_ctl_pcm_info(control, info) == 0;
    snprintf(name, sizeof name, "%s: %s (%s)", card_name,
             without_card_words(snd_pcm_info_get_name(info), card_name), address);
    snd_pcm_info_free(info);
    if (!exists || !is_busy(address, direction))
        return;

    sound_device unlisted = {.identity = device_identity_of(name, HOST_API_ALSA), .kind = DEVICE_DIRECT};
    unlisted.is_busy[direction] = true;
    if (listed)
        listed->is_busy[direction] = true;
    else
        device_list_add(list, &unlisted);
}

static void add_busy_pcms(device_list *list, int card)
{
    char address[32], *card_name;
    snprintf(address, sizeof address, "hw:%d", card);
    if (snd_card_get_name(card, &card_name) < 0)
        return;
    snd_ctl_t *control;
    if (snd_ctl_open(&control, address, 0) == 0) {
        for (int pcm = next_pcm(control, -1); pcm >= 0; pcm = next_pcm(control, pcm))
            for (sound_direction direction = 0; direction < SOUND_DIRECTIONS; direction++)
                add_if_busy(list, control, card_name, card, pcm, direction);
        snd_ctl_close(control);
    }
    free(card_name);
}

void alsa_add_busy_cards(device_list *list)
{
    for (int card = next_card(-1); card >= 0; card = next_card(card))
        add_busy_pcms(list, card);
}

/* Only a defined alias is opened, because ALSA would take other text for a plug-in and its arguments. */
bool alsa_alias_is_busy(const char *name, sound_direction direction)
{
    char key[NAME_SIZE + 8];
    snd_config_t *definition;
    snprintf(key, sizeof key, "pcm.%s", name);
    if (snd_config_update() < 0)
        return false;
    if (snd_config_search(snd_config, key, &definition) < 0)
        return false;
    return is_busy(name, direction);
}

uint64_t alsa_card_key(int card)
{
    char *name;
    if (card < 0)
        return 0;
    if (snd_card_get_name(card, &name) < 0)
        return 0;
    const uint64_t key = text_hash(name);
    free(name);
    return key;
}

uint64_t alsa_cards_signature(void)
{
    uint64_t signature = 0;
    for (int card = next_card(-1); card >= 0; card = next_card(card))
        signature += alsa_card_key(card) * (2 * (uint64_t)card + 1);
    return signature;
}
