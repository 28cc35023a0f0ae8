#include "pane.h"

#include <assert.h>
#include <stdlib.h>

pane *pane_create(view_context *context, const settings *base)
{
    pane *p = calloc(1, sizeof *p);
    if (!p)
        return NULL;
    p->context = context;
    pane_settings_init(&p->settings, base);
    return p;
}

static void resolve(view *v)
{
    pane_settings_resolve(v->pane, &v->automatic, v->context->timeline->store.format.rate);
}

static void close_view(view *v)
{
    if (v->type && v->type->close)
        v->type->close(v);
    free(v->state);
    *v = (view){0};
}

void pane_destroy(pane *p)
{
    if (!p)
        return;
    for (size_t type = 0; type < view_type_count; type++)
        close_view(&p->views[type]);
    free(p);
}

static bool open_view(pane *p, size_t type, error_text *error)
{
    view *v = &p->views[type];
    void *state = calloc(1, MAX(view_types[type]->state_size, 1));
    if (!state)
        return NO_MEMORY(error);
    *v = (view){.type = view_types[type],
                .state = state,
                .context = p->context,
                .pane = &p->settings,
                .settings = &p->settings.values,
                .automatic = fixed_auto_values(),
                .pointer_x = -1,
                .pointer_y = -1};
    if (!v->type->open || v->type->open(v, error))
        return true;
    close_view(v);
    return false;
}

bool pane_show(pane *p, size_t type, error_text *error)
{
    assert(type < view_type_count);
    if (!p->views[type].type && !open_view(p, type, error))
        return false;
    p->type = type;
    resolve(pane_view(p));
    p->context->needs_repaint = true;
    return true;
}

void pane_place(pane *p, box area, int32_t header_height)
{
    view *v = pane_view(p);
    p->header = cut_top(&area, MIN(header_height, area.h));
    if (!is_same_box(v->area, area))
        v->area = v->plot = area;
}

void pane_update(pane *p, const painter *paint, bool is_visible)
{
    for (size_t type = 0; type < view_type_count; type++) {
        view *v = &p->views[type];
        if (!v->type)
            continue;
        v->is_shown = is_visible && type == p->type;
        resolve(v);
        if (v->type->update)
            v->type->update(v, paint);
    }
    resolve(pane_view(p));
}

void pane_receive(pane *p)
{
    for (size_t type = 0; type < view_type_count; type++) {
        view *v = &p->views[type];
        if (!v->type || !v->type->receive)
            continue;
        resolve(v);
        v->type->receive(v);
    }
    resolve(pane_view(p));
}
