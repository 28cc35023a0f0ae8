/* Allocates and releases memory in whole pages. */
#ifndef WF_BASE_PAGES_H
#define WF_BASE_PAGES_H

#include <stddef.h>

#include "error_text.h"

/* Allocates megabytes that will all be written. Touching them in small pages would cost a tenth of a short
 * job. The caller releases them with free. */
void *allocate_large(size_t bytes);

/* Allocates a zeroed image that is read and written in columns, where each row would lie in a small page of
 * its own. The caller releases it with free. */
void *allocate_image(size_t bytes);

/* Gives the whole pages within this memory back to the system. Their contents are lost. */
void release_pages(void *memory, size_t bytes);

/* Maps zeroed memory that another process can map too, and stores the descriptor to give it in `*fd`. The
 * caller closes that descriptor, and releases the memory with free_shared. Returns NULL on failure. */
void *allocate_shared(size_t bytes, int *fd);
void free_shared(void *memory, size_t bytes);

/* Fails if a job would need more memory than the machine has. */
bool fits_in_memory(double bytes, error_text *error);

/* Has large blocks always come from the system and go back to it. Otherwise glibc starts to put them among
 * the small ones, and a process that draws many pictures grows by the holes that they leave. */
void keep_large_blocks_apart(void);

#endif
