/* An error is one line of text that gives the cause and then the remedy. */
#ifndef WF_BASE_ERROR_TEXT_H
#define WF_BASE_ERROR_TEXT_H

#include <stdbool.h>

#include "common.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

typedef struct {
    char text[1024]; /* It is empty if nothing went wrong. */
} error_text;

/* The arguments may include the error's present text. */
void error_set(error_text *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool has_error(const error_text *error)
{
    return *error->text != '\0';
}

#define NO_MEMORY_TEXT "out of memory; close other programs or ask for less"

/* These set an error and evaluate to false. They are only for the form `return FAILED(...);`. */
#define FAILED(error, ...) (error_set(error, __VA_ARGS__), false)
#define NO_MEMORY(error) FAILED(error, NO_MEMORY_TEXT)

/* ALSA, JACK and PortAudio print pages that mean nothing to a user. This discards whatever is written to the
 * `stderr` stream, unless WAVEFALL_DEBUG is set. print_diagnostic writes to its descriptor instead. */
void silence_libraries(void);

/* Prints a line on stderr. Control characters, which a file's name may hold, become question marks. */
void print_diagnostic(const char *format, ...) PRINTF_LIKE(1, 2);

bool stderr_is_terminal(void);

/* Writes to the descriptor of stderr, and adds and changes nothing, as a progress bar needs. */
void print_to_stderr(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
