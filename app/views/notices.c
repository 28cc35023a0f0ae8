#include "notices.h"

#include <stdarg.h>
#include <stdio.h>

/* A warning stays twice as long. */
#define SHOWN_S 5.0

void notices_post(notices *n, severity level, const char *format, ...)
{
    const bool has_new_warning = n->latest.severity >= SEVERITY_CAUTION && n->now < n->until_s - SHOWN_S;
    if (level == SEVERITY_PLAIN && has_new_warning)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(n->latest.text, sizeof n->latest.text, format, arguments);
    va_end(arguments);
    n->latest.severity = level;
    n->until_s = n->now + (level >= SEVERITY_CAUTION ? 2 : 1) * SHOWN_S;
}

void notices_dismiss(notices *n)
{
    n->until_s = 0;
}

const notice *notices_current(const notices *n)
{
    return n->now < n->until_s ? &n->latest : NULL;
}
