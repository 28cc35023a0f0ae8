#include "packet_queue.h"

#include <assert.h>

bool packet_queue_open(packet_queue *queue, AVFormatContext *container, const AVStream *stream)
{
    *queue = (packet_queue){.container = container, .stream = stream};
    for (queued_packet *entry = queue->packets; entry < queue->packets + PACKET_BATCH; entry++) {
        entry->packet = libav.av_packet_alloc();
        entry->block = libav.av_frame_alloc();
        if (!entry->packet || !entry->block)
            return false;
    }
    if (stream->codecpar->codec_id == AV_CODEC_ID_FLAC && core_count() > 1)
        queue->workers = workers_create(MIN(core_count(), MOST_DECODERS));
    return true;
}

static void read_packet(packet_queue *queue, queued_packet *entry)
{
    const uint64_t errors_before = libav_logged_errors();
    do {
        libav.av_packet_unref(entry->packet);
        entry->code = libav.av_read_frame(queue->container, entry->packet);
    } while (entry->code >= 0 && entry->packet->stream_index != queue->stream->index);
    entry->has_container_error = libav_logged_errors() > errors_before;
    entry->is_decoded = false;
}

/* Returns whether the packet gave exactly one good block. */
static bool decode_one_block(AVCodecContext *decoder, queued_packet *entry)
{
    if (libav.avcodec_send_packet(decoder, entry->packet) < 0)
        return false;
    if (libav.avcodec_receive_frame(decoder, entry->block) < 0)
        return false;
    AVFrame *second = libav.av_frame_alloc();
    if (!second)
        return false;
    const int code = libav.avcodec_receive_frame(decoder, second);
    libav.av_frame_free(&second);
    return code == AVERROR(EAGAIN);
}

/* A packet that this cannot decode is left to the queue's caller. */
static void decode_ahead(void *context, size_t index, uint32_t worker)
{
    packet_queue *queue = context;
    queued_packet *entry = &queue->packets[index];
    if (!queue->decoders[worker])
        libav_open_decoder(queue->stream, &queue->decoders[worker]);
    AVCodecContext *decoder = queue->decoders[worker];
    if (!decoder || entry->code < 0 || entry->packet->size == 0)
        return;
    entry->is_decoded = decode_one_block(decoder, entry);
    if (!entry->is_decoded)
        libav.avcodec_flush_buffers(decoder);
}

/* The first batches are small, so that a caller that needs little audio gets it soon. */
static void read_batch(packet_queue *queue)
{
    const size_t wanted = queue->workers ? MIN(queue->count + 1 + queue->count / 2, PACKET_BATCH) : 1;
    queue->count = queue->next = 0;
    do {
        read_packet(queue, &queue->packets[queue->count++]);
    } while (queue->count < wanted && queue->packets[queue->count - 1].code >= 0);
    if (queue->count >= MOST_DECODERS)
        workers_run(queue->workers, queue->count, decode_ahead, queue);
}

queued_packet *packet_queue_next(packet_queue *queue)
{
    if (queue->next == queue->count)
        read_batch(queue);
    assert(queue->next < queue->count);
    return &queue->packets[queue->next++];
}

void packet_queue_clear(packet_queue *queue)
{
    queue->count = queue->next = 0;
}

void packet_queue_close(packet_queue *queue)
{
    workers_destroy(queue->workers);
    for (size_t i = 0; queue->stream && i < MOST_DECODERS; i++)
        libav.avcodec_free_context(&queue->decoders[i]);
    for (size_t i = 0; queue->stream && i < PACKET_BATCH; i++) {
        libav.av_packet_free(&queue->packets[i].packet);
        libav.av_frame_free(&queue->packets[i].block);
    }
    *queue = (packet_queue){0};
}
