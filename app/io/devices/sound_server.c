#include "sound_server.h"

#include <assert.h>
#include <ctype.h>
#include <pulse/pulseaudio.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "pulse_stream.h"
#include "text.h"
#include "thread.h"

#define RECONNECT_S 0.25
#define LOOK_FOR_SERVER_S 2.0

_Static_assert(MAX_SERVER_CHANNELS == PA_CHANNELS_MAX, "a channel map holds every position");

typedef struct {
    sound_server_listener *listener;
    pa_mainloop *loop;
    pa_context *context;
    bool has_answered; /* A server has answered at some time. */
    bool is_stale;     /* The server has reported a change since the list was last asked for. */
    device_list list;
    char default_ids[SOUND_DIRECTIONS][NAME_SIZE];
} server_client;

/* Sets a device's name from its description, which may hold any byte. */
static void set_name(sound_device *device, const char *prefix, const char *description)
{
    char *name = device->identity.name;
    text_copy(name, NAME_SIZE, prefix);
    text_copy(name + strlen(name), NAME_SIZE - strlen(name), description);
    for (; *name; name++)
        if (iscntrl((unsigned char)*name))
            *name = ' ';
}

/* A server's name for a device may hold the USB port or the card number. Its description and serial number
 * hold neither. */
static void set_model(sound_device *device, const char *description, const pa_proplist *properties)
{
    const char *serial = pa_proplist_gets(properties, PA_PROP_DEVICE_SERIAL);
    char model[2 * NAME_SIZE];
    text_copy_key(model, NAME_SIZE, description);
    if (serial) {
        char *end = model + strlen(model);
        *end = ' ';
        text_copy_key(end + 1, NAME_SIZE, serial);
    }
    text_copy_key(device->identity.model, NAME_SIZE, model);
}

static const char *text_or(const char *text, const char *fallback)
{
    return text && *text ? text : fallback;
}

static sound_device server_device(const server_client *client, sound_direction direction, uint32_t index,
                                  const char *name, const char *description, const pa_proplist *properties,
                                  const pa_sample_spec *format)
{
    sound_device device = {.identity.host_api = HOST_API_SERVER, .server_index = index, .rate = format->rate};
    text_copy_key(device.identity.id, NAME_SIZE, name);
    description = text_or(description, name);
    set_name(&device, "", description);
    set_model(&device, description, properties);
    device.channels[direction] = format->channels;
    device.is_default[direction] = strcmp(device.identity.id, client->default_ids[direction]) == 0;
    return device;
}

static void on_server_info(pa_context *context, const pa_server_info *info, void *argument)
{
    (void)context;
    server_client *client = argument;
    if (!info)
        return;
    client->list.server = (sound_server_info){
        .answers = true,
        .is_pipewire = info->server_name && strstr(info->server_name, "PipeWire"),
        .default_rate = info->sample_spec.rate,
    };
    text_copy_key(client->default_ids[SOUND_INPUT], NAME_SIZE, text_or(info->default_source_name, ""));
    text_copy_key(client->default_ids[SOUND_OUTPUT], NAME_SIZE, text_or(info->default_sink_name, ""));
}

static void on_sink(pa_context *context, const pa_sink_info *info, int at_end, void *argument)
{
    (void)context;
    server_client *client = argument;
    if (at_end)
        return;
    const sound_device device = server_device(client, SOUND_OUTPUT, info->index, info->name,
                                              info->description, info->proplist, &info->sample_spec);
    device_list_add(&client->list, &device);
}

static const sound_device *find_sink(const device_list *list, uint32_t index)
{
    for (const sound_device *device = list->at; device < list->at + list->count; device++)
        if (device_serves(device, SOUND_OUTPUT) && device->server_index == index)
            return device;
    return NULL;
}

static void on_source(pa_context *context, const pa_source_info *info, int at_end, void *argument)
{
    (void)context;
    server_client *client = argument;
    if (at_end)
        return;
    sound_device device = server_device(client, SOUND_INPUT, info->index, info->name, info->description,
                                        info->proplist, &info->sample_spec);
    for (uint32_t channel = 0; channel < info->channel_map.channels; channel++)
        device.channel_map[channel] = (int8_t)info->channel_map.map[channel];

    if (info->monitor_of_sink != PA_INVALID_INDEX) {
        const sound_device *sink = find_sink(&client->list, info->monitor_of_sink);
        if (!sink) /* The sink is newer than the list, so another list follows. */
            return;
        device.kind = DEVICE_MONITOR;
        device.is_default[SOUND_INPUT] = false;
        device.hears_default_output = sink->is_default[SOUND_OUTPUT];
        set_name(&device, WHAT_IS_PLAYING ": ", sink->identity.name);
    }
    device_list_add(&client->list, &device);
}

static void note_forced_rate(server_client *client, const pa_proplist *stream)
{
    const uint32_t rate = pulse_stream_rate_forced_by_other(stream);
    if (rate > client->list.server.forced_rate)
        client->list.server.forced_rate = rate;
}

static void on_sink_input(pa_context *context, const pa_sink_input_info *info, int at_end, void *client)
{
    (void)context;
    if (!at_end)
        note_forced_rate(client, info->proplist);
}

static void on_source_output(pa_context *context, const pa_source_output_info *info, int at_end, void *client)
{
    (void)context;
    if (!at_end)
        note_forced_rate(client, info->proplist);
}

static void on_change(pa_context *context, pa_subscription_event_type_t event, uint32_t index, void *client)
{
    (void)context, (void)event, (void)index;
    ((server_client *)client)->is_stale = true;
}

/* Waits for the server's next message. Returns false when the connection is over. */
static bool iterate(server_client *client)
{
    const int result = pa_mainloop_iterate(client->loop, true, NULL);
    return result >= 0 && PA_CONTEXT_IS_GOOD(pa_context_get_state(client->context));
}

static bool complete(server_client *client, pa_operation *operation)
{
    if (!operation)
        return false;
    bool connected = true;
    while (connected && pa_operation_get_state(operation) == PA_OPERATION_RUNNING)
        connected = iterate(client);
    pa_operation_unref(operation);
    return connected;
}

/* The order matters: devices are compared with the defaults, and monitors are named after their sinks. */
static bool read_list(server_client *client)
{
    pa_context *context = client->context;
    client->is_stale = false;
    client->list.count = 0;
    if (!complete(client, pa_context_get_server_info(context, on_server_info, client)))
        return false;
    if (!complete(client, pa_context_get_sink_info_list(context, on_sink, client)))
        return false;
    if (!complete(client, pa_context_get_source_info_list(context, on_source, client)))
        return false;
    if (!complete(client, pa_context_get_sink_input_info_list(context, on_sink_input, client)))
        return false;
    return complete(client, pa_context_get_source_output_info_list(context, on_source_output, client));
}

static bool connect_and_subscribe(server_client *client, pa_context_flags_t flags)
{
    const pa_subscription_mask_t changes = PA_SUBSCRIPTION_MASK_SERVER | PA_SUBSCRIPTION_MASK_SINK |
                                           PA_SUBSCRIPTION_MASK_SOURCE | PA_SUBSCRIPTION_MASK_SINK_INPUT |
                                           PA_SUBSCRIPTION_MASK_SOURCE_OUTPUT;
    bool connected = pa_context_connect(client->context, NULL, flags, NULL) >= 0;
    while (connected && pa_context_get_state(client->context) != PA_CONTEXT_READY)
        connected = iterate(client);
    if (!connected)
        return false;
    pa_context_set_subscribe_callback(client->context, on_change, client);
    return complete(client, pa_context_subscribe(client->context, changes, NULL, NULL));
}

/* Reports lists for as long as one connection lasts. */
static void follow_connection(server_client *client, pa_context_flags_t flags)
{
    client->context = pa_context_new(pa_mainloop_get_api(client->loop), "Wavefall");
    if (!client->context)
        return;
    bool connected = connect_and_subscribe(client, flags);
    while (connected) {
        if (!read_list(client))
            break;
        client->has_answered = true;
        client->listener(&client->list);
        while (connected && !client->is_stale)
            connected = iterate(client);
    }
    pa_context_disconnect(client->context);
    pa_context_unref(client->context);
}

static void *follow(void *argument)
{
    server_client *client = argument;
    /* Only the first attempt may start a server, so that one which the user stops stays stopped. */
    for (pa_context_flags_t flags = PA_CONTEXT_NOFLAGS;; flags = PA_CONTEXT_NOAUTOSPAWN) {
        follow_connection(client, flags);
        client->list.server = (sound_server_info){0};
        client->list.count = 0;
        client->listener(&client->list);
        sleep_seconds(client->has_answered ? RECONNECT_S : LOOK_FOR_SERVER_S);
    }
    return NULL;
}

bool sound_server_follow(sound_server_listener *listener)
{
    static server_client client;
    assert(listener && !client.listener);
    client.listener = listener;
    client.loop = pa_mainloop_new();
    if (!client.loop)
        return false;
    return thread_start_detached(follow, &client);
}
