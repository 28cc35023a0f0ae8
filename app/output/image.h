#ifndef WF_APP_IMAGE_H
#define WF_APP_IMAGE_H

#include "canvas.h"
#include "draft.h"

/* Writes the canvas. With a palette of 256 colours, each pixel takes the nearest of them; similar levels
 * should have neighbouring entries, which compress best. */
bool write_png(draft *d, const canvas *c, const colour *palette, problem *p);

#endif
