#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char last_error[512];

void wf_set_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_error, sizeof last_error, format, arguments);
    va_end(arguments);
}

const char *wf_last_error(void)
{
    return last_error;
}
