/* Declares getopt_long and what goes with it. A port to a system without them provides them here. */
#ifndef WF_BASE_LONG_OPTIONS_H
#define WF_BASE_LONG_OPTIONS_H

#include <getopt.h>

#endif
