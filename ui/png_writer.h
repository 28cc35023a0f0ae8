/* Writes a canvas as a PNG file. */
#ifndef WF_UI_PNG_WRITER_H
#define WF_UI_PNG_WRITER_H

#include "atomic_file.h"
#include "canvas.h"

/* If `palette` is not NULL it has 256 colours, and each pixel becomes the nearest of them. The file
 * compresses best if similar levels have neighbouring entries. */
bool write_png(atomic_file *output, const canvas *c, const colour *palette, error_text *error);

#endif
