#include "view.h"

#include <assert.h>

bool view_type_uses(const view_type *type, setting_id id)
{
    for (size_t i = 0; i < type->setting_count; i++)
        if (type->settings[i] == id)
            return true;
    return false;
}

bool view_offers(const view *v, setting_id id)
{
    return view_type_uses(v->type, id) && (!v->type->offers || v->type->offers(v, id));
}

bool view_open_task(view *v, const task_type *type, task **opened, error_text *error)
{
    *opened = task_open(v->context->tasks, type);
    if (!*opened)
        return NO_MEMORY(error);
    return true;
}

void view_choose(view *v, setting_id id, const char *text)
{
    const bool is_valid = pane_settings_choose(v->pane, id, text, CHOSEN_NOW, &(error_text){0});
    assert(is_valid);
    (void)is_valid;
    v->context->needs_repaint = true;
}

void view_apply_automatic(view *v)
{
    const settings *s = v->settings;
    const uint32_t size = s->fft.size;
    const interval range = s->range;
    const wf_axis axis = view_frequency_axis(v);
    pane_settings_resolve(v->pane, &v->automatic, v->context->timeline->store.format.rate);
    v->context->needs_repaint |= size != s->fft.size || range.low != s->range.low ||
                                 range.high != s->range.high || !is_same_axis(axis, view_frequency_axis(v));
}

wf_axis view_frequency_axis(const view *v)
{
    const store_info *store = &v->context->timeline->store;
    if (store->id == 0)
        return (wf_axis){.scale = WF_SCALE_LOG, .low_hz = 20, .high_hz = 20000};
    return frequency_axis_for(v->settings, store->format.rate);
}

void caption_add(error_text *caption, label part)
{
    error_set(caption, "%s%s%s", caption->text, *caption->text ? "  ·  " : "", part.text);
}

void view_line_up(view *v, const plot_place *other)
{
    if (other->area.x == v->area.x && other->area.w == v->area.w) {
        v->plot.x = other->plot.x;
        v->plot.w = other->plot.w;
    }
}
