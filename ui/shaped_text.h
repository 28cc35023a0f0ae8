/* Text in scripts that the built-in font lacks. Pango finds it a font among those installed, shapes it and
 * orders it. Pango is loaded when such text first appears. */
#ifndef WF_UI_SHAPED_TEXT_H
#define WF_UI_SHAPED_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct text_shaper text_shaper;

/* Returns NULL if Pango is not installed. A shaper is for one thread at a time. */
text_shaper *text_shaper_open(void);
/* It accepts NULL. */
void text_shaper_close(text_shaper *shaper);

typedef struct {
    int32_t width, height, baseline;
} shaped_size;

/* Shapes one line, which the other two functions then work on. The size is in pixels. */
shaped_size text_shaper_set(text_shaper *shaper, const char *text, int32_t size, bool is_strong);

/* Draws the line's coverage on a zeroed mask of its size. */
void text_shaper_render(text_shaper *shaper, uint8_t *mask, int32_t width, int32_t height);

/* Returns where a caret before this byte goes. */
int32_t text_shaper_caret_x(text_shaper *shaper, size_t index);

#endif
