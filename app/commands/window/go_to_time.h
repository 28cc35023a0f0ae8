/* Goes to a time that the user has typed, or selects between two. */
#ifndef WF_COMMANDS_GO_TO_TIME_H
#define WF_COMMANDS_GO_TO_TIME_H

#include "timeline.h"

/* Returns what to type. A stream's times count back from now, or from the pause. */
const char *go_to_time_hint(const timeline *t);

/* It fails, with a sentence for the user, if the text is no time or lies outside the audio. */
bool go_to_time(timeline *t, const char *typed, error_text *complaint);

#endif
