/* Recognises the ID3 and APE tags that tagging programs put around audio of any format. */
#ifndef WF_IO_TAGS_H
#define WF_IO_TAGS_H

#include <stddef.h>
#include <stdint.h>

/* Returns the length of the tags that these bytes start with, which may be more than `count`. */
uint64_t tag_length(const uint8_t *bytes, size_t count);

#endif
