/* Memory by the page. Not installed. */
#ifndef WF_PAGES_H
#define WF_PAGES_H

#include <stdlib.h>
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

#endif
