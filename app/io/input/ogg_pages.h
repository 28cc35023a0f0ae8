/* Finds out what FFmpeg's libraries do not tell about an Ogg file. */
#ifndef WF_IO_OGG_PAGES_H
#define WF_IO_OGG_PAGES_H

#include <stdbool.h>
#include <stdint.h>

/* Looks at a few pages spread over the file. The timestamps of a chain restart, and so are no use for
 * seeking. */
bool ogg_is_one_stream(int fd, int64_t file_bytes);

/* Returns the offset after the pages at this one that each begin a stream. */
int64_t ogg_skip_first_pages(int fd, int64_t offset);

/* Returns whether whole pages lead from the one at `offset` to the last of its stream, before `end`. */
bool ogg_stream_is_complete(int fd, int64_t offset, int64_t end);

#endif
