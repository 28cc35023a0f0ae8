#include "track.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "path.h"
#include "tags.h"

enum { IO_BYTES = 1 << 16, TIMESTAMP_PLACES = 10, TAIL_BYTES = 1 << 20 };

static int read_file(void *context, uint8_t *bytes, int count)
{
    track *t = context;
    if (*t->spec.stopping)
        return AVERROR_EXIT;
    const int64_t got = part_read(&t->part, bytes, (size_t)count, t->read_offset);
    if (got < 0)
        return AVERROR(errno);
    if (got == 0)
        return AVERROR_EOF;
    t->read_offset += got;
    return (int)got;
}

static int64_t seek_file(void *context, int64_t offset, int whence)
{
    track *t = context;
    if (whence == AVSEEK_SIZE)
        return t->part.end - t->part.first;
    if (whence != SEEK_SET || offset < 0)
        return AVERROR(EINVAL);
    t->read_offset = offset;
    return offset;
}

static bool open_io(track *t)
{
    uint8_t *buffer = libav.av_malloc(IO_BYTES);
    if (!buffer)
        return false;
    t->io = libav.avio_alloc_context(buffer, IO_BYTES, 0, t, read_file, NULL, seek_file);
    if (!t->io)
        libav.av_free(buffer);
    return t->io != NULL;
}

/* The name only hints at the format. If the file is really a playlist, it may refer only to local files. */
static bool open_container(track *t, error_text *error)
{
    t->container = libav.avformat_alloc_context();
    if (!t->container)
        return NO_MEMORY(error);
    if (!open_io(t))
        return NO_MEMORY(error);
    t->container->pb = t->io;
    t->container->flags |= AVFMT_FLAG_CUSTOM_IO;
    const path url = path_of("file:%s", t->spec.path);
    if (libav.av_probe_input_buffer(t->io, &t->container->iformat, url.text, NULL, 0, 0) < 0)
        return FAILED(error, "it is damaged or not audio; for plain PCM use --raw");
    const char *format_name = t->container->iformat->name;
    AVDictionary *options = NULL;
    int code = libav.av_dict_set(&options, "protocol_whitelist", "file", 0);
    if (code >= 0)
        code = libav.avformat_open_input(&t->container, url.text, NULL, &options);
    libav.av_dict_free(&options);
    if (code >= 0)
        code = libav.avformat_find_stream_info(t->container, NULL);
    if (code < 0)
        return FAILED(
            error,
            "its %.*s header is damaged or was never completed, or it is not audio; check what wrote it",
            (int)strcspn(format_name, ","), format_name);
    return true;
}

static bool is_default(const AVStream *stream)
{
    return stream->disposition & AV_DISPOSITION_DEFAULT;
}

static bool choose_stream(track *t, error_text *error)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < t->container->nb_streams; i++) {
        AVStream *stream = t->container->streams[i];
        stream->discard = AVDISCARD_ALL;
        if (stream->codecpar->codec_type != AVMEDIA_TYPE_AUDIO)
            continue;
        count++;
        const bool is_better = !t->stream || (is_default(stream) && !is_default(t->stream));
        if (count == t->spec.number || (t->spec.number == 0 && is_better))
            t->stream = stream;
    }
    if (count == 0)
        return FAILED(error, "it has no audio; choose a file that has");
    if (!t->stream)
        return FAILED(error, "it has only %u audio track%s; choose another --track", count,
                      count > 1 ? "s" : "");
    t->stream->discard = AVDISCARD_DEFAULT;
    return true;
}

static bool open_codec(track *t, error_text *error)
{
    const int code = libav_open_decoder(t->stream, &t->decoder);
    if (code < 0)
        return FAILED(error, "its %s audio is damaged or of an unusual kind (FFmpeg: %s); convert it to WAV",
                      libav.avcodec_get_name(t->stream->codecpar->codec_id), libav_describe(code).text);
    t->block = libav.av_frame_alloc();
    const bool has_queue = packet_queue_open(&t->queue, t->container, t->stream);
    if (!t->block || !has_queue)
        return NO_MEMORY(error);
    return true;
}

bool track_open(track *t, const track_spec *spec, error_text *error)
{
    *t = (track){0};
    if (!libav_load(error))
        return false;
    t->spec = *spec;
    t->part = part_at(spec->fd, spec->first_byte);
    if (!open_container(t, error))
        return false;
    if (!choose_stream(t, error))
        return false;
    return open_codec(t, error);
}

/* Where MP3s have been joined, or have tags at their end, a packet starts with a tag. */
static void skip_tag(AVPacket *packet)
{
    if (packet->size <= 0)
        return;
    const int skipped = (int)MIN(tag_length(packet->data, (size_t)packet->size), (uint64_t)packet->size);
    packet->data += skipped;
    packet->size -= skipped;
}

static void send_packet(track *t, const queued_packet *entry)
{
    t->packet_gave_audio = false;
    if (t->decoder->codec_id == AV_CODEC_ID_MP3)
        skip_tag(entry->packet);
    if (entry->code == AVERROR_EOF) {
        libav.avcodec_send_packet(t->decoder, NULL);
    } else if (entry->packet->size > 0) {
        const int code = libav.avcodec_send_packet(t->decoder, entry->packet);
        if (code < 0)
            t->lost_packets++;
    }
}

static void note_packet(track *t, const AVPacket *packet)
{
    if (packet->pos < 0)
        return;
    t->last_packet.first = t->part.first + packet->pos;
    /* FLAC does not state how long a packet is, so its last one takes in whatever follows. */
    t->last_packet.end = t->last_packet.first + (track_is_in(t, "flac") ? 0 : packet->size);
    t->last_packet.is_cut = packet->flags & AV_PKT_FLAG_CORRUPT;
}

track_result track_decode(track *t)
{
    t->lost_packets = 0;
    t->has_container_error = false;
    for (;;) {
        const int code = libav.avcodec_receive_frame(t->decoder, t->block);
        if (code >= 0) {
            t->packet_gave_audio = true;
            return TRACK_BLOCK;
        }
        if (code == AVERROR_EOF)
            return TRACK_END;
        if (code != AVERROR(EAGAIN)) {
            if (!t->packet_gave_audio) /* What is left after a packet's audio is only padding. */
                t->lost_packets++;
            continue;
        }
        const queued_packet *entry = packet_queue_next(&t->queue);
        t->has_container_error |= entry->has_container_error;
        if (entry->code < 0 && entry->code != AVERROR_EOF) {
            t->error = entry->code;
            return TRACK_FAILED;
        }
        note_packet(t, entry->packet);
        if (entry->is_decoded) {
            libav.av_frame_move_ref(t->block, entry->block);
            return TRACK_BLOCK;
        }
        send_packet(t, entry);
    }
}

static double seconds_of(int64_t ticks, AVRational time_base)
{
    if (ticks == AV_NOPTS_VALUE)
        return (double)NAN;
    return (double)ticks * av_q2d(time_base);
}

double track_block_time(const track *t)
{
    /* FLAC counts frames, so its timestamps are wrong after the rate has changed. */
    if (track_is_in(t, "flac") && t->block->sample_rate != t->stream->time_base.den)
        return (double)NAN;
    return seconds_of(t->block->pts, t->stream->time_base);
}

double track_stated_seconds(const track *t)
{
    /* A CAF whose packets are all of one size states only its number of frames. */
    if (track_is_in(t, "caf") && t->stream->codecpar->block_align > 0 && t->stream->nb_frames > 0)
        return (double)t->stream->nb_frames / t->stream->codecpar->sample_rate;
    if (t->container->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE)
        return (double)NAN;
    return seconds_of(t->stream->duration, t->stream->time_base);
}

double track_likely_seconds(const track *t)
{
    const double stated = track_stated_seconds(t);
    if (!isnan(stated))
        return stated;
    return seconds_of(t->container->duration, (AVRational){.num = 1, .den = AV_TIME_BASE});
}

bool track_is_in(const track *t, const char *container_name)
{
    return strcmp(t->container->iformat->name, container_name) == 0;
}

bool track_has_read_all(const track *t)
{
    const int64_t consumed = t->read_offset - (t->io->buf_end - t->io->buf_ptr);
    return skip_padding_and_tags(t->part.fd, t->part.first + consumed) >= t->part.end;
}

bool track_seek(track *t, double seconds)
{
    const int64_t ticks = llround(seconds / av_q2d(t->stream->time_base));
    const int code = libav.av_seek_frame(t->container, t->stream->index, ticks, AVSEEK_FLAG_BACKWARD);
    packet_queue_clear(&t->queue);
    libav.avcodec_flush_buffers(t->decoder);
    return code >= 0;
}

bool track_seems_to_fill_file(track *t, int64_t file_bytes)
{
    /* A short last part may lie after every place whose timestamp is looked at. */
    const int64_t tail = MAX(file_bytes - TAIL_BYTES, file_bytes - file_bytes / TIMESTAMP_PLACES);
    if (part_find_next(&t->part, tail) != NO_OFFSET)
        return false;
    double last_s = 0;
    for (int64_t place = 1; place <= TIMESTAMP_PLACES; place++) {
        packet_queue_clear(&t->queue);
        const int64_t offset = MIN(file_bytes * place / TIMESTAMP_PLACES, tail);
        if (libav.av_seek_frame(t->container, -1, offset, AVSEEK_FLAG_BYTE) < 0)
            return false;
        packet_queue_next(&t->queue); /* The first packet after a seek has no timestamp. */
        const double found_s = seconds_of(packet_queue_next(&t->queue)->packet->pts, t->stream->time_base);
        if (found_s < last_s || found_s > track_stated_seconds(t))
            return false;
        last_s = fmax(last_s, found_s);
    }
    return !t->part.has_successor;
}

void track_close(track *t)
{
    if (!t->spec.path)
        return;
    libav.av_frame_free(&t->block);
    packet_queue_close(&t->queue);
    libav.avcodec_free_context(&t->decoder);
    libav.avformat_close_input(&t->container);
    if (t->io)
        libav.av_free(t->io->buffer);
    libav.avio_context_free(&t->io);
    *t = (track){0};
}
