#ifndef WF_UI_PNG_WRITER_H
#define WF_UI_PNG_WRITER_H

#include "atomic_file.h"
#include "canvas.h"

/* Writes the canvas. With a palette of 256 colours, each pixel takes the nearest of them; similar levels
 * should have neighbouring entries, which compress best. */
bool write_png(atomic_file *d, const canvas *c, const colour *palette, error_text *error);

#endif
