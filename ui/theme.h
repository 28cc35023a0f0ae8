/* The colours of everything but data: greys on one line from the background to the ink, one accent, and two
 * colours for warnings. */
#ifndef WF_UI_THEME_H
#define WF_UI_THEME_H

#include "canvas.h"

typedef enum { THEME_DARK, THEME_LIGHT, THEMES } theme_kind;

extern const char *const theme_names[THEMES];

enum { LANE_COLOURS = 16, KEPT_COLOURS = 4 };

typedef struct {
    theme_kind kind;
    colour well; /* This lies behind data. */
    colour background, panel, raised, rule, dim, ink;
    colour accent, caution, alarm;
    colour lanes[LANE_COLOURS];
    colour kept[KEPT_COLOURS]; /* These are for traces to compare with, and are greyer than any lane's. */
} theme_colours;

/* The whole program has one theme, which is the dark one at first. */
extern theme_colours theme;

const theme_colours *theme_of(theme_kind kind);

/* No other thread may be drawing. */
void theme_choose(theme_kind kind);

static inline colour lane_colour(uint32_t lane)
{
    return theme.lanes[lane % LANE_COLOURS];
}

#endif
