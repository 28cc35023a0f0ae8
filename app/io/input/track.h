/* Decodes one audio track of one part of a file, with FFmpeg's libraries, into blocks with timestamps. */
#ifndef WF_IO_TRACK_H
#define WF_IO_TRACK_H

#include <stdatomic.h>

#include "packet_queue.h"
#include "part.h"

typedef struct {
    int fd;
    const char *path;
    int64_t first_byte; /* The part starts here. */
    uint32_t number;    /* It counts the audio tracks from 1. Zero is the file's default. */
    const atomic_bool *stopping;
} track_spec;

/* A zeroed track is closed. */
typedef struct {
    track_spec spec;
    file_part part;
    int64_t read_offset; /* It counts from the start of the part. */
    AVIOContext *io;
    AVFormatContext *container;
    AVStream *stream;
    AVCodecContext *decoder;
    packet_queue queue;
    bool packet_gave_audio;
    struct {
        int64_t first, end; /* These are offsets in the file. */
        bool is_cut;
    } last_packet;

    /* These are the results of the last track_decode. */
    AVFrame *block;
    uint64_t lost_packets;    /* This many packets before the block, or the end, could not be decoded. */
    bool has_container_error; /* The library skipped an error in the container there. */
    int error;                /* This is FFmpeg's code after TRACK_FAILED. */
} track;

typedef enum { TRACK_BLOCK, TRACK_END, TRACK_FAILED } track_result;

/* The track must stay in place, and be closed even after a failure. It does not own the descriptor. */
bool track_open(track *t, const track_spec *spec, error_text *error);

track_result track_decode(track *t);

/* Returns the block's timestamp in seconds, or NaN if it has none. */
double track_block_time(const track *t);

/* Returns the length that the file states for the track, or NaN. */
double track_stated_seconds(const track *t);

/* Returns the stated length if there is one, and otherwise an estimate. */
double track_likely_seconds(const track *t);

/* Returns whether the track's container has this name in FFmpeg. */
bool track_is_in(const track *t, const char *container_name);

/* Returns whether only padding and tags are left of the part. */
bool track_has_read_all(const track *t);

/* Goes to a packet at or before this timestamp. */
bool track_seek(track *t, double seconds);

/* Returns whether no other part is found, and the timestamps at a few places rise within the stated length.
 * The track's position is undefined afterwards. */
bool track_seems_to_fill_file(track *t, int64_t file_bytes);

void track_close(track *t);

#endif
