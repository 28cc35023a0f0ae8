#include "device_monitor.h"

#include <stdlib.h>
#include <string.h>

#include "alsa_cards.h"
#include "clock.h"
#include "device_lookup.h"
#include "device_probe.h"
#include "interrupt.h"
#include "sound_server.h"
#include "sound_stream.h"
#include "thread_event.h"

#define CARD_CHECK_S 1.0

static struct {
    mutex lock;
    bool has_server_list, has_direct_list;
    device_list on_server, direct, merged;
    _Atomic uint32_t serial; /* This is merged.serial, which is zero until both lists exist. */
    uint64_t cards;          /* This is the signature of the cards from before `direct` was made. */
    thread_event probe_wanted;
    atomic_bool is_following;
} monitor = {.lock = MUTEX_INITIALIZER};

/* Lists are large and mostly empty, so only the part in use is copied. */
static void copy_list(device_list *to, const device_list *from)
{
    to->serial = from->serial;
    to->server = from->server;
    to->count = from->count;
    memcpy(to->at, from->at, from->count * sizeof *from->at);
}

/* The caller holds the lock. */
static void merge(void)
{
    if (!monitor.has_server_list || !monitor.has_direct_list)
        return;
    device_list_merge(&monitor.merged, &monitor.on_server, &monitor.direct);
    monitor.merged.serial++;
    monitor.serial = monitor.merged.serial;
}

static void on_server_list(const device_list *list)
{
    mutex_lock(&monitor.lock);
    const bool still_absent =
        monitor.has_server_list && !monitor.on_server.server.answers && !list->server.answers;
    if (!still_absent) {
        copy_list(&monitor.on_server, list);
        monitor.has_server_list = true;
        merge();
    }
    mutex_unlock(&monitor.lock);
}

static void publish_direct(const device_list *list, uint64_t cards)
{
    sound_stream_note_devices(list);
    mutex_lock(&monitor.lock);
    copy_list(&monitor.direct, list);
    monitor.has_direct_list = true;
    monitor.cards = cards;
    merge();
    mutex_unlock(&monitor.lock);
}

static void list_first_devices(void *unused)
{
    (void)unused;
    const uint64_t cards = alsa_cards_signature();
    publish_direct(sound_stream_initialise(), cards);
}

static void start(void)
{
    static sound_task first_list = {.job = list_first_devices};
    static const device_list no_server;
    thread_event_init(&monitor.probe_wanted);
    if (!sound_server_follow(on_server_list))
        on_server_list(&no_server);
    sound_thread_post(&first_list);
}

static void start_once(void)
{
    static once_state once = ONCE_INITIALIZER;
    run_once(&once, start);
}

/* Probes take turns, so that none finds a card busy because of another. */
void device_monitor_probe(void)
{
    static mutex turn = MUTEX_INITIALIZER;
    static device_list found;
    mutex_lock(&turn);
    const uint64_t cards = alsa_cards_signature();
    if (device_probe_in_subprocess(&found))
        publish_direct(&found, cards);
    mutex_unlock(&turn);
}

static bool have_cards_changed(void)
{
    const uint64_t cards = alsa_cards_signature();
    mutex_lock(&monitor.lock);
    const bool changed = monitor.has_direct_list && cards != monitor.cards;
    mutex_unlock(&monitor.lock);
    return changed;
}

static void *follow_cards(void *unused)
{
    for (;;) {
        const bool wanted = thread_event_wait(&monitor.probe_wanted, CARD_CHECK_S);
        if (wanted || have_cards_changed())
            device_monitor_probe();
    }
    return unused;
}

void device_monitor_follow(void)
{
    start_once();
    const bool was_following = atomic_exchange(&monitor.is_following, true);
    if (!was_following)
        thread_start_detached(follow_cards, NULL);
}

void device_monitor_request_probe(void)
{
    if (monitor.is_following)
        thread_event_signal(&monitor.probe_wanted);
}

bool device_monitor_update(device_list *list)
{
    if (list->serial == monitor.serial)
        return false;
    mutex_lock(&monitor.lock);
    copy_list(list, &monitor.merged);
    mutex_unlock(&monitor.lock);
    return true;
}

bool device_monitor_await(device_list *list, const atomic_bool *cancelled, error_text *error)
{
    start_once();
    const double deadline = seconds_now() + SOUND_TIMEOUT_S;
    while (monitor.serial == 0) {
        const bool gives_up = cancelled ? *cancelled : seconds_now() > deadline;
        if (gives_up || interrupted())
            return FAILED(error, SOUND_IS_STUCK);
        sleep_seconds(0.002);
    }
    device_monitor_update(list);
    return true;
}

static bool needs_probe(const sound_device *device, sound_direction direction, const device_identity *wanted)
{
    if (!device)
        return *wanted->name && strcmp(wanted->host_api, HOST_API_SERVER) != 0;
    return device->kind == DEVICE_DIRECT && (device->is_busy[direction] || have_cards_changed());
}

bool device_monitor_find(sound_direction direction, const device_identity *wanted,
                         const atomic_bool *cancelled, sound_device *found, sound_server_info *server,
                         error_text *error)
{
    device_list *list = calloc(1, sizeof *list);
    if (!list)
        return NO_MEMORY(error);
    error_text cause;
    const sound_device *device = NULL;
    if (device_monitor_await(list, cancelled, &cause)) {
        device = device_lookup(list, direction, wanted, &cause);
        if (needs_probe(device, direction, wanted)) {
            device_monitor_probe();
            device_monitor_update(list);
            device = device_lookup(list, direction, wanted, &cause);
        }
    }
    const bool exists = device != NULL;
    if (exists)
        *found = *device;
    else
        *error = cause;
    if (server)
        *server = list->server;
    free(list);
    return exists;
}
