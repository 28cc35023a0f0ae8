#include "figure.h"

#include <math.h>
#include <stdlib.h>

#include "pages.h"
#include "panes/figure_draw.h"
#include "png_writer.h"

typedef struct {
    batch_pass *pass;
    const figure_spec *spec;
    painter *paint;
    settings base;
    timeline timeline;
    notices notices;
    view_context context;
    pane_list panes;
} figure;

/* The input has to reach as far as the pane with the longest window needs. */
static void widen_input(figure *f)
{
    const layout *l = &f->spec->layout;
    for (uint32_t place = 0; place < l->pane_count; place++) {
        pane_settings chosen;
        layout_pane_settings(&l->panes[place], &f->base, CHOSEN_FOR_RUN, &chosen);
        input_spec_widen(&f->pass->input, &chosen.values);
    }
}

static bool prepare_painter(figure *f, error_text *error)
{
    const extent size = f->base.size.width > 0 ? f->base.size : USUAL_FIGURE_SIZE;
    painter *paint = f->paint;
    paint->canvas = (canvas){.stride = size.width, .clip = {0, 0, (int32_t)size.width, (int32_t)size.height}};
    if (f->base.bare)
        paint->scale = 1;
    else if (!paint->type && !painter_set_scale(paint, figure_scale(size) * (float)f->base.text_size))
        return NO_MEMORY(error);
    return fits_in_memory((double)size.width * size.height * sizeof(colour), error);
}

static bool check_views(const figure *f, error_text *error)
{
    for (uint32_t place = 0; place < f->panes.count; place++) {
        const view *v = pane_view(pane_list_nth(&f->panes, place));
        if (has_error(&v->error))
            return FAILED(error, "%s", v->error.text);
    }
    return true;
}

/* Some settings do nothing beside others, as a window function does beside octave bands. */
static bool check_setting_has_effect(const figure *f, const setting *row, error_text *error)
{
    bool is_needed = setting_was_given(&f->base, row->id), has_effect = false;
    for (uint32_t place = 0; place < f->panes.count; place++) {
        pane *p = pane_list_nth(&f->panes, place);
        has_effect |= view_offers(pane_view(p), row->id);
        is_needed |= *p->settings.own[setting_index(row->id)].text != '\0';
    }
    if (is_needed && !has_effect)
        return FAILED(error, "--%s does nothing beside this picture's other settings; leave it out",
                      row->name);
    return true;
}

static bool start_views(figure *f, error_text *error)
{
    const batch_pass *pass = f->pass;
    timeline_follow_store(&f->timeline, &pass->store);
    if (!check_calibrated_channels(&f->base, pass->format.channels, error) ||
        !pane_list_arrange(&f->panes, &f->spec->layout, CHOSEN_FOR_RUN, error))
        return false;
    for (const setting *row = setting_table; row->name; row++)
        if (row->scope == SCOPE_PANE && !check_setting_has_effect(f, row, error))
            return false;
    if (!figure_lay_out(&f->panes, f->paint))
        return FAILED(error,
                      "its %u panes need more room than the picture has; raise --size, or lower --text-size",
                      f->panes.count);
    for (uint32_t place = 0; place < f->panes.count; place++) {
        pane *p = pane_list_nth(&f->panes, place);
        if (!settings_suit_format(&p->settings.values, &pass->format, error))
            return false;
        pane_update(p, f->paint, true);
    }
    return check_views(f, error);
}

/* The views are laid out for the length that the input declares. If that was wrong by more than this, they
 * would show things in the wrong place. */
static bool has_true_length(const figure *f)
{
    const store_info *declared = &f->timeline.store;
    if (declared->expected_end <= declared->first)
        return true;
    const int64_t pixel_frames = (declared->expected_end - declared->first) / f->paint->canvas.clip.w;
    return llabs(f->pass->store.end - declared->expected_end) <= MIN(pixel_frames, f->base.fft.size) / 8;
}

static void receive_results(figure *f)
{
    for (uint32_t place = 0; place < f->panes.count; place++)
        pane_receive(pane_list_nth(&f->panes, place));
}

static bool is_preparing(const figure *f)
{
    for (uint32_t place = 0; place < f->panes.count; place++)
        if (pane_view(pane_list_nth(&f->panes, place))->is_preparing)
            return true;
    return false;
}

/* Some views look at the audio before they know what to ask for. The store keeps its start until they do. */
static bool finish_preparing(figure *f, error_text *error)
{
    batch_pass *pass = f->pass;
    while (is_preparing(f)) {
        if (!pass_advance(pass, error) || !pass_collect(pass, error))
            return false;
        receive_results(f);
        for (uint32_t place = 0; place < f->panes.count; place++) {
            pane *p = pane_list_nth(&f->panes, place);
            if (pane_view(p)->is_preparing)
                pane_update(p, f->paint, true);
        }
        if (!check_views(f, error) || !pass_run_tasks(pass, error))
            return false;
    }
    return true;
}

static bool analyse_again(figure *f, error_text *error)
{
    batch_pass *pass = f->pass;
    const int64_t true_end = pass->store.end;
    pane_list_free(&f->panes);
    pass_close(pass);
    if (!pass_open(pass, error))
        return false;
    pass->store.expected_end = true_end;
    if (!start_views(f, error) || !finish_preparing(f, error) || !pass_finish(pass, error))
        return false;
    if (pass->store.end != true_end)
        return FAILED(error, "it changed while it was read; try again when it is complete");
    return true;
}

static bool analyse(figure *f, error_text *error)
{
    if (!finish_preparing(f, error) || !pass_finish(f->pass, error))
        return false;
    if (!has_true_length(f) && !analyse_again(f, error))
        return false;
    timeline_follow_store(&f->timeline, &f->pass->store);
    receive_results(f);
    return check_views(f, error);
}

static bool draw(figure *f, atomic_file *file, error_text *error)
{
    canvas *c = &f->paint->canvas;
    c->pixels = allocate_large(c->stride * (size_t)c->clip.h * sizeof *c->pixels);
    if (!c->pixels)
        return NO_MEMORY(error);
    draw_figure(&f->panes, f->paint);

    const view *v = pane_list_focused_view(&f->panes);
    colour palette[256];
    const bool has_palette = f->panes.count == 1 && v->type->palette && v->type->palette(v, palette);
    const bool ok = write_png(file, c, has_palette ? palette : NULL, error);
    free(c->pixels);
    return ok;
}

bool render_figure(batch_pass *pass, const figure_spec *spec, const char *output, error_text *error)
{
    figure f = {.pass = pass, .spec = spec, .paint = &pass->worker->painter, .base = *pass->settings};
    timeline_init(&f.timeline);
    f.context = (view_context){.medium = f.base.bare ? SHOWN_BARE : SHOWN_IN_FIGURE,
                               .names_axes = true,
                               .timeline = &f.timeline,
                               .tasks = &pass->tasks,
                               .notices = &f.notices,
                               .calibrations = &spec->calibrations};
    f.panes = (pane_list){.context = &f.context, .base = &f.base};
    pass->input.wants_exact_length = true;
    widen_input(&f);

    atomic_file file = {0};
    const bool ok = pass_open(pass, error) && prepare_painter(&f, error) && start_views(&f, error) &&
                    atomic_file_open(&file, output, 0, error) && analyse(&f, error) && draw(&f, &file, error);
    pane_list_free(&f.panes);
    timeline_free(&f.timeline);
    return atomic_file_close(&file, ok, error);
}
