#include "dynamic_library.h"

#include <dlfcn.h>
#include <string.h>

bool dynamic_library_load(const char *file, const library_function *functions, size_t count,
                          error_text *error)
{
    void *library = dlopen(file, RTLD_LAZY);
    if (!library)
        return FAILED(error, "%s", dlerror());
    for (size_t i = 0; i < count; i++) {
        void *found = dlsym(library, functions[i].name);
        if (!found)
            return FAILED(error, "%s", dlerror());
        memcpy(functions[i].pointer, &found, sizeof found);
    }
    return true;
}
