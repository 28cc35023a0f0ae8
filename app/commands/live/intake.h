/* The analysis thread's input side: opens and closes inputs as the window wishes, and puts their audio on
 * tapes. */
#ifndef WF_COMMANDS_INTAKE_H
#define WF_COMMANDS_INTAKE_H

#include "input_feed.h"
#include "logbook.h"
#include "options/settings.h"
#include "shelf.h"

typedef struct {
    uint32_t serial;  /* of the last wish that has been taken up or refused */
    input_spec input; /* the one in use */
    input_state state;
    input_format format; /* zero until it has opened */
    error_text error;
    bool lost; /* the device is away, though its input runs on */
    bool waiting_for_card;
    error_text absence; /* It explains either of those two. */
    uint32_t refusals;  /* of files that would not open, which leave the input as it was */
    error_text refusal;
    input_totals totals; /* of all inputs so far */
    bool over;           /* --duration has passed, or there was an interrupt */

    timeline line;
    uint32_t earlier_count;
    spine earlier[MAX_EARLIER];
    logbook_news recording;
} intake_news;

typedef struct {
    double remaining_s; /* of --duration, or infinite */
    uint32_t input_serial, clear_serial;
    input_kind last_kind;
    double pulled_s;
    input *candidate; /* a file that is opening */
    shelf shelf;
    input_feed feed;
    logbook logbook;
    intake_news news;
} intake;

intake intake_of(const settings *s, input *opened, const wishes *first);

/* Follows the wishes, and takes audio in until there is no more or the deadline passes. */
progress intake_advance(intake *in, const wishes *w, wf_meter *meters, double deadline);

/* Closes the input and completes any recording. The tapes stay. */
void intake_stop(intake *in);

#endif
