/* Draws an input as a PNG, with the same panes as the window. */
#ifndef WF_COMMANDS_FIGURE_H
#define WF_COMMANDS_FIGURE_H

#include "panes/layout_text.h"
#include "pass.h"

typedef struct {
    layout layout;
    calibration_list calibrations;
} figure_spec;

/* Opens the pass and reads it to its end. */
bool render_figure(batch_pass *pass, const figure_spec *spec, const char *output, error_text *error);

#endif
