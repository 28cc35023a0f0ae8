/* The samples of a view that is so short that its cycles can be drawn. */
#ifndef WF_COMMANDS_CLOSEUP_H
#define WF_COMMANDS_CLOSEUP_H

#include "reader.h"
#include "wishes.h"

/* Gives the channel that is shown, or else the loudest; nothing for a longer view or unless `wanted`. False
 * if the samples are still on their way. */
bool trace_closeup(reader *r, const view *v, bool wanted, waveform *wave, double deadline);

#endif
