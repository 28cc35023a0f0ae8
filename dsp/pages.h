/* Memory by the page. Not installed. */
#ifndef WF_PAGES_H
#define WF_PAGES_H

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "common.h"

/* For megabytes that will all be written: touching them in small pages costs a tenth of a short job. Release
 * them with free. */
static inline void *allocate_large(size_t bytes)
{
    const size_t page = (size_t)2 << 20;
    void *memory = aligned_alloc(page, CEIL_DIV(bytes, page) * page);
    if (memory)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

/* For an image that is read and written in columns, where each row would lie in a small page of its own. A
 * small one is not worth the memory that large pages round up to. Release it with free. */
static inline void *allocate_image(size_t bytes)
{
    if (bytes < (size_t)8 << 20)
        return calloc(1, bytes);
    void *memory = allocate_large(bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

#endif
