#include "playback.h"

enum { READ_SAMPLES = 1 << 18, BLOCK_FRAMES = 4096, STEREO = 2 };

static void begin(playback *p, const play_request *request, audio_store *store, const char *device)
{
    p->request = *request;
    p->report = (play_report){.serial = request->serial};
    if (!store)
        return;
    audio_range *range = &p->request.range;
    range->from = p->position = MAX(range->from, store->info.first);
    range->to = MIN(range->to, audio_store_limit(store));
    if (range->from >= range->to)
        return;

    p->player = player_start(device, store->info.format.rate * request->speed);
    if (!p->player) {
        error_set(&p->report.error, NO_MEMORY_TEXT);
        return;
    }
    p->reader = store_reader_of(store, READ_SAMPLES / store->info.format.channels);
    p->report.is_playing = true;
}

static void feed_player(playback *p, wf_mix mix)
{
    const uint32_t channels = p->reader.store->info.format.channels;
    audio_range *range = &p->request.range;
    wf_mix sides[STEREO] = {mix, mix};
    if (wf_mix_keeps_channels(mix)) {
        sides[0] = (wf_mix){.kind = WF_MIX_CHANNEL, .channel = 0};
        sides[1] = (wf_mix){.kind = WF_MIX_CHANNEL, .channel = MIN(1, channels - 1)};
    }

    while (p->position < range->to && player_room(p->player) > 0) {
        const int64_t room = player_room(p->player);
        const chunk c =
            store_reader_take(&p->reader, p->position, MIN(MIN(room, range->to - p->position), BLOCK_FRAMES));
        if (c.frames == 0) {
            if (p->reader.has_ended)
                range->to = p->position;
            break;
        }
        float stereo[BLOCK_FRAMES][STEREO];
        for (int64_t i = 0; i < c.frames; i++)
            for (size_t side = 0; side < STEREO; side++)
                stereo[i][side] = wf_mix_sample(sides[side], c.samples + i * channels, channels);
        player_write(p->player, (chunk){.samples = stereo[0], .frames = c.frames});
        p->position += c.frames;
    }
    if (p->position == range->to || has_error(&p->reader.error))
        player_end(p->player);
}

progress playback_advance(playback *p, const play_request *request, const store_list *stores,
                          const char *device)
{
    const bool is_superseded = request->serial != p->report.serial;
    if (!p->player && !is_superseded)
        return 0;
    if (!p->player)
        begin(p, request, store_list_find(stores, request->range.store), device);
    else if (is_superseded) /* The next request waits until this one has let go of the device. */
        player_stop(p->player);
    if (!p->player)
        return PROGRESS_CHANGED;

    feed_player(p, request->mix);
    const player_status status = player_status_of(p->player);
    p->report.frame =
        (double)p->request.range.from + status.seconds * p->request.speed * p->reader.store->info.format.rate;
    if (status.finished) {
        p->report.error = has_error(&status.error) ? status.error : p->reader.error;
        playback_close(p);
    }
    return PROGRESS_CHANGED;
}

void playback_close(playback *p)
{
    player_close(p->player);
    store_reader_close(&p->reader);
    p->player = NULL;
    p->report.is_playing = false;
}
