/* One audio track of a file, decoded by FFmpeg's libraries into blocks with timestamps. */
#ifndef WF_IO_TRACK_H
#define WF_IO_TRACK_H

#include <stdatomic.h>

#include "packet_queue.h"

typedef struct {
    int fd;
    const char *path;
    uint32_t number; /* It counts the audio tracks from 1. Zero is the file's default. */
    const atomic_bool *stopping;
} track_spec;

/* All zeros is a closed one. */
typedef struct {
    track_spec spec;
    int64_t file_position;
    AVIOContext *io;
    AVFormatContext *container;
    AVStream *stream;
    AVCodecContext *decoder;
    packet_queue queue;
    bool packet_gave_audio;

    /* These are the results of the last track_decode. */
    AVFrame *block;
    uint64_t lost_packets;     /* These, before the block or before the end, could not be decoded. */
    bool container_complained; /* The container had an error there, which the library passed over. */
    int error;
} track;

typedef enum { TRACK_BLOCK, TRACK_END, TRACK_FAILED } track_result;

/* The track must stay in place, and be closed even after a failure. It does not own the descriptor. */
bool track_open(track *t, const track_spec *spec, error_text *error);

track_result track_decode(track *t);

/* The block's timestamp in seconds, or NaN if it has none. */
double track_block_time(const track *t);

/* The length that the file states for the track, or NaN. */
double track_stated_seconds(const track *t);

/* The same, or else an estimate. */
double track_likely_seconds(const track *t);

/* Whether its container has this name in FFmpeg. */
bool track_is_in(const track *t, const char *container_name);

/* Goes to a packet at or before this timestamp. */
bool track_seek(track *t, double seconds);

/* Whether the timestamps at a few places rise, and stay within the stated length. Afterwards the track is at
 * none of them in particular. */
bool track_has_rising_timestamps(track *t, int64_t file_bytes);

void track_close(track *t);

#endif
