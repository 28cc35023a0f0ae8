/* The window's recording, which outlasts inputs and files: it goes on in a new file when the format changes,
 * and waits while there is an input that does not open.
 */
#ifndef WF_COMMANDS_LOGBOOK_H
#define WF_COMMANDS_LOGBOOK_H

#include "wishes.h"

enum { MAX_RETIRING = 16 };

typedef struct {
    uint32_t serial;
    bool active;
    recorder_status status;
    error_text failure; /* the last */
} logbook_news;

/* All zeros is one that is not recording. */
typedef struct {
    recording wanted; /* no name if there is none */
    recorder *recorder;
    recorder *retiring[MAX_RETIRING]; /* stopped, and finishing their files */
    size_t turns;
    logbook_news news;
} logbook;

/* Starts and stops the recorder as the wishes and the input's state demand, and taps the input for it. Here
 * and below, the input is NULL if there is none. */
void logbook_tend(logbook *l, const wishes *w, input *in, input_state state, const input_format *format);

/* Ends the current file. */
void logbook_turn(logbook *l, input *in);

/* Waits until every file is complete. */
void logbook_close(logbook *l, input *in);

#endif
