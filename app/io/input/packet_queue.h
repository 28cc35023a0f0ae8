/* A packet queue reads the packets of one stream. FLAC takes longer to decode than to analyse, and its
 * packets do not depend on each other, so those are read in batches and decoded on several cores. The
 * library's own threads take one packet at a time, which costs as much as it gains. */
#ifndef WF_IO_PACKET_QUEUE_H
#define WF_IO_PACKET_QUEUE_H

#include "libav.h"
#include "workers.h"

enum { PACKET_BATCH = 64, MOST_DECODERS = 8 };

typedef struct {
    int code; /* av_read_frame gave this. */
    AVPacket *packet;
    bool has_container_error; /* The library skipped an error in the container before this packet. */
    bool is_decoded;          /* The block has all of its audio. Otherwise the caller has to decode it. */
    AVFrame *block;
} queued_packet;

/* A zeroed queue is closed. */
typedef struct {
    AVFormatContext *container;
    const AVStream *stream;
    size_t count, next;
    queued_packet packets[PACKET_BATCH];
    workers *workers; /* It is NULL unless packets are decoded ahead. */
    AVCodecContext *decoders[MOST_DECODERS];
} packet_queue;

/* Returns false without memory. The queue must be closed even then. */
bool packet_queue_open(packet_queue *queue, AVFormatContext *container, const AVStream *stream);

/* The packet is valid until the next call. */
queued_packet *packet_queue_next(packet_queue *queue);

/* Drops what has been read ahead. */
void packet_queue_clear(packet_queue *queue);

void packet_queue_close(packet_queue *queue);

#endif
