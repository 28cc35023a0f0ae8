/* Quiet greys on one line from BACKGROUND to BRIGHT, one accent, and two colours for trouble. */
#ifndef WF_UI_THEME_H
#define WF_UI_THEME_H

enum {
    WELL = 0x050609, /* behind data */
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

#endif
