/* Some libraries are loaded on first use, so that they neither slow the start nor have to be installed. */
#ifndef WF_BASE_DYNAMIC_LIBRARY_H
#define WF_BASE_DYNAMIC_LIBRARY_H

#include <stddef.h>

#include "error_text.h"

typedef struct {
    const char *name;
    void *pointer; /* This is the address of the function pointer that is to be filled in. */
} library_function;

/* Finds every function in the library or in its dependencies. The library is never unloaded. */
bool dynamic_library_load(const char *file, const library_function *functions, size_t count,
                          error_text *error);

#endif
