#include "problem.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "units.h"

void describe(problem *p, const char *format, ...)
{
    problem made; /* the arguments may include the old text */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    *p = made;
}

void silence_libraries(void)
{
    FILE *nowhere = getenv("WAVEFALL_DEBUG") ? NULL : fopen("/dev/null", "we");
    if (nowhere)
        stderr = nowhere;
}

void complain(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    dprintf(STDERR_FILENO, "%swavefall: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", line);
}

bool fits_in_memory(double bytes, problem *p)
{
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return bytes <= 0.8 * installed ||
           FAILED(p, "that needs %s of memory and this machine has %s; ask for less", bytes_label(bytes).text,
                  bytes_label(installed).text);
}
