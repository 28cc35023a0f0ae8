/* A canvas with the fonts and the scale to draw on it. Each painter is for one thread at a time. */
#ifndef WF_UI_PAINTER_H
#define WF_UI_PAINTER_H

#include "canvas.h"
#include "theme.h"

typedef enum { FONT_SMALL, FONT_BODY, FONT_STRONG, FONT_TITLE, FONT_LARGE, FONT_FIGURE, FONTS } font;
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

/* These are in points, which are pixels at a scale of 100%. */
enum { SCREEN_MIN_WIDTH = 640, SCREEN_MIN_HEIGHT = 400, CHIP_HEIGHT = 17 };

typedef struct typesetter typesetter;

typedef struct {
    canvas canvas;
    float scale;
    typesetter *type;
} painter;

/* Opens the fonts of a zeroed painter, or changes their scale. Returns false without memory. */
bool painter_set_scale(painter *p, float scale);
void painter_close(painter *p);

/* Returns a copy that draws nothing outside this box. It must not be closed. */
painter painter_within(const painter *p, box b);

/* Returns the pixels of a length in points. */
int32_t px(const painter *p, int32_t points);

int32_t text_width(const painter *p, font f, const char *text);
/* Returns how far from the text's left a caret before this byte goes. */
int32_t text_caret_x(const painter *p, font f, const char *text, size_t index);

/* Draws one line of UTF-8, centred vertically in `b`. If it is wider, it is shortened with an ellipsis. */
void draw_text(const painter *p, box b, alignment align, font f, colour ink, const char *text);

/* Draws one line that reads upward, in the middle of `b`. It is left out if it does not fit. */
void draw_upright_text(const painter *p, box b, font f, colour ink, const char *text);

int32_t chip_width(const painter *p, const char *text);
/* Draws small text on a plate in a top corner of `b`, if that is tall enough. */
void draw_chip(const painter *p, box b, alignment side, colour ink, const char *text);

/* Draws a rounded plate with a hairline border. */
void draw_panel(const painter *p, box b, colour border);

#endif
