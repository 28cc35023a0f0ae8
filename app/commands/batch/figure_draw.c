#include "figure_draw.h"

#include <math.h>

/* These are in points. */
enum { MARGIN = 8, BOTTOM_MARGIN = 6, TITLE_HEIGHT = 46, PANE_HEADER = 26, PANE_GAP = 14, CAPTION_GAP = 24 };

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
    return pane_list_lay_out(panes, area, &metrics);
}

static label channels_label(uint32_t channels)
{
    if (channels > 2)
        return label_of("%u channels", channels);
    return label_of(channels == 2 ? "Stereo" : "Mono");
}

static void describe_view(const view *v, error_text *caption)
{
    if (v->type->describe)
        v->type->describe(v, true, caption);
}

static error_text figure_caption(const pane_list *panes)
{
    const store_info *store = &panes->context->timeline->store;
    const view *first = pane_view(pane_list_nth(panes, 0));
    const bool is_alone = panes->count == 1;
    error_text caption = {0};
    caption_add(&caption, hz_label(store->format.rate));
    if (is_alone && first->settings->mix.kind != WF_MIX_ALL)
        caption_add(&caption, setting_label(first->settings, SETTING(mix)));
    else
        caption_add(&caption, channels_label(store->format.channels));
    caption_add(&caption, duration_label((double)(store->end - store->first) / store->format.rate));
    if (is_alone)
        describe_view(first, &caption);
    return caption;
}

/* The caption goes beside the title where it fits, and otherwise below it. */
static void draw_title(const painter *p, box b, const char *title, const char *caption)
{
    const bool fits =
        text_width(p, FONT_TITLE, title) + px(p, CAPTION_GAP) + text_width(p, FONT_SMALL, caption) <= b.w;
    cut_top(&b, px(p, fits ? 18 : 8));
    box line = cut_top(&b, px(p, 24));
    draw_text(p, line, ALIGN_LEFT, FONT_TITLE, BRIGHT, title);
    line.y += px(p, 2);
    if (fits)
        draw_text(p, line, ALIGN_RIGHT, FONT_SMALL, DIM, caption);
    else
        draw_text(p, cut_top(&b, px(p, 14)), ALIGN_LEFT, FONT_SMALL, DIM, caption);
}

static void draw_pane_header(pane *shown, const painter *p)
{
    const view *v = pane_view(shown);
    error_text caption = {0};
    if (v->settings->mix.kind != WF_MIX_ALL)
        caption_add(&caption, setting_label(v->settings, SETTING(mix)));
    describe_view(v, &caption);

    box b = box_inset(shown->header, px(p, MARGIN), 0);
    const int32_t title_width = text_width(p, FONT_STRONG, v->type->title) + px(p, CAPTION_GAP / 2);
    draw_text(p, cut_left(&b, title_width), ALIGN_LEFT, FONT_STRONG, BRIGHT, v->type->title);
    b.y += px(p, 1);
    draw_text(p, b, ALIGN_LEFT, FONT_SMALL, DIM, caption.text);
}

/* A single view's title lines up with its plot. */
static box title_box(const pane_list *panes, const painter *p)
{
    box b = box_inset(p->canvas.clip, 2 * px(p, MARGIN), 0);
    if (panes->count == 1)
        b = pane_list_focused_view(panes)->plot;
    return (box){b.x, 0, b.w, px(p, TITLE_HEIGHT)};
}

void draw_figure(const pane_list *panes, const painter *p)
{
    if (panes->context->medium == SHOWN_IN_FIGURE) {
        fill(&p->canvas, p->canvas.clip, BACKGROUND);
        draw_title(p, title_box(panes, p), panes->context->timeline->store.format.name,
                   figure_caption(panes).text);
    }
    for (uint32_t place = 0; place < panes->count; place++) {
        pane *shown = pane_list_nth(panes, place);
        view *v = pane_view(shown);
        if (shown->header.h > 0)
            draw_pane_header(shown, p);
        v->type->draw(v, p, true);
    }
}
