/* A pane shows one view at a time. It keeps the views that it has shown before, so that they go on with
 * cumulative measurements and keep their frozen traces. */
#ifndef WF_COMMANDS_PANE_H
#define WF_COMMANDS_PANE_H

#include "view_table.h"

typedef struct {
    pane_settings settings;
    view_context *context;
    size_t type;                /* This is the index of the view that is on show. */
    view views[MAX_VIEW_TYPES]; /* Those that were never opened have no type. */
    uint32_t store;             /* The settings have been fitted to this one. */
    box header;                 /* Its title or its buttons go here. */
} pane;

/* The pane has no view until pane_show succeeds. It is NULL without memory. */
pane *pane_create(view_context *context, const settings *base);
/* It accepts NULL. */
void pane_destroy(pane *p);

/* On failure the pane keeps the view that it had. */
bool pane_show(pane *p, size_t type, error_text *error);

static inline view *pane_view(pane *p)
{
    return &p->views[p->type];
}

/* Gives the pane this area, of which the header takes the top. */
void pane_place(pane *p, box area, int32_t header_height);

/* These two pass the call on to each of its views, with that view's automatic values in effect. Those of the
 * one on show stay so. */
void pane_update(pane *p, const painter *paint, bool is_visible);
void pane_receive(pane *p);

#endif
