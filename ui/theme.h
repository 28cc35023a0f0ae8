/* The colours: quiet greys on one line from BACKGROUND to BRIGHT, one accent, and two colours for warnings.
 */
#ifndef WF_UI_THEME_H
#define WF_UI_THEME_H

#include "canvas.h"

enum {
    WELL = 0x050609, /* This lies behind data. */
    BACKGROUND = 0x0e1015,
    PANEL = 0x181b21,
    RAISED = 0x24272e,
    RULE = 0x393c43,
    DIM = 0x8c9098,
    BRIGHT = 0xe4e8f0,
    ACCENT = 0x4cd3e0,
    CAUTION = 0xffc14d,
    ALARM = 0xff5257,
};

/* Returns the colour of a lane's trace. Sixteen lanes all differ. */
static inline colour lane_colour(uint32_t lane)
{
    static const colour colours[] = {ACCENT,   0xff8a65, 0xb39dff, 0x9ccc65, 0xf48fb1, 0x6f9dff,
                                     0xe6d06a, 0x4db69c, 0xb8f0f5, 0xc2533a, 0x7d5fd6, 0x5a8f2e,
                                     0xd6458a, 0x3563c9, 0xa88f1f, 0x1f7f6b};
    return colours[lane % 16];
}

#endif
