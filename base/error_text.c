#include "error_text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void error_set(error_text *error, const char *format, ...)
{
    error_text made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    *error = made;
}

void silence_libraries(void)
{
    FILE *nowhere = getenv("WAVEFALL_DEBUG") ? NULL : fopen("/dev/null", "we");
    if (nowhere)
        stderr = nowhere;
}

void print_diagnostic(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    print_to_stderr("%swavefall: %s\n", stderr_is_terminal() ? "\r\033[K" : "", line);
}

bool stderr_is_terminal(void)
{
    return isatty(STDERR_FILENO);
}

void print_to_stderr(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vdprintf(STDERR_FILENO, format, arguments);
    va_end(arguments);
}
