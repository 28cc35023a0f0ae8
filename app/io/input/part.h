/* A part is one of the audio files that a file was joined from, so most files have a single one. FFmpeg's
 * libraries are shown one part at a time, since they ignore, repeat or misread what lies around a join. */
#ifndef WF_IO_PART_H
#define WF_IO_PART_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_OFFSET INT64_MAX

typedef struct part_format part_format;

/* These offsets count from the start of the file. */
typedef struct {
    int fd;
    const part_format *format; /* It is NULL unless the part starts with a known signature. */
    int64_t first;
    int64_t end;           /* This is the end of the file until an earlier one is found. */
    int64_t declared_end;  /* The part's header gives this, or else it is NO_OFFSET. */
    int64_t signature_end; /* A signature before this offset is the part's own. */
    bool has_successor;    /* Another part is known to follow. */
} file_part;

file_part part_at(int fd, int64_t first);

/* The offset counts from the start of the part. This may find the part's end, and never reads beyond it. */
int64_t part_read(file_part *part, uint8_t *bytes, size_t count, int64_t offset);

/* Returns where the next part starts, or NO_OFFSET. The search begins at this offset in the file. */
int64_t part_find_next(const file_part *part, int64_t from);

/* Returns whether the part is shorter than its header declares. */
bool part_is_cut(const file_part *part);

/* Returns whether a part starts at this offset in the file. */
bool part_starts_at(int fd, int64_t offset);

#endif
