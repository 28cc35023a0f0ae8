#include "figure_draw.h"

#include <math.h>

/* These are in points. */
enum {
    MARGIN = 8,
    BOTTOM_MARGIN = 6,
    TITLE_HEIGHT = 46,
    PANE_HEADER = 26,
    PANE_GAP = 14,
    CAPTION_GAP = 24,
    AXIS_NAME = 20
};

float figure_scale(extent size)
{
    const float fitting = fminf((float)size.width / 1280, (float)size.height / 720);
    return fmaxf(roundf(4 * fitting) / 4, 1.0f);
}

bool figure_lay_out(pane_list *panes, const painter *p)
{
    box area = p->canvas.clip;
    pane_metrics metrics = {.least_view = {1, 1}};
    if (panes->context->medium == SHOWN_IN_FIGURE) {
        area = box_inset(area, px(p, MARGIN), 0);
        cut_top(&area, px(p, TITLE_HEIGHT));
        cut_bottom(&area, px(p, BOTTOM_MARGIN));
        metrics.gap = px(p, PANE_GAP);
        metrics.header_height = panes->count > 1 ? px(p, PANE_HEADER) : 0;
        metrics.least_view = (extent){(uint32_t)px(p, LEAST_VIEW_WIDTH), (uint32_t)px(p, LEAST_VIEW_HEIGHT)};
    }
    const bool have_room = pane_list_lay_out(panes, area, &metrics);
    for (uint32_t place = 0; panes->context->medium == SHOWN_IN_FIGURE && place < panes->count; place++) {
        view *v = pane_view(pane_list_nth(panes, place));
        if (!v->type->name_axes)
            continue;
        cut_left(&v->area, px(p, AXIS_NAME));
        cut_bottom(&v->area, px(p, AXIS_NAME));
        v->plot = v->area;
    }
    return have_room;
}

static label channels_label(uint32_t channels)
{
    if (channels > 2)
        return label_of("%u channels", channels);
    return label_of(channels == 2 ? "Stereo" : "Mono");
}

static bool names_mix(const view *v)
{
    return v->settings->mix.kind != WF_MIX_ALL && v->context->timeline->store.format.channels > 1;
}

static void describe_view(const view *v, error_text *caption)
{
    if (v->type->describe)
        v->type->describe(v, true, caption);
}

static error_text figure_caption(const pane_list *panes)
{
    const timeline *t = panes->context->timeline;
    const store_info *store = &t->store;
    const view *first = pane_view(pane_list_nth(panes, 0));
    const bool is_alone = panes->count == 1;
    error_text caption = {0};
    caption_add(&caption, hz_label(store->format.rate));
    if (is_alone && names_mix(first))
        caption_add(&caption, setting_label(first->settings, SETTING(mix)));
    else
        caption_add(&caption, channels_label(store->format.channels));
    caption_add(&caption, duration_label(timeline_span(t) / timeline_rate(t)));
    if (is_alone)
        describe_view(first, &caption);
    return caption;
}

/* The caption goes beside the title where it fits, and otherwise below it. */
static void draw_title(const pane_list *panes, const painter *p, box b)
{
    const store_info *store = &panes->context->timeline->store;
    const char *title = panes->base->title ? panes->base->title : store->format.name;
    const error_text details = store->id != 0 ? figure_caption(panes) : (error_text){0};
    const char *caption = details.text;
    const bool fits =
        text_width(p, FONT_TITLE, title) + px(p, CAPTION_GAP) + text_width(p, FONT_SMALL, caption) <= b.w;
    cut_top(&b, px(p, fits ? 18 : 8));
    box line = cut_top(&b, px(p, 24));
    draw_text(p, line, ALIGN_LEFT, FONT_TITLE, theme.ink, title);
    line.y += px(p, 2);
    if (fits)
        draw_text(p, line, ALIGN_RIGHT, FONT_SMALL, theme.dim, caption);
    else
        draw_text(p, cut_top(&b, px(p, 14)), ALIGN_LEFT, FONT_SMALL, theme.dim, caption);
}

static void draw_pane_header(pane *shown, const painter *p)
{
    const view *v = pane_view(shown);
    error_text caption = {0};
    if (names_mix(v))
        caption_add(&caption, setting_label(v->settings, SETTING(mix)));
    describe_view(v, &caption);

    box b = box_inset(shown->header, px(p, MARGIN), 0);
    const int32_t title_width = text_width(p, FONT_STRONG, v->type->title) + px(p, CAPTION_GAP / 2);
    draw_text(p, cut_left(&b, title_width), ALIGN_LEFT, FONT_STRONG, theme.ink, v->type->title);
    b.y += px(p, 1);
    draw_text(p, b, ALIGN_LEFT, FONT_SMALL, theme.dim, caption.text);
}

/* A single view's title lines up with its plot. */
static box title_box(const pane_list *panes, const painter *p)
{
    box b = box_inset(p->canvas.clip, 2 * px(p, MARGIN), 0);
    if (panes->count == 1)
        b = pane_list_focused_view(panes)->plot;
    return (box){b.x, 0, b.w, px(p, TITLE_HEIGHT)};
}

static void draw_axis_names(const view *v, const painter *p)
{
    const axis_names names = v->type->name_axes(v);
    const int32_t room = px(p, AXIS_NAME);
    draw_upright_text(p, (box){v->area.x - room, v->plot.y, room, v->plot.h}, FONT_BODY, theme.ink,
                      names.up.text);
    draw_text(p, (box){v->plot.x, v->area.y + v->area.h, v->plot.w, room}, ALIGN_CENTRE, FONT_BODY, theme.ink,
              names.across.text);
}

static void draw_pane(const pane_list *panes, pane *shown, const painter *p)
{
    view *v = pane_view(shown);
    if (!v->is_shown)
        return;
    v->type->draw(v, p, true);
    if (panes->context->medium == SHOWN_BARE)
        return;
    if (panes->count > 1)
        draw_pane_header(shown, p);
    if (v->type->name_axes)
        draw_axis_names(v, p);
}

void draw_figure(const pane_list *panes, const painter *p)
{
    if (panes->context->medium == SHOWN_IN_FIGURE) {
        fill(&p->canvas, p->canvas.clip, theme.background);
        draw_title(panes, p, title_box(panes, p));
    }
    for (uint32_t place = 0; place < panes->count; place++)
        draw_pane(panes, pane_list_nth(panes, place), p);
}

/* Returns a box whose corner is how far a pane moves. It moves by the room for one name for each divider that
 * lies to its left or above it, and to the right for its own. */
static box shift_of(const pane_list *panes, const painter *p, box area)
{
    const int32_t room = px(p, AXIS_NAME);
    box shift = {.x = room, .y = px(p, TITLE_HEIGHT)};
    for (const split_node *node = panes->tree.nodes; node < panes->tree.nodes + COUNT(panes->tree.nodes);
         node++) {
        if (node->kind == NODE_BESIDE && node->divider.x < area.x && boxes_touch(node->area, area))
            shift.x += room;
        if (node->kind == NODE_STACKED && node->divider.y < area.y && boxes_touch(node->area, area))
            shift.y += room;
    }
    return shift;
}

extent figure_of_window_size(const pane_list *panes, const painter *p)
{
    const int32_t most = px(p, AXIS_NAME) * (int32_t)(panes->count + 1) + px(p, TITLE_HEIGHT);
    return (extent){(uint32_t)(p->canvas.clip.w + most), (uint32_t)(p->canvas.clip.h + most)};
}

box draw_figure_of_window(const pane_list *panes, const painter *p)
{
    fill(&p->canvas, p->canvas.clip, theme.background);
    panes->context->names_axes = true;
    box taken = {0};
    for (uint32_t place = 0; place < panes->count; place++) {
        pane *shown = pane_list_nth(panes, place);
        const box area = pane_view(shown)->area, shift = shift_of(panes, p, area);
        painter moved = *p;
        moved.canvas.pixels = pixel_at(&p->canvas, shift.x, shift.y);
        moved.canvas.clip = (box){-shift.x, 0, p->canvas.clip.w, p->canvas.clip.h - shift.y};
        draw_pane(panes, shown, &moved);
        taken.w = MAX(taken.w, shift.x + area.x + area.w + px(p, MARGIN));
        taken.h = MAX(taken.h, shift.y + area.y + area.h + px(p, AXIS_NAME + BOTTOM_MARGIN));
    }
    panes->context->names_axes = false;

    /* The title lies above the first pane's header, or takes its place if there is no other pane. */
    pane *first = pane_list_nth(panes, 0);
    taken.y = panes->count > 1 ? first->header.y : pane_view(first)->area.y - px(p, 6);
    taken.h -= taken.y;
    box title = box_inset((box){0, taken.y, taken.w, px(p, TITLE_HEIGHT)}, 2 * px(p, MARGIN), 0);
    draw_title(panes, p, title);
    return taken;
}
