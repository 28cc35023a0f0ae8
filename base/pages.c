#include "pages.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "units.h"

enum { LARGE_PAGE = 2 << 20 };

void keep_large_blocks_apart(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 2 * LARGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 4 * LARGE_PAGE);
#endif
}

void *allocate_large(size_t bytes)
{
    void *memory = aligned_alloc(LARGE_PAGE, CEIL_DIV(bytes, LARGE_PAGE) * LARGE_PAGE);
    if (memory)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void *allocate_image(size_t bytes)
{
    /* A small image is not worth the memory that large pages round up to. */
    if (bytes < (size_t)4 * LARGE_PAGE)
        return calloc(1, bytes);
    void *memory = allocate_large(bytes);
    if (memory)
        memset(memory, 0, bytes);
    return memory;
}

void release_pages(void *memory, size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), partial = -(uintptr_t)memory % page;
    if (bytes >= partial + page)
        madvise((char *)memory + partial, (bytes - partial) / page * page, MADV_DONTNEED);
}

void *allocate_shared(size_t bytes, int *fd)
{
    *fd = memfd_create("wavefall", MFD_CLOEXEC);
    if (*fd < 0)
        return NULL;
    void *memory = MAP_FAILED;
    if (ftruncate(*fd, (off_t)bytes) == 0)
        memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, *fd, 0);
    if (memory == MAP_FAILED) {
        close(*fd);
        return NULL;
    }
    return memory;
}

void free_shared(void *memory, size_t bytes)
{
    munmap(memory, bytes);
}

bool fits_in_memory(double bytes, error_text *error)
{
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (bytes > 0.8 * installed)
        return FAILED(error, "that needs %s of memory and this machine has %s; ask for less",
                      bytes_label(bytes).text, bytes_label(installed).text);
    return true;
}
