/* Freezes, saves and loads a spectrum's traces. */
#ifndef WF_VIEWS_KEPT_TRACES_H
#define WF_VIEWS_KEPT_TRACES_H

#include "spectrum.h"

bool kept_traces_load(spectrum *s, const char *file, error_text *error);

/* These are the view's commands. */
void kept_traces_freeze(view *v, int32_t unused);
void kept_traces_save(view *v, int32_t unused);
void kept_traces_clear(view *v, int32_t unused);

#endif
