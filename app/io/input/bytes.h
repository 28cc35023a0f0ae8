/* A byte reader buffers a descriptor that may deliver pieces of any size, or nothing for a long time. */
#ifndef WF_IO_BYTES_H
#define WF_IO_BYTES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BYTES_HELD = 1 << 17 };

typedef struct {
    int fd;
    const atomic_bool *stopping; /* Any wait ends once this is set. */
    int error;                   /* This is errno after a failed read, and otherwise zero. */
    int64_t position;            /* This many bytes have been consumed since reading began. */
    size_t next, end;            /* The bytes of `held` between these two are not consumed yet. */
    uint8_t held[BYTES_HELD];
} byte_reader;

/* Reading goes on from where the descriptor is. */
void bytes_begin(byte_reader *r, int fd, const atomic_bool *stopping);

/* Waits until `count` bytes are held or no more will come. Returns how many are held, which may be more. */
size_t bytes_await(byte_reader *r, size_t count);

static inline const uint8_t *bytes_held(const byte_reader *r)
{
    return r->held + r->next;
}

/* Consumes this many bytes. Returns false if the input ends first. */
bool bytes_skip(byte_reader *r, uint64_t count);

/* These read an unsigned number of up to 8 bytes. */
uint64_t big_endian(const uint8_t *bytes, size_t size);
uint64_t little_endian(const uint8_t *bytes, size_t size);

#endif
