#include "meters_draw.h"

#include <math.h>

/* These are in points. */
enum { GAP = 8, NARROWEST_CARD = 165, LOWEST_CARD = 112, ABOUT_HEIGHT = 20, NAME_WIDTH = 52 };

enum { CARDS = 3, CARD_LINES = 5 };

/* A card has a title, one large reading and a few small ones. */
typedef struct {
    label title, figure, unit;
    struct {
        const char *name; /* It is NULL after the last line. */
        label value;
    } lines[CARD_LINES];
} card;

static label quantity(double value, int32_t decimals, const char *unit)
{
    if (isnan(value))
        return (label){"–"};
    return label_of("%s%s%s", fixed(value, decimals).text, *unit ? " " : "", unit);
}

static label percentage(double ratio)
{
    const double decimals = fmin(fmax(ceil(-log10(ratio + 1e-12)), 0), 7);
    return quantity(100 * ratio, (int32_t)decimals, "%");
}

static label title_of(const readings *r, const char *title, uint32_t lane)
{
    return r->lanes > 1 ? label_of("%s, channel %u", title, lane + 1) : label_of("%s", title);
}

static card level_card(const measurement *m)
{
    const readings *r = &m->readings;
    const lane_readings *lane = &r->of[r->featured];
    const wf_bandwidth *band = &lane->bandwidth;
    return (card){
        .title = title_of(r, measurement_is_calibrated(m, r->featured) ? "Calibrated level" : "Level",
                          r->featured),
        .figure = quantity(lane->level_db, 1, ""),
        .unit = measurement_unit(m, r->featured),
        .lines = {{"Leq", quantity(lane->leq_db, 1, "dB")},
                  {"Bandwidth", isnan(band->hz) ? (label){"–"} : hz_label(10 * round(band->hz / 10))},
                  {"Falling there by", quantity(band->drop_db > 0 ? band->drop_db : (double)NAN, 0, "dB")},
                  {"DC", quantity(lane->levels.dc, 5, "")}},
    };
}

static card loudness_card(const measurement *m)
{
    wf_loudness loud = m->readings.loudness;
    if (!m->is_live)
        loud.momentary = loud.short_term = (double)NAN;
    return (card){
        .title = {"Integrated loudness"},
        .figure = quantity(loud.integrated, 1, ""),
        .unit = {"LUFS"},
        .lines = {{"Momentary", quantity(loud.momentary, 1, "LUFS")},
                  {"Short-term", quantity(loud.short_term, 1, "LUFS")},
                  {"Range", quantity(loud.range, 1, "LU")},
                  {"Max. momentary", quantity(loud.max_momentary, 1, "LUFS")},
                  {"Max. short-term", quantity(loud.max_short_term, 1, "LUFS")}},
    };
}

static card tone_card(const readings *r)
{
    const wf_tone *t = &r->of[r->loudest].tone;
    return (card){
        .title = title_of(r, "Tone", r->loudest),
        .figure = quantity(t->hz, 2, ""),
        .unit = {"Hz"},
        .lines = {{"Level", quantity(t->db, 2, "dBFS")},
                  {"THD", percentage(t->thd)},
                  {"THD+N", percentage(t->thd_n)},
                  {"SNR", quantity(t->snr_db, 1, "dB")},
                  {"Over", isnan(t->hz)
                               ? (label){"–"}
                               : label_of("%s to %s", hz_label(t->low_hz).text, hz_label(t->high_hz).text)}},
    };
}

/* The sizes are in points. */
typedef struct {
    int32_t least_width, least_height;
    font figure_font, line_font;
    int32_t padding, title_height, figure_height, unit_drop, lowest_line;
} card_style;

static const card_style *style_for(const painter *p, box b)
{
    static const card_style styles[] = {
        {.least_width = 300,
         .least_height = 260,
         .figure_font = FONT_FIGURE,
         .line_font = FONT_BODY,
         .padding = 14,
         .title_height = 22,
         .figure_height = 80,
         .unit_drop = 12,
         .lowest_line = 22},
        {.least_width = 150,
         .least_height = 150,
         .figure_font = FONT_LARGE,
         .line_font = FONT_SMALL,
         .padding = 9,
         .title_height = 16,
         .figure_height = 42,
         .unit_drop = 6,
         .lowest_line = 15},
        {.figure_font = FONT_TITLE,
         .line_font = FONT_SMALL,
         .padding = 6,
         .title_height = 14,
         .figure_height = 22,
         .unit_drop = 2,
         .lowest_line = 14},
    };
    const card_style *style = styles;
    while (style < styles + COUNT(styles) - 1 &&
           (b.w < px(p, style->least_width) || b.h < px(p, style->least_height)))
        style++;
    return style;
}

static void draw_card(const painter *p, box b, const card *c)
{
    const card_style *style = style_for(p, b);
    fill_rounded(&p->canvas, b, 7 * p->scale, theme.panel, 255);
    b = box_inset(b, px(p, style->padding + 2), px(p, style->padding - 2));
    draw_text(p, cut_top(&b, px(p, style->title_height)), ALIGN_LEFT, FONT_SMALL, theme.dim, c->title.text);

    box top = cut_top(&b, px(p, style->figure_height));
    const int32_t figure_width = text_width(p, style->figure_font, c->figure.text) + px(p, 6);
    draw_text(p, cut_left(&top, MIN(figure_width, top.w)), ALIGN_LEFT, style->figure_font, theme.accent,
              c->figure.text);
    top.y += px(p, style->unit_drop);
    draw_text(p, top, ALIGN_LEFT, style->line_font, theme.dim, c->unit.text);

    const font f = style->line_font;
    const int32_t height = CLAMP(b.h / CARD_LINES, px(p, style->lowest_line), px(p, 56));
    for (size_t i = 0; i < CARD_LINES && c->lines[i].name && b.h >= height; i++) {
        box row = cut_top(&b, height);
        if (height >= px(p, 20))
            fill(&p->canvas, (box){row.x, row.y, row.w, px(p, 1)}, theme.raised);
        draw_text(p, cut_right(&row, text_width(p, f, c->lines[i].value.text)), ALIGN_RIGHT, f, theme.ink,
                  c->lines[i].value.text);
        draw_text(p, row, ALIGN_LEFT, f, theme.dim, c->lines[i].name);
    }
}

/* The cards go side by side as far as they fit, and then below each other. The last ones are left out of a
 * small pane. */
static void draw_cards(const painter *p, box b, const measurement *m)
{
    const card cards[CARDS] = {level_card(m), loudness_card(m), tone_card(&m->readings)};
    const int32_t gap = px(p, GAP), columns = CLAMP((b.w + gap) / (px(p, NARROWEST_CARD) + gap), 1, CARDS);
    const int32_t rows = CLAMP((b.h + gap) / (px(p, LOWEST_CARD) + gap), 1, CEIL_DIV(CARDS, columns));
    for (int32_t row = 0; row < rows; row++) {
        box strip = cut_top(&b, (b.h + gap) / (rows - row) - gap);
        cut_top(&b, gap);
        for (int32_t left = MIN(columns, CARDS - row * columns), i = row * columns; left > 0; left--, i++) {
            draw_card(p, cut_left(&strip, (strip.w + gap) / left - gap), &cards[i]);
            cut_left(&strip, gap);
        }
    }
}

/* The columns are in the order in which they get room. */
enum { COLUMN_PEAK, COLUMN_LEQ, COLUMN_TRUE_PEAK, COLUMN_CLIPPED, COLUMN_RMS, COLUMNS };

typedef struct {
    label name;
    label cells[COLUMNS];
    font font;
    colour ink, clipped_ink;
} table_row;

/* Returns the room that is left for a bar. */
static box draw_table_row(const painter *p, box b, const table_row *row)
{
    static const int32_t from_the_right[COLUMNS] = {COLUMN_CLIPPED, COLUMN_LEQ, COLUMN_RMS, COLUMN_TRUE_PEAK,
                                                    COLUMN_PEAK};
    const int32_t width = CLAMP(b.w / 8, px(p, 76), px(p, 110));
    draw_text(p, cut_left(&b, px(p, NAME_WIDTH)), ALIGN_LEFT, row->font, theme.dim, row->name.text);
    const int32_t shown = MAX((b.w - px(p, 70)) / width, 1);
    for (size_t i = 0; i < COLUMNS; i++) {
        const int32_t column = from_the_right[i];
        if (column < shown)
            draw_text(p, cut_right(&b, width), ALIGN_RIGHT, row->font,
                      column == COLUMN_CLIPPED ? row->clipped_ink : row->ink, row->cells[column].text);
    }
    return b;
}

static table_row lane_row(const measurement *m, uint32_t lane)
{
    const lane_readings *found = &m->readings.of[lane];
    const bool *is_spl = m->request.calibrations.is_spl;
    table_row row = {.name = lane_name(m->request.spec.mix, lane),
                     .font = FONT_BODY,
                     .ink = theme.ink,
                     .clipped_ink = found->levels.clipped > 0 ? theme.alarm : theme.ink};
    row.cells[COLUMN_PEAK] = fixed(found->levels.peak_db, 1);
    row.cells[COLUMN_TRUE_PEAK] = fixed(found->levels.true_peak_db, 1);
    row.cells[COLUMN_RMS] = fixed(found->levels.rms_db, 1);
    row.cells[COLUMN_CLIPPED] = label_of("%llu", (unsigned long long)found->levels.clipped);
    /* The unit matters once some channels are in dB SPL. */
    const char *unit = is_spl[lane] ? "SPL" : "dBFS";
    row.cells[COLUMN_LEQ] = quantity(found->leq_db, 1, is_spl[m->readings.featured] ? unit : "");
    return row;
}

/* A live channel's bar moves with the input. Any other shows the peak and RMS of what was measured. */
static level_meter bar_of(const view *v, uint32_t lane)
{
    const measurement *m = v->state;
    const wf_levels *levels = &m->readings.of[lane].levels;
    const wf_mix mix = m->request.spec.mix;
    if (timeline_is_live(v->context->timeline) && (mix.kind == WF_MIX_ALL || mix.kind == WF_MIX_CHANNEL))
        return v->context->meters[mix.kind == WF_MIX_ALL ? lane : mix.channel];
    return (level_meter){.peak_db = (float)levels->peak_db,
                         .rms_db = (float)levels->rms_db,
                         .held_db = (float)levels->peak_db};
}

static void draw_table(const view *v, const painter *p, box b, uint32_t rows, int32_t height)
{
    const measurement *m = v->state;
    table_row heading = {.name = {"Channel"},
                         .font = FONT_SMALL,
                         .ink = theme.dim,
                         .clipped_ink = theme.dim,
                         .cells = {[COLUMN_PEAK] = {"Peak dBFS"},
                                   [COLUMN_TRUE_PEAK] = {"Peak dBTP"},
                                   [COLUMN_RMS] = {"RMS dBFS"},
                                   [COLUMN_LEQ] = {"Leq dB"},
                                   [COLUMN_CLIPPED] = {"Clipped"}}};
    if (rows < m->readings.lanes)
        heading.name = label_of("%u of %u", rows, m->readings.lanes);
    fill_rounded(&p->canvas, b, 7 * p->scale, theme.panel, 255);
    b = box_inset(b, px(p, 11), px(p, GAP / 2));
    draw_level_bar_scale(p, draw_table_row(p, cut_top(&b, height), &heading));
    for (uint32_t lane = 0; lane < rows; lane++) {
        const table_row row = lane_row(m, lane);
        const level_meter meter = bar_of(v, lane);
        draw_level_bar(&p->canvas, box_inset(draw_table_row(p, cut_top(&b, height), &row), 0, height / 3),
                       &meter);
    }
}

void meters_draw(view *v, const painter *p, bool is_whole)
{
    const measurement *m = v->state;
    const readings *r = &m->readings;
    box b = v->area;
    if (!is_whole)
        fill(&p->canvas, b, theme.background);
    if (r->lanes == 0)
        return;
    cut_top(&b, px(p, 2));
    draw_text(p, box_inset(cut_bottom(&b, px(p, ABOUT_HEIGHT)), px(p, 4), 0), ALIGN_LEFT, FONT_SMALL,
              measurement_is_calibrated(m, r->featured) ? theme.accent : theme.dim,
              measurement_about(m, v, r->featured, NULL).text);

    const int32_t gap = px(p, GAP), height = px(p, b.h > px(p, 400) && r->lanes <= 4 ? 32 : 18);
    const int32_t rows = MIN((int32_t)r->lanes, (b.h - px(p, LOWEST_CARD) - 2 * gap) / height - 1);
    if (rows > 0) {
        draw_table(v, p, cut_top(&b, (rows + 1) * height + gap), (uint32_t)rows, height);
        cut_top(&b, gap);
    }
    draw_cards(p, b, m);
}
