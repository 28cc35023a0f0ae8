/* Finds out what FFmpeg's libraries do not tell about an Ogg file. */
#ifndef WF_IO_OGG_PAGES_H
#define WF_IO_OGG_PAGES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_ogg;
    bool is_one_stream; /* Otherwise it is a chain, whose timestamps restart and so are no use for seeking. */
    bool is_complete;   /* Its last page says that it is the last. */
} ogg_summary;

/* Looks at a few pages spread over the file. */
ogg_summary ogg_summarise(int fd, int64_t file_bytes);

#endif
