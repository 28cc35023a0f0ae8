#include "playback.h"

enum { READ_SAMPLES = 1 << 18, BLOCK = 4096 };

static void begin(playback *p, const play_wish *w, tape *t)
{
    p->wish = *w;
    p->position = p->wish.part.from = t ? MAX(w->part.from, t->line.first) : w->part.to;
    p->news = (play_news){.serial = w->part.serial, .frame = (double)p->position};
    if (!t || p->position >= (p->wish.part.to = MIN(w->part.to, tape_limit(t))))
        return;
    p->player = player_start(p->device, t->line.format.rate * w->speed);
    p->news.playing = p->player || NO_MEMORY(&p->news.error);
    if (p->player)
        p->reader = reader_of(t, READ_SAMPLES / t->line.format.channels);
}

static void send(playback *p, wf_mix mix)
{
    const uint32_t channels = p->reader.tape->line.format.channels;
    const bool both = wf_mix_keeps_channels(mix);
    const wf_mix sides[] = {both ? (wf_mix){WF_MIX_CHANNEL, 0} : mix,
                            both ? (wf_mix){WF_MIX_CHANNEL, channels > 1} : mix};
    for (int64_t most; (most = MIN(player_room(p->player), p->wish.part.to - p->position)) > 0;) {
        const chunk c = reader_take(&p->reader, p->position, MIN(most, BLOCK));
        if (c.frames == 0) {
            p->wish.part.to = p->reader.ended ? p->position : p->wish.part.to;
            break;
        }
        float stereo[BLOCK][COUNT(sides)];
        for (int64_t i = 0; i < c.frames; i++)
            for (size_t side = 0; side < COUNT(sides); side++)
                stereo[i][side] = wf_mix_sample(sides[side], c.samples + i * channels, channels);
        player_write(p->player, (chunk){stereo[0], c.frames});
        p->position += c.frames;
    }
    if (p->position == p->wish.part.to || *p->reader.error.text)
        player_end(p->player);
}

progress playback_advance(playback *p, const play_wish *w, wf_mix mix, const shelf *tapes)
{
    const bool superseded = w->part.serial != p->news.serial;
    if (!p->player && !superseded)
        return 0;
    if (!p->player)
        begin(p, w, shelf_find(tapes, w->part.tape));
    else if (superseded) /* the next one waits for the device */
        player_stop(p->player);
    if (!p->player)
        return PROGRESS_CHANGED;

    send(p, mix);
    const player_status status = player_status_of(p->player);
    p->news.frame =
        (double)p->wish.part.from + status.seconds * p->wish.speed * p->reader.tape->line.format.rate;
    if (status.finished) {
        p->news.error = *status.error.text ? status.error : p->reader.error;
        playback_close(p);
    }
    return PROGRESS_CHANGED;
}

void playback_close(playback *p)
{
    player_close(p->player);
    reader_close(&p->reader);
    p->player = NULL;
    p->news.playing = false;
}
