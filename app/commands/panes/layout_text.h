/* A layout as text, which is how --view and the settings file give it. docs/window.md has the syntax. */
#ifndef WF_COMMANDS_LAYOUT_TEXT_H
#define WF_COMMANDS_LAYOUT_TEXT_H

#include "split_tree.h"
#include "view_table.h"

typedef struct {
    size_t type;                /* This is an index into view_types. */
    label values[MAX_SETTINGS]; /* Each row of the table has one, which is empty unless the pane sets it. */
} layout_pane;

/* The panes are in reading order, and the tree's pane numbers are indices into them. */
typedef struct {
    split_tree tree;
    uint32_t pane_count;
    layout_pane panes[MAX_PANES];
} layout;

/* NULL gives the usual view alone. */
bool layout_parse(const char *text, layout *parsed, error_text *error);

/* If the panes' settings would not fit, they are left out. */
void layout_print(const layout *l, char text[LAYOUT_TEXT_SIZE]);

/* Makes a pane's settings from the base settings and its own. */
void layout_pane_settings(const layout_pane *pane, const settings *base, choice_origin origin,
                          pane_settings *chosen);

#endif
