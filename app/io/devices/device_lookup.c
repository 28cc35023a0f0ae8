#include "device_lookup.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define SEE_THE_LIST "`wavefall devices` lists them"

static const char *const nouns[SOUND_DIRECTIONS] = {"input", "output"};

/* The environment can name another default than the desktop's, as it can for any program. */
static const char *default_variable(sound_direction direction, const char *name)
{
    static const char *const pulse_variables[SOUND_DIRECTIONS] = {"PULSE_SOURCE", "PULSE_SINK"};
    const char *variables[] = {pulse_variables[direction], "PIPEWIRE_NODE"};
    const size_t first = strcmp(name, "pipewire") == 0;
    for (size_t i = 0; i < COUNT(variables); i++) {
        const char *variable = variables[(first + i) % COUNT(variables)], *value = getenv(variable);
        if (value && *value && strcmp(value, "@DEFAULT_SOURCE@") != 0 && strcmp(value, "@DEFAULT_SINK@") != 0)
            return variable;
    }
    return NULL;
}

static bool parse_index(const char *text, unsigned long *index)
{
    char *end;
    *index = strtoul(text, &end, 10);
    return *text && !*end;
}

static bool has_server_name(const sound_device *device, const char *name)
{
    unsigned long index;
    if (device->kind == DEVICE_DIRECT)
        return false;
    if (parse_index(name, &index))
        return index == device->server_index;
    if (strcmp(name, "@DEFAULT_MONITOR@") == 0)
        return device->hears_default_output;
    const device_identity named = device_identity_of(name, HOST_API_SERVER);
    return device_has_same_id(&device->identity, &named);
}

static const sound_device *find_default_monitor(const device_list *list, error_text *error)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->at[i].hears_default_output)
            return &list->at[i];
    error_set(error, "nothing can hear what is playing; that needs PulseAudio or PipeWire, and an output");
    return NULL;
}

/* PipeWire makes an output the default input when the last microphone goes. That is no user's choice. */
static const sound_device *find_desktop_default(const device_list *list, sound_direction direction,
                                                error_text *error)
{
    const sound_device *first = NULL;
    for (const sound_device *device = list->at; device < list->at + list->count; device++) {
        if (!device_serves(device, direction) || device->kind == DEVICE_MONITOR)
            continue;
        if (device->is_default[direction])
            return device;
        if (!first)
            first = device;
    }
    if (first && !list->server.answers)
        return first;
    if (first)
        error_set(error, "the desktop has no default %s; choose one by name, as " SEE_THE_LIST,
                  direction == SOUND_INPUT ? "microphone" : "output");
    else if (direction == SOUND_INPUT)
        error_set(error, "no microphone was found; connect one, or try --signal demo");
    else
        error_set(error, "there is no sound output; connect one");
    return NULL;
}

static const sound_device *find_default(const device_list *list, sound_direction direction, const char *name,
                                        error_text *error)
{
    const char *variable = default_variable(direction, name);
    if (!variable || !list->server.answers)
        return find_desktop_default(list, direction, error);
    const char *value = getenv(variable);
    assert(value);
    for (const sound_device *device = list->at; device < list->at + list->count; device++)
        if (device_serves(device, direction) && has_server_name(device, value))
            return device;
    /* PIPEWIRE_NODE is one variable for both directions, and usually names a microphone. */
    if (direction == SOUND_OUTPUT && strcmp(variable, "PIPEWIRE_NODE") == 0)
        return find_desktop_default(list, direction, error);
    error_set(error, "there is no %s \"%s\", which %s names; unset that, or choose one as " SEE_THE_LIST,
              nouns[direction], value, variable);
    return NULL;
}

static const sound_device *find_whole_name(const device_list *list, sound_direction direction,
                                           const device_identity *wanted)
{
    for (const sound_device *device = list->at; device < list->at + list->count; device++)
        if (device_serves(device, direction) && device_has_same_name(&device->identity, wanted))
            return device;
    return device_list_find(list, direction, wanted);
}

/* A card is listed both as the server's device and as ALSA's, and a headset also has a monitor. So a part of
 * a name has to be unique only among the first kind of device that has it. */
static const sound_device *find_part_of_name(const device_list *list, sound_direction direction,
                                             const char *part, error_text *error)
{
    static const device_kind preferred[DEVICE_KINDS] = {DEVICE_ON_SERVER, DEVICE_DIRECT, DEVICE_MONITOR};
    for (size_t rank = 0; rank < DEVICE_KINDS; rank++) {
        const sound_device *found = NULL;
        for (const sound_device *device = list->at; device < list->at + list->count; device++) {
            if (device->kind != preferred[rank] || !device_serves(device, direction) ||
                !strcasestr(device->identity.name, part))
                continue;
            if (device->kind == DEVICE_MONITOR && strcasestr(WHAT_IS_PLAYING, part))
                return find_default_monitor(list, error);
            if (found) {
                error_set(error, "\"%s\" could be \"%s\" or \"%s\"; give more of the name", part,
                          found->identity.name, device->identity.name);
                return NULL;
            }
            found = device;
        }
        if (found)
            return found;
    }
    return NULL;
}

const sound_device *device_lookup(const device_list *list, sound_direction direction,
                                  const device_identity *wanted, error_text *error)
{
    const char *name = wanted->name;
    error_set(error, "there is no %s \"%s\"; " SEE_THE_LIST, nouns[direction], name);
    if (!*name || (list->server.answers && device_name_means_default(name)))
        return find_default(list, direction, name, error);
    if (direction == SOUND_INPUT && strcmp(name, WHAT_IS_PLAYING) == 0)
        return find_default_monitor(list, error);
    if (strcmp(wanted->id, name) != 0 && *wanted->host_api)
        return device_list_find(list, direction, wanted);

    const sound_device *named = find_whole_name(list, direction, wanted);
    if (named || *wanted->host_api)
        return named;
    unsigned long index;
    const bool is_index = parse_index(name, &index);
    if (is_index && index < list->count)
        return device_serves(&list->at[index], direction) ? &list->at[index] : NULL;
    return find_part_of_name(list, direction, name, error);
}
