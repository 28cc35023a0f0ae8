/* A canvas with the fonts and the scale to draw on it. One thread at a time for each painter. */
#ifndef WF_UI_PAINTER_H
#define WF_UI_PAINTER_H

#include "canvas.h"
#include "theme.h"

typedef enum { FONT_SMALL, FONT_BODY, FONT_STRONG, FONT_TITLE, FONT_FIGURE, FONTS } font;
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

/* These are in points. */
enum { SCREEN_MIN_WIDTH = 640, SCREEN_MIN_HEIGHT = 400, CHIP_HEIGHT = 17 };

typedef struct typesetter typesetter;

typedef struct {
    canvas canvas;
    float scale;
    typesetter *type;
} painter;

/* Opens the fonts of a zeroed painter, or changes their scale. False without memory. */
bool painter_set_scale(painter *p, float scale);
void painter_close(painter *p);

/* A length that is `points` pixels at 100%. */
int32_t px(const painter *p, int32_t points);

int32_t text_width(const painter *p, font f, const char *text);

/* One line of UTF-8, centred vertically in `b` and shortened with an ellipsis if it is wider. */
void draw_text(const painter *p, box b, alignment align, font f, colour ink, const char *text);

/* Small text on a plate in a top corner of `b`, if that is tall enough. */
void draw_chip(const painter *p, box b, alignment side, colour ink, const char *text);

/* A rounded plate with a hairline border. */
void draw_panel(const painter *p, box b, colour border);

#endif
