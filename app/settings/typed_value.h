/* Values as people type or paste them in the window. */
#ifndef WF_SETTINGS_TYPED_VALUE_H
#define WF_SETTINGS_TYPED_VALUE_H

#include "settings.h"

/* Spells a typed value as the command line takes it. It may have units, a decimal comma, a typographic minus
 * sign or full-width digits, and two numbers may have "to", a dash or a space between them. */
label typed_value_spelling(const char *typed);

/* Reads a time such as "90", "1:30.5" or "250 ms". Returns false for anything else. */
bool typed_value_seconds(const char *typed, double *seconds);

#endif
