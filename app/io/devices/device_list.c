#include "device_list.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common.h"
#include "text.h"

bool device_serves(const sound_device *device, sound_direction direction)
{
    return device->channels[direction] > 0 || device->is_busy[direction];
}

bool device_is_on_jack(const sound_device *device)
{
    return strncmp(device->identity.host_api, "JACK", 4) == 0;
}

bool device_is_stock_alias(const sound_device *device)
{
    static const char *const names[] = {"sysdefault", "front", "iec958", "spdif", "dsnoop", "jack"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (device->kind == DEVICE_DIRECT && strcmp(device->identity.name, names[i]) == 0)
            return true;
    return false;
}

void device_list_add(device_list *list, const sound_device *device)
{
    if (list->count < MAX_SOUND_DEVICES)
        list->at[list->count++] = *device;
}

static bool share_a_direction(const sound_device *a, const sound_device *b)
{
    return (device_serves(a, SOUND_INPUT) && device_serves(b, SOUND_INPUT)) ||
           (device_serves(a, SOUND_OUTPUT) && device_serves(b, SOUND_OUTPUT));
}

static void number_device(sound_device *device, uint32_t number)
{
    char suffix[16];
    char *name = device->identity.name;
    const size_t length = (size_t)snprintf(suffix, sizeof suffix, " (%u)", number);
    text_copy(name, NAME_SIZE - length, name);
    memcpy(name + strlen(name), suffix, length + 1);
}

static void distinguish_duplicates(device_list *list)
{
    uint32_t numbers[MAX_SOUND_DEVICES] = {0};
    bool shares_model[MAX_SOUND_DEVICES] = {0};
    for (uint32_t later = 0; later < list->count; later++) {
        for (uint32_t earlier = 0; earlier < later; earlier++) {
            const sound_device *a = &list->at[earlier], *b = &list->at[later];
            if (!share_a_direction(a, b))
                continue;
            if (device_has_same_model(&a->identity, &b->identity))
                shares_model[earlier] = shares_model[later] = true;
            if (a->kind != DEVICE_DIRECT && a->kind == b->kind &&
                strcmp(a->identity.name, b->identity.name) == 0) {
                numbers[earlier] = MAX(numbers[earlier], 1);
                numbers[later] = numbers[earlier] + 1;
            }
        }
    }
    for (uint32_t i = 0; i < list->count; i++) {
        if (numbers[i] > 0)
            number_device(&list->at[i], numbers[i]);
        if (shares_model[i])
            *list->at[i].identity.model = '\0';
    }
}

/* Newer PortAudio lists the server's devices itself, but cannot reconnect to the server, and delivers their
 * audio in bursts. They are always reached as the server's own entries instead. */
static bool leads_to_server(const sound_device *device, const sound_server_info *server)
{
    return strcmp(device->identity.host_api, HOST_API_SERVER) == 0 ||
           (server->answers && device_name_means_default(device->identity.name));
}

void device_list_merge(device_list *merged, const device_list *on_server, const device_list *direct)
{
    assert(merged != on_server && merged != direct);
    merged->server = on_server->server;
    merged->count = 0;
    for (device_kind kind = 0; kind < DEVICE_DIRECT; kind++)
        for (uint32_t i = 0; i < on_server->count; i++)
            if (on_server->at[i].kind == kind)
                device_list_add(merged, &on_server->at[i]);
    for (uint32_t i = 0; i < direct->count; i++) {
        sound_device device = direct->at[i];
        if (merged->server.answers)
            device.is_default[SOUND_INPUT] = device.is_default[SOUND_OUTPUT] = false;
        if (!leads_to_server(&device, &merged->server))
            device_list_add(merged, &device);
    }
    distinguish_duplicates(merged);
}

const sound_device *device_list_find(const device_list *list, sound_direction direction,
                                     const device_identity *identity)
{
    const sound_device *same_model = NULL;
    for (const sound_device *device = list->at; device < list->at + list->count; device++) {
        if (!device_serves(device, direction))
            continue;
        if (device_has_same_id(&device->identity, identity))
            return device;
        if (device_has_same_model(&device->identity, identity))
            same_model = device;
    }
    return same_model;
}
