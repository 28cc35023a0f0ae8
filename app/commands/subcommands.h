/* Each returns the exit status, having printed any error. */
#ifndef WF_COMMANDS_SUBCOMMANDS_H
#define WF_COMMANDS_SUBCOMMANDS_H

#include "options/arguments.h"

int run_window(const arguments *a);
int run_render(const arguments *a);
int run_measure(const arguments *a);
int run_devices(const arguments *a);

#endif
