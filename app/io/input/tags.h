/* Recognises the ID3 and APE tags, and the padding of zeros, that programs put around audio of any format. */
#ifndef WF_IO_TAGS_H
#define WF_IO_TAGS_H

#include <stddef.h>
#include <stdint.h>

/* Returns the length of the tags that these bytes start with, which may be more than `count`. */
uint64_t tag_length(const uint8_t *bytes, size_t count);

/* Each of these returns the offset of the first byte of the file, from this offset on, that it does not skip.
 */
int64_t skip_tags(int fd, int64_t offset);
int64_t skip_padding(int fd, int64_t offset);
int64_t skip_padding_and_tags(int fd, int64_t offset);

/* Returns how many zeros these bytes start with. */
size_t padding_length(const uint8_t *bytes, size_t count);

#endif
