/* Saves an excerpt as a WAV, as fast as the disk takes it and without waiting for it. */
#ifndef WF_COMMANDS_SAVER_H
#define WF_COMMANDS_SAVER_H

#include "reader.h"
#include "shelf.h"
#include "wishes.h"

typedef struct {
    uint32_t serial; /* of the last wish that is over */
    double share;    /* of the one after it that is done */
    double seconds;
    error_text error;
} save_news;

/* All zeros is an idle one. */
typedef struct {
    excerpt part;
    int64_t position;
    reader reader;
    recorder *recorder;
    save_news news;
} saver;

/* It takes up a new wish when the last is over, and holds nothing unless it is busy. */
progress saver_advance(saver *s, const save_wish *w, const shelf *tapes);

#endif
