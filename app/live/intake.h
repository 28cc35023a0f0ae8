/* The analysis thread's input side: opens and closes inputs and recorders as the window wishes. */
#ifndef WF_APP_INTAKE_H
#define WF_APP_INTAKE_H

#include "analyser.h"

typedef struct {
    double history_s;   /* zero for the default */
    double remaining_s; /* of --duration, or infinite */
    feed feed;
    recording wanted;   /* no name if there is none */
    recorder *retiring; /* stopped, and finishing its file */
    intake_news news;
} intake;

intake intake_of(const settings *s, input *opened, const wishes *first);

/* Follows the wishes, and moves audio into the history until there is no more or the deadline passes. */
void intake_advance(intake *in, const wishes *w, wf_meter *meters, double deadline);

void intake_close(intake *in);

#endif
