/* Analyses a whole input into a picture's columns, in memory that does not grow with its length.
 *
 * With a known length, each column is analysed where it belongs. Otherwise the input is held for a while in
 * case it ends; if it does not, it goes into strips two to four times finer than the picture, which merge in
 * pairs as it grows and are shared out among the pixels at the end. */
#ifndef WF_COMMANDS_STRIPS_H
#define WF_COMMANDS_STRIPS_H

#include "pass.h"
#include "waterfall.h"

/* The memory that it takes for a picture of this shape. */
double strips_bytes(const pass *ps, const geometry *g);

/* Gives `w` that shape, and its times from the input. */
bool analyse_picture(pass *ps, geometry g, waterfall *w, error_text *error);

#endif
