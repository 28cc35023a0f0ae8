/* Linked into the program under AddressSanitizer, this keeps every module loaded. ALSA unloads its plug-ins,
 * and whatever their libraries hold would then be reported as a leak from no known place. */
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
