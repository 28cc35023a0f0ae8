/* What the command line names has to work before the window opens, so that a mistake is an error and not an
 * empty window. */
#ifndef WF_COMMANDS_FIRST_INPUT_H
#define WF_COMMANDS_FIRST_INPUT_H

#include "input/input.h"
#include "settings.h"

/* Opens the input if it was named, or is to be recorded or calibrated. Otherwise `opened` stays NULL, and the
 * window opens it. Whatever is returned, the caller closes it. */
bool open_first_input(const settings *given, const input_spec *spec, input **opened, error_text *error);

/* Checks the output folder, the output device and the trace. */
bool check_named_things(const settings *given, error_text *error);

#endif
