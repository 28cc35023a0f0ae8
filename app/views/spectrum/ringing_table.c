#include "ringing_table.h"

#include <math.h>

#include "time_labels.h"

#define HEAD_START_S 10.0 /* A live list starts this far back. */
#define STILL_RINGING_S 0.4

/* These are in points. */
enum { ROW_HEIGHT = 18, PADDING = 7 };
enum { FREQUENCY, BAND, LEVEL, GROWTH, TIME, FIELDS };

static const int32_t widths[FIELDS] = {86, 56, 68, 64, 60};

void ringing_table_update(ringing_table *table, const view *v)
{
    const timeline *t = v->context->timeline;
    const wf_mix *mix = &v->settings->mix;
    if (!v->settings->ringing || t->store.id == 0 || (!v->is_shown && !t->is_stream)) {
        task_stop(table->task);
        table->list.count = 0;
        return;
    }
    const audio_range range = t->is_stream ? timeline_live_range(t) : timeline_studied_range(t);
    if (task_range(table->task).store != 0 && is_same_range(range, table->range) &&
        is_same_mix(*mix, *(const wf_mix *)task_request(table->task)))
        return;
    audio_range newer = range;
    if (t->is_stream)
        newer.from = MAX(range.from, t->store.end - llround(HEAD_START_S * timeline_rate(t)));
    table->range = range;
    task_start(table->task, newer, mix);
}

void ringing_table_receive(ringing_table *table, view *v)
{
    const ringing_list *fresh = task_result(table->task);
    if (!fresh)
        return;
    v->has_changed |= fresh->count > 0 || table->list.count > 0;
    table->list = *fresh;
}

bool is_ringing_now(const ringing *r, const timeline *t)
{
    return t->is_stream && (double)t->store.end / timeline_rate(t) - r->to_s < STILL_RINGING_S;
}

box ringing_table_size(const ringing_table *table, const painter *p, box plot)
{
    const int32_t fitting = plot.h * 2 / 5 / px(p, ROW_HEIGHT) - 1,
                  rows = MIN((int32_t)table->list.count, MAX(fitting, 1));
    box b = {.w = 2 * px(p, PADDING), .h = (rows + 1) * px(p, ROW_HEIGHT) + px(p, PADDING)};
    for (size_t field = 0; field < FIELDS && (field <= BAND || b.w + px(p, widths[field]) <= plot.w / 2);
         field++)
        b.w += px(p, widths[field]);
    const bool fits = b.w <= plot.w && b.h + px(p, CHIP_HEIGHT) <= plot.h;
    return rows > 0 && fits ? b : (box){0};
}

/* These are the names that an equaliser's sliders have, from ISO 266. */
static label third_octave_label(double hz)
{
    static const double names[] = {1, 1.25, 1.6, 2, 2.5, 3.15, 4, 5, 6.3, 8};
    const double band = round(10 * log10(hz)), decade = floor(band / 10);
    return hz_label(names[(size_t)(band - 10 * decade)] * pow(10, decade));
}

static void draw_row(const painter *p, box row, const label texts[FIELDS], font f, colour ink)
{
    for (size_t field = 0; field < FIELDS && row.w >= px(p, widths[field]); field++)
        draw_text(p, cut_left(&row, px(p, widths[field])), field == FREQUENCY ? ALIGN_LEFT : ALIGN_RIGHT,
                  field == FREQUENCY ? f : FONT_SMALL, ink, texts[field].text);
}

void ringing_table_draw(const ringing_table *table, const view *v, const painter *p, box b)
{
    const timeline *t = v->context->timeline;
    const time_labels times = {.timeline = t, .wants_clock = true};
    draw_panel(p, b, theme.rule);
    b = box_inset(b, px(p, PADDING), px(p, PADDING) / 2);
    const uint32_t rows = (uint32_t)(b.h / px(p, ROW_HEIGHT)) - 1, count = table->list.count;
    const label titles[FIELDS] = {rows < count ? label_of("%u of %u rings", rows, count) : (label){"Ringing"},
                                  {"1/3 octave"},
                                  {"Peak"},
                                  {"Growth"},
                                  {"Began"}};
    draw_row(p, cut_top(&b, px(p, ROW_HEIGHT)), titles, FONT_SMALL, theme.dim);
    for (const ringing *r = table->list.at; r < table->list.at + rows; r++) {
        const label began = time_labels_moment(&times, r->from_s, t->is_stream ? 0 : 1);
        const label texts[FIELDS] = {[FREQUENCY] = r->times > 1 ? label_of("%.0f Hz ×%u", r->hz, r->times)
                                                                : label_of("%.0f Hz", r->hz),
                                     [BAND] = third_octave_label(r->hz),
                                     [LEVEL] = label_of("%s dBFS", fixed(r->peak_db, 0).text),
                                     [GROWTH] = label_of("%s%s dB/s", r->growth_db_per_s >= 0.5 ? "+" : "",
                                                         fixed(r->growth_db_per_s, 0).text),
                                     [TIME] = began};
        draw_row(p, cut_top(&b, px(p, ROW_HEIGHT)), texts, FONT_STRONG,
                 is_ringing_now(r, t) ? theme.caution : theme.ink);
    }
}
