/* The tape in use, and those of earlier streams, which are kept until their memory is needed. */
#ifndef WF_COMMANDS_SHELF_H
#define WF_COMMANDS_SHELF_H

#include "tape.h"

#define DEFAULT_HISTORY_BYTES 512e6

enum { MAX_EARLIER = 8 };

/* Of an earlier tape. */
typedef struct {
    uint32_t serial;
    label name;
    double seconds;
} spine;

/* All zeros but `history_s` is an empty one. */
typedef struct {
    double history_s; /* zero for the default */
    uint32_t made;
    tape *current;
    uint32_t count;
    tape *earlier[MAX_EARLIER]; /* the newest first */
} shelf;

/* Starts a new current tape. */
bool shelf_load(shelf *sh, const input_spec *source, const input_format *format, error_text *error);

/* Drops the oldest audio until all of it fits that many bytes, or the largest tape's capacity if that is
 * more. */
void shelf_trim(shelf *sh, double budget);

/* NULL if it is gone. */
tape *shelf_find(const shelf *sh, uint32_t serial);

/* Returns how many earlier tapes there are. */
uint32_t shelf_list(const shelf *sh, spine spines[MAX_EARLIER]);

/* Forgets all that was heard. A file stays, unless `files_too`. */
void shelf_clear(shelf *sh, bool files_too);

#endif
