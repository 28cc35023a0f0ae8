/* Reads any file but a plain WAV. It puts the blocks of all its parts on one timeline, with a gap wherever
 * their timestamps jump ahead, and can seek to any frame of that timeline. */
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "converter.h"
#include "ogg_pages.h"
#include "source.h"
#include "track.h"
#include "wav.h"

#define JITTER_S 0.03  /* Timestamps may be this far off without any audio being lost. */
#define RESTART_S 10.0 /* In a container whose timestamps may restart, a longer jump is a restart. */
#define MOST_LOST_S 86400.0
#define WARM_UP_S 0.5 /* After a seek, a lossy decoder needs this much to give what it would have given. */
#define LONGEST_TAIL_S 30.0 /* A file that goes on so far past its likely end has an unknown length. */

enum {
    MOST_PADDING = 4096,   /* A stated length may include this many frames that are not audio. */
    MOST_STRAY_PACKETS = 2 /* A header or a tag may come as this many packets. */
};

typedef struct {
    track track;
    converter converter;

    double first_timestamp_s;
    int64_t first_block_frames;
    double origin_s;         /* This timestamp is the start of the timeline. */
    double next_timestamp_s; /* The next block should have this one. */
    int last_rate;           /* The block before had this sample rate. */
    double decoded_s;        /* The next block should lie here on the timeline. */
    double track_start_s;    /* The track's stated length counts from here on the timeline. */
    double lost_s;
    bool has_container_error; /* The timestamps may show the loss only some blocks later. */

    int64_t position; /* The gap starts at this frame, and the audio follows it. */
    int64_t gap_frames;
    chunk audio;
    bool has_ended;
} decoder;

static bool is_ogg(const decoder *d)
{
    return track_is_in(&d->track, "ogg");
}

/* An Ogg's timestamps restart only in its next part. */
static bool may_restart(const decoder *d)
{
    return d->track.container->iformat->flags & AVFMT_TS_DISCONT && !is_ogg(d);
}

static double block_seconds(const AVFrame *block)
{
    return (double)block->nb_samples / block->sample_rate;
}

/* Returns where a timestamp lies on the timeline. Some containers count in milliseconds, but if their blocks
 * are all of one length, rounding to whole blocks gives the exact frame. */
static double time_on_timeline(const decoder *d, double timestamp_s)
{
    const double seconds = timestamp_s - d->origin_s, length_s = block_seconds(d->track.block);
    const double second_block_s = (double)d->first_block_frames / d->converter.rate;
    const double on_grid_s = second_block_s + length_s * round((seconds - second_block_s) / length_s);
    const double tick_s = av_q2d(d->track.stream->time_base);
    const bool has_coarse_ticks = tick_s * d->converter.rate > 1.5;
    if (has_coarse_ticks && fabs(on_grid_s - seconds) <= 1.5 * tick_s)
        return on_grid_s;
    return seconds;
}

/* Returns how much time is missing before the track's block. */
static double missing_seconds(source *s)
{
    decoder *d = s->state;
    const double timestamp_s = track_block_time(&d->track), jump_s = timestamp_s - d->next_timestamp_s;
    const double late_s = time_on_timeline(d, timestamp_s) - d->decoded_s;
    const bool restarts_later = jump_s > RESTART_S && may_restart(d);
    if (restarts_later) {
        d->track_start_s -= jump_s;
        error_set(&s->error, "at %.3f s its timestamps skip %.3f s, which was taken for a join and left out",
                  d->decoded_s, jump_s);
    }
    if (jump_s < -JITTER_S || restarts_later) {
        d->origin_s = timestamp_s - d->decoded_s;
        return 0;
    }
    const double tolerance_s = d->track.lost_packets ? 0 : JITTER_S;
    if (jump_s > tolerance_s && late_s > tolerance_s)
        return late_s;
    return 0;
}

static bool is_damaged_here(const decoder *d, double missing_s)
{
    if (missing_s > 0)
        return d->track.lost_packets || d->has_container_error || track_is_in(&d->track, "flac");
    const bool is_joined_here = d->track.block->sample_rate != d->last_rate ||
                                track_block_time(&d->track) < d->next_timestamp_s - JITTER_S;
    return d->track.lost_packets > (is_joined_here ? MOST_STRAY_PACKETS : 0);
}

/* Lossless audio and Ogg have checksums, so damage to them is certain. Other formats are made to play on. */
static bool check_for_damage(source *s, double missing_s)
{
    decoder *d = s->state;
    d->has_container_error |= d->track.has_container_error;
    const bool is_damaged = is_damaged_here(d, missing_s);
    if (is_damaged && (is_ogg(d) || !libav_is_lossy(d->track.stream)))
        return FAILED(&s->error, "it is damaged at %.3f s; restore it from a copy", d->decoded_s);
    if (is_damaged)
        error_set(&s->error, "it is damaged at %.3f s, so only what could be decoded was analysed",
                  d->decoded_s);
    d->lost_s += missing_s;
    if (d->lost_s > MOST_LOST_S)
        return FAILED(&s->error, "its timestamps leave out %.0f s; the limit is %.0f", d->lost_s,
                      MOST_LOST_S);
    return true;
}

static void warn_of_richer_format(source *s)
{
    const decoder *d = s->state;
    const uint32_t rate = (uint32_t)d->track.block->sample_rate;
    const uint32_t channels = libav_channels_of(d->track.block).count;
    if ((rate > s->format.rate || channels > s->format.channels) && !has_error(&s->error))
        error_set(&s->error,
                  "at %.3f s it changes to %u Hz and %u channel%s, which was converted to its first format",
                  d->decoded_s, rate, channels, channels > 1 ? "s" : "");
}

/* Converts the track's block into the audio that is read next. */
static bool convert_block(source *s)
{
    decoder *d = s->state;
    const double timestamp_s = track_block_time(&d->track), length_s = block_seconds(d->track.block);
    warn_of_richer_format(s);
    if (!isnan(timestamp_s))
        d->next_timestamp_s = timestamp_s;
    d->next_timestamp_s += length_s;
    d->decoded_s += length_s;
    d->last_rate = d->track.block->sample_rate;
    return converter_run(&d->converter, d->track.block, &d->audio, &s->error);
}

static bool explain_lack_of_audio(const track *t, error_text *error)
{
    const AVCodecParameters *codec = t->stream->codecpar;
    if (codec->codec_id == AV_CODEC_ID_FLAC && codec->bits_per_raw_sample > 24)
        return FAILED(error, "this FFmpeg cannot decode FLAC of %d bits; convert it to WAV",
                      codec->bits_per_raw_sample);
    if (t->lost_packets || t->has_container_error || t->error)
        return FAILED(error,
                      "it is damaged or not audio, since none of it can be decoded; for plain PCM use --raw");
    return FAILED(error,
                  "its header announces no audio, and may never have been completed; check what wrote it");
}

/* Opens the part that starts at this byte, and decodes its first block. */
static bool open_part(source *s, int64_t first_byte, error_text *error)
{
    decoder *d = s->state;
    const track_spec spec = {.fd = s->fd,
                             .path = s->spec.path,
                             .first_byte = first_byte,
                             .number = s->spec.track,
                             .stopping = &s->stopping};
    track_close(&d->track);
    d->has_container_error = false;
    if (!track_open(&d->track, &spec, error))
        return false;
    if (track_decode(&d->track) != TRACK_BLOCK)
        return explain_lack_of_audio(&d->track, error);
    return true;
}

/* Opens the first part from this byte on that has audio, and warns of any before it that have none. */
static bool open_next_part(source *s, int64_t first_byte)
{
    const decoder *d = s->state;
    while (first_byte != NO_OFFSET && !s->stopping) {
        error_text cause;
        if (open_part(s, first_byte, &cause))
            return true;
        error_set(&s->error, "the file that is joined to it at byte %lld was not read, because %s",
                  (long long)first_byte, cause.text);
        first_byte = part_find_next(&d->track.part, first_byte);
    }
    return false;
}

static bool open_first_part(source *s)
{
    const decoder *d = s->state;
    if (open_part(s, 0, &s->error))
        return true;
    if (!d->track.part.has_successor)
        return false;
    const int64_t next_part = part_find_next(&d->track.part, d->track.part.end);
    error_set(&s->error, "the first of the files that it was joined from was not read, because %s",
              s->error.text);
    return open_next_part(s, next_part);
}

/* Goes on with the part at this byte, or ends the timeline if there is none. */
static bool continue_at(source *s, int64_t first_byte)
{
    decoder *d = s->state;
    d->has_ended = !open_next_part(s, first_byte);
    if (d->has_ended)
        return converter_run(&d->converter, NULL, &d->audio, &s->error);
    d->track_start_s = d->decoded_s;
    d->origin_s = track_block_time(&d->track) - d->decoded_s;
    return convert_block(s);
}

/* Returns how much of the track's stated length has not been decoded, or NaN. */
static double seconds_left(const decoder *d)
{
    return d->track_start_s + track_stated_seconds(&d->track) - d->decoded_s;
}

static bool ends_early(const decoder *d)
{
    const track *t = &d->track;
    if (is_ogg(d))
        return t->has_container_error ||
               !ogg_stream_is_complete(t->part.fd, t->last_packet.first, t->part.end);
    const double short_frames = seconds_left(d) * d->last_rate;
    const bool is_lossless = !libav_is_lossy(t->stream);
    const bool is_cut = (t->lost_packets && is_lossless) || t->error == AVERROR(EIO) || part_is_cut(&t->part);
    if (isnan(short_frames))
        return is_cut || t->has_container_error;
    const bool has_exact_length = is_cut || (t->last_packet.is_cut && is_lossless);
    return short_frames > (has_exact_length ? 0.5 : MOST_PADDING);
}

/* Returns whether the track stopped at the end that its header declares, though more than tags follow. */
static bool leaves_bytes_unread(const track *t)
{
    const file_part *part = &t->part;
    return part->declared_end < part->end && t->last_packet.end <= part->declared_end;
}

static bool finish_track(source *s)
{
    const decoder *d = s->state;
    const track *t = &d->track;
    if (t->lost_packets > MOST_STRAY_PACKETS && !libav_is_lossy(t->stream))
        return FAILED(&s->error, "from %.3f s on it is damaged or in another format; split it there",
                      d->decoded_s);
    const int64_t next_part = part_find_next(&t->part, MIN(t->last_packet.end, t->part.end));
    if (leaves_bytes_unread(t))
        error_set(&s->error, "its header does not count its bytes from %lld on, so they were not read",
                  (long long)t->part.declared_end);
    else if (ends_early(d) && next_part == NO_OFFSET)
        error_set(&s->error, ENDS_EARLY);
    else if (ends_early(d))
        error_set(&s->error, "at %.3f s one of the files that it was joined from ends early", d->decoded_s);
    return continue_at(s, next_part);
}

static bool handle_decoding_error(source *s)
{
    const decoder *d = s->state;
    const bool is_past_audio = is_ogg(d) ? !ends_early(d) : seconds_left(d) < JITTER_S;
    if (d->track.error == AVERROR_INVALIDDATA && is_past_audio)
        return finish_track(s);
    if (track_has_read_all(&d->track))
        return finish_track(s);
    return FAILED(&s->error, "it is damaged at %.3f s (FFmpeg: %s); restore it from a copy", d->decoded_s,
                  libav_describe(d->track.error).text);
}

/* Decodes the next block, and finds any gap before it. */
static bool decode_more(source *s)
{
    decoder *d = s->state;
    assert(d->audio.frames == 0 && !d->has_ended);
    const track_result result = track_decode(&d->track);
    if (result == TRACK_FAILED)
        return handle_decoding_error(s);
    if (result == TRACK_END)
        return finish_track(s);
    const double missing_s = missing_seconds(s);
    if (!check_for_damage(s, missing_s))
        return false;
    d->gap_frames = llround(missing_s * s->format.rate);
    d->decoded_s += (double)d->gap_frames / s->format.rate;
    return convert_block(s);
}

/* Consumes up to `most` frames of the audio, and returns them. */
static chunk consume_audio(decoder *d, int64_t most)
{
    const chunk used = {.samples = d->audio.samples, .frames = MIN(d->audio.frames, most)};
    d->audio = chunk_after(d->audio, used.frames, d->converter.channels.count);
    d->position += used.frames;
    return used;
}

static int64_t consume_gap(decoder *d, int64_t most)
{
    const int64_t frames = MIN(d->gap_frames, most);
    d->gap_frames -= frames;
    d->position += frames;
    return frames;
}

static int64_t read_decoded(source *s, float *samples, int64_t wanted)
{
    decoder *d = s->state;
    const uint32_t channels = s->format.channels;
    int64_t frames = 0;
    while (frames < wanted && (frames == 0 || d->gap_frames == 0)) {
        s->lost_frames += consume_gap(d, INT64_MAX);
        if (d->audio.frames > 0) {
            const chunk c = consume_audio(d, wanted - frames);
            memcpy(samples + frames * channels, c.samples, (size_t)c.frames * channels * sizeof *samples);
            frames += c.frames;
        } else if (d->has_ended) {
            break;
        } else if (!decode_more(s)) {
            return -1;
        }
    }
    return frames;
}

static bool skip_to(source *s, int64_t frame)
{
    decoder *d = s->state;
    bool ok = true;
    while (ok && d->position < frame) {
        consume_gap(d, frame - d->position);
        if (d->audio.frames > 0)
            consume_audio(d, frame - d->position);
        else if (d->has_ended)
            break;
        else
            ok = decode_more(s);
    }
    return ok;
}

/* Restarts the timeline at the track's block, which lies at this time. */
static bool begin_at(source *s, double seconds)
{
    decoder *d = s->state;
    converter_reset(&d->converter);
    d->position = llround(seconds * s->format.rate);
    d->decoded_s = (double)d->position / s->format.rate;
    d->gap_frames = 0;
    d->lost_s = d->track_start_s = 0;
    d->has_ended = d->has_container_error = false;
    return convert_block(s);
}

static bool open_at_start(source *s)
{
    decoder *d = s->state;
    if (!open_first_part(s)) {
        track_close(&d->track);
        return false;
    }
    const AVFrame *block = d->track.block;
    if (d->converter.rate == 0) {
        d->converter =
            (converter){.rate = (uint32_t)block->sample_rate, .channels = libav_channels_of(block)};
        if (!set_format(s, block->sample_rate, d->converter.channels.count))
            return false;
    }
    d->origin_s = d->first_timestamp_s = track_block_time(&d->track);
    d->first_block_frames = block->nb_samples;
    return begin_at(s, 0);
}

/* Seeks by timestamp to a place that is early enough before this time for the decoder to warm up. After
 * false, the track has to be opened again. */
static bool seek_before(source *s, double seconds)
{
    decoder *d = s->state;
    const double warm_up_s = WARM_UP_S + 2.0 * MOST_PADDING / s->format.rate;
    d->origin_s = d->first_timestamp_s;
    if (seconds < 2 * warm_up_s)
        return false;
    if (!track_seek(&d->track, d->origin_s + seconds - warm_up_s))
        return false;
    /* Vorbis stamps a block too late where the blocks become short, so two blocks are compared. */
    double landing_s = (double)NAN, next_s = (double)NAN;
    for (size_t i = 0; i < 2; i++) {
        const track_result result = track_decode(&d->track);
        if (result != TRACK_BLOCK || (uint32_t)d->track.block->sample_rate != s->format.rate)
            return false;
        const double stamped_s = time_on_timeline(d, track_block_time(&d->track));
        const bool is_stamped_late = next_s < stamped_s && stamped_s - next_s < JITTER_S;
        landing_s = is_stamped_late ? next_s : stamped_s;
        next_s = landing_s + block_seconds(d->track.block);
    }
    const bool has_landed_well = landing_s >= 0 && landing_s <= seconds - warm_up_s / 2;
    if (!has_landed_well)
        return false;
    return begin_at(s, landing_s);
}

/* Moves to somewhere before the frame: near it if the timestamps allow, and otherwise to the start. */
static bool move_before(source *s, int64_t frame)
{
    const decoder *d = s->state;
    if (!d->track.block || d->track.part.first > 0)
        return open_at_start(s);
    double seconds = (double)frame / s->format.rate;
    if (track_is_in(&d->track, "flac")) /* Its header may say too little, and FFmpeg seeks by that. */
        seconds = fmin(seconds, track_stated_seconds(&d->track));
    if (seek_before(s, seconds))
        return true;
    return open_at_start(s);
}

static int64_t seek_decoded(source *s, int64_t frame)
{
    const decoder *d = s->state;
    if (!move_before(s, frame))
        return -1;
    if (!skip_to(s, frame))
        return -1;
    return d->position;
}

/* Decodes the end of the track. Returns its length in frames, or -1 if the end is not where it should be. */
static int64_t decode_to_end(source *s)
{
    const decoder *d = s->state;
    const double likely_s = track_likely_seconds(&d->track);
    if (likely_s >= LONGEST_TAIL_S / 10) {
        if (!seek_before(s, likely_s - 1))
            return -1;
    }
    const bool ok = skip_to(s, llround((likely_s + LONGEST_TAIL_S) * s->format.rate));
    return ok && d->has_ended ? d->position : -1;
}

static bool is_known_to_be_joined(const decoder *d)
{
    return d->track.part.first > 0 || d->track.part.has_successor;
}

/* Most formats state only about how long they are, and do not show whether another part follows. This decodes
 * the end if either matters. A FLAC has been checked for other parts already. */
static bool find_length(source *s)
{
    const decoder *d = s->state;
    const track *t = &d->track;
    const double likely_s = track_likely_seconds(t);
    if (!(likely_s > 0 && likely_s < LONGEST_INPUT_S))
        return true;
    s->format.frames = llround(likely_s * s->format.rate);
    const bool is_exact = !isnan(track_stated_seconds(t)) && !libav_is_lossy(t->stream);
    const bool needs_length = s->spec.wants_exact_length && !is_exact;
    const bool may_be_joined = t->part.format && t->part.declared_end == NO_OFFSET && !track_is_in(t, "flac");
    if (!needs_length && !may_be_joined)
        return true;
    const int64_t frames = decode_to_end(s);
    if (is_known_to_be_joined(d)) {
        s->format.seekable = false;
        s->format.frames = -1;
    } else if (needs_length) {
        s->format.frames = frames;
    }
    *s->error.text = '\0';
    return open_at_start(s);
}

static void close_decoder(source *s)
{
    decoder *d = s->state;
    converter_close(&d->converter);
    track_close(&d->track);
    free(d);
}

static bool can_seek(const source *s)
{
    const decoder *d = s->state;
    if (is_known_to_be_joined(d))
        return false;
    /* A compressed WAV's timestamps are worked out from a bit rate, which may be wrong. */
    if (isnan(d->origin_s) || (track_is_in(&d->track, "wav") && libav_is_lossy(d->track.stream)))
        return false;
    if (is_ogg(d))
        return ogg_is_one_stream(s->fd, s->format.version.bytes);
    return !may_restart(d);
}

bool open_decoder(source *s)
{
    static const source_ops ops = {.read = read_decoded, .seek = seek_decoded, .close = close_decoder};
    decoder *d = calloc(1, sizeof *d);
    if (!d)
        return NO_MEMORY(&s->error);
    s->state = d;
    s->ops = &ops;
    if (!open_at_start(s))
        return false;
    speaker_layout((uint32_t)d->converter.channels.mask, s->format.layout);
    s->format.seekable = can_seek(s);
    /* FLACs that have been joined look like the first of them. */
    if (s->format.seekable && track_is_in(&d->track, "flac")) {
        s->format.seekable = track_seems_to_fill_file(&d->track, s->format.version.bytes);
        if (!open_at_start(s))
            return false;
    }
    if (s->format.seekable)
        return find_length(s);
    return true;
}
