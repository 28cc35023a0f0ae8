/* Reads just enough of a WAV to find its samples, without trusting the lengths in its header. */
#ifndef WF_IO_WAV_H
#define WF_IO_WAV_H

#include "bytes.h"

#define UNDECLARED INT64_MAX

typedef struct {
    int64_t rate, channels;
    uint32_t frame_bytes;
    int32_t encoding; /* This is libsndfile's subtype and byte order, or zero for compressed samples. */
    bool big_endian;
    uint32_t speakers;  /* This is the channel mask, or zero if there is none. */
    int64_t data_bytes; /* It is UNDECLARED if the writer could not know it, as with a pipe. */
} wav_header;

typedef enum { WAV_READ, WAV_ABSENT, WAV_BROKEN } wav_result;

/* Writes a letter for each speaker in a channel mask, as wf_measure_spec has them. */
void speaker_layout(uint32_t mask, char layout[33]);

bool wav_starts_here(byte_reader *r);

/* Leaves the reader at the first sample. */
wav_result read_wav_header(byte_reader *r, wav_header *header);

/* If these bytes start a chunk of metadata, perhaps after a byte of padding, this returns its whole length.
 * Otherwise it returns zero. */
uint64_t wav_chunk_length(const wav_header *header, const uint8_t *bytes, size_t count);

enum { WAV_CHUNK_HEADER = 8 };
enum { WAV_CHUNK_START = 17 }; /* wav_chunk_length needs this many bytes to recognise any chunk. */

#endif
