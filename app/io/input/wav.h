/* Just enough of RIFF to find where a WAV's samples start, for those whose lengths cannot be trusted. */
#ifndef WF_IO_WAV_H
#define WF_IO_WAV_H

#include "bytes.h"

#define UNDECLARED INT64_MAX

typedef struct {
    int64_t rate, channels;
    uint32_t frame_bytes;
    int32_t encoding; /* libsndfile's subtype and byte order, or zero if the samples are compressed */
    bool big_endian;
    uint32_t speakers;  /* the channel mask, or zero */
    int64_t data_bytes; /* or UNDECLARED, as a program that writes to a pipe leaves it */
} wav_header;

typedef enum { WAV_READ, WAV_ABSENT, WAV_BROKEN } wav_result;

/* Writes a letter for each speaker in a channel mask, as wf_measure_spec has them. */
void speaker_layout(uint32_t mask, char layout[33]);

bool wav_starts_here(byte_reader *r);

/* Leaves the reader at the first sample. */
wav_result read_wav_header(byte_reader *r, wav_header *header);

/* If `count` bytes start like a chunk of metadata, perhaps after a byte of padding, its length in all. Else
 * zero. */
uint64_t wav_chunk_length(const wav_header *header, const uint8_t *bytes, size_t count);

enum { WAV_CHUNK_HEADER = 8 };
enum { WAV_CHUNK_START = 17 }; /* the bytes that it takes to tell */

#endif
