/* Passing messages to the user. */
#ifndef WF_VIEWS_NOTICES_H
#define WF_VIEWS_NOTICES_H

#include "messages.h"

/* A zeroed one has no message. */
typedef struct {
    double now; /* The window keeps this up to date. */
    notice latest;
    double until_s;
} notices;

/* Shows a message for a few seconds. A plain one does not replace a warning that is still new. */
void notices_post(notices *n, severity level, const char *format, ...) PRINTF_LIKE(3, 4);

void notices_dismiss(notices *n);

/* Returns NULL if no message is showing. */
const notice *notices_current(const notices *n);

#endif
