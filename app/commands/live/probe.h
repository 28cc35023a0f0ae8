/* Takes the scope's samples from a tape. */
#ifndef WF_COMMANDS_PROBE_H
#define WF_COMMANDS_PROBE_H

#include "reader.h"
#include "shelf.h"
#include "wishes.h"

/* All zeros is an idle one. */
typedef struct {
    reader reader;
    scope_wish taken;
} probe;

/* Leaves `out` as it is unless there is a new picture. */
progress probe_advance(probe *p, const scope_wish *w, const shelf *tapes, scope_picture *out,
                       double deadline);

#endif
