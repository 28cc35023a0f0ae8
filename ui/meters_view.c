/* Readings as numbers: a table of the channels, and cards for level, loudness and tone. */
#include <math.h>

#include "views.h"

typedef struct {
    const char *name;
    label value;
} line;

static label quantity(double value, int32_t decimals, const char *unit)
{
    return isnan(value) ? (label){"–"}
                        : label_of("%s%s%s", fixed(value, decimals).text, *unit ? " " : "", unit);
}

static label percentage(double ratio)
{
    return isnan(ratio) ? (label){"–"}
                        : quantity(100 * ratio, (int32_t)CLAMP(ceil(-log10(ratio + 1e-12)), 0, 7), "%");
}

/* A title, one large reading and a few small ones. */
static void draw_card(const painter *p, box b, const char *title, const char *figure, const char *unit,
                      const line *lines, int32_t count)
{
    const bool roomy = b.h >= px(p, 260) && b.w >= px(p, 300);
    const font large = roomy ? FONT_FIGURE : FONT_TITLE;
    fill_rounded(&p->canvas, b, 7 * p->scale, PANEL, 255);
    b = box_inset(b, px(p, roomy ? 16 : 9), px(p, roomy ? 12 : 4));
    draw_text(p, cut_top(&b, px(p, roomy ? 22 : 16)), ALIGN_LEFT, FONT_SMALL, DIM, title);
    box top = cut_top(&b, px(p, roomy ? 84 : 24));
    draw_text(p, cut_left(&top, MIN(text_width(p, large, figure) + px(p, 7), top.w)), ALIGN_LEFT, large,
              ACCENT, figure);
    top.y += px(p, roomy ? 12 : 1);
    draw_text(p, top, ALIGN_LEFT, roomy ? FONT_BODY : FONT_SMALL, DIM, unit);
    const int32_t height = CLAMP(b.h / 5, px(p, 14), px(p, 56));
    for (int32_t i = 0; i < count && b.h >= height; i++) {
        box row = cut_top(&b, height);
        const font f = roomy ? FONT_BODY : FONT_SMALL;
        if (roomy)
            fill(&p->canvas, (box){row.x, row.y, row.w, px(p, 1)}, RAISED);
        draw_text(p, cut_right(&row, text_width(p, f, lines[i].value.text)), ALIGN_RIGHT, f, BRIGHT,
                  lines[i].value.text);
        draw_text(p, row, ALIGN_LEFT, f, DIM, lines[i].name);
    }
}

static label channel_suffix(const readings *r, uint32_t lane)
{
    return r->lanes > 1 ? label_of(", channel %u", lane + 1) : (label){""};
}

static void draw_cards(const painter *p, box b, const instruments *in)
{
    const readings *r = &in->readings;
    const wf_loudness *loud = &r->loudness;
    const wf_tone *t = &r->tone;
    const int32_t gap = px(p, 8), width = (b.w - 2 * gap) / 3;
    const line levels[] = {
        {"Leq", quantity(r->at[r->featured].leq_db, 1, "dB")},
        {"Bandwidth", isnan(r->bandwidth.hz) ? (label){"–"} : hz_label(10 * round(r->bandwidth.hz / 10))},
        {"Falling there by",
         quantity(r->bandwidth.drop_db > 0 ? r->bandwidth.drop_db : (double)NAN, 0, "dB")},
        {"DC", quantity(r->at[r->featured].levels.dc, 5, "")},
    };
    const line loudnesses[] = {
        {"Momentary", quantity(in->live ? loud->momentary : (double)NAN, 1, "LUFS")},
        {"Short-term", quantity(in->live ? loud->short_term : (double)NAN, 1, "LUFS")},
        {"Range", quantity(loud->range, 1, "LU")},
        {"Highest momentary", quantity(loud->max_momentary, 1, "LUFS")},
        {"Highest short-term", quantity(loud->max_short_term, 1, "LUFS")},
    };
    const line tones[] = {
        {"Level", quantity(t->db, 2, "dBFS")},
        {"THD", percentage(t->thd)},
        {"THD+N", percentage(t->thd_n)},
        {"SNR", quantity(t->snr_db, 1, "dB")},
        {"Over", isnan(t->hz) ? (label){"–"}
                              : label_of("%s to %s", hz_label(t->low_hz).text, hz_label(t->high_hz).text)},
    };
    draw_card(
        p, cut_left(&b, width),
        label_of("%s%s", in->calibrated ? "Calibrated level" : "Level", channel_suffix(r, r->featured).text)
            .text,
        quantity(r->at[r->featured].level_db, 1, "").text, in->unit.text, levels, COUNT(levels));
    cut_left(&b, gap);
    draw_card(p, cut_left(&b, width), "Integrated loudness", quantity(loud->integrated, 1, "").text, "LUFS",
              loudnesses, COUNT(loudnesses));
    cut_left(&b, gap);
    draw_card(p, b, label_of("Tone%s", channel_suffix(r, r->loudest).text).text, quantity(t->hz, 2, "").text,
              "Hz", tones, COUNT(tones));
}

enum { CELLS = 6 };

static void draw_row(const painter *p, box row, font f, colour ink, const label cells[CELLS],
                     const meter *bar, bool alarming)
{
    const int32_t width = MIN(px(p, 110), row.w / 7);
    draw_text(p, cut_left(&row, px(p, 56)), ALIGN_LEFT, f, DIM, cells[0].text);
    for (int32_t i = CELLS - 1; i > 0; i--)
        draw_text(p, cut_right(&row, width), ALIGN_RIGHT, f, alarming && i == CELLS - 1 ? ALARM : ink,
                  cells[i].text);
    row = box_inset(row, 0, row.h / 3);
    for (int32_t layer = 0; bar && layer < 3; layer++) {
        const float db = layer == 0 ? 0 : layer == 1 ? bar->peak_db : fminf(bar->rms_db, bar->peak_db);
        fill(&p->canvas, (box){row.x, row.y, (int32_t)((float)row.w * CLAMP(1 + db / 60, 0, 1)), row.h},
             layer ? mix(PANEL, ACCENT, layer == 1 ? 100 : 215) : RAISED);
    }
}

/* The unit matters once some channels are in dB SPL. */
static const char *leq_unit(const instruments *in, uint32_t lane)
{
    if (!in->is_spl[in->readings.featured])
        return "";
    return in->is_spl[lane] ? "dB SPL" : "dBFS";
}

static void draw_channels(const painter *p, box b, const scene *s, int32_t height)
{
    const readings *r = &s->instruments.readings;
    fill_rounded(&p->canvas, b, 7 * p->scale, PANEL, 255);
    b = box_inset(b, px(p, 12), px(p, 4));
    const uint32_t shown = (uint32_t)(b.h / height - 1);
    draw_row(p, cut_top(&b, height), FONT_SMALL, DIM,
             (label[CELLS]){shown < r->lanes ? label_of("%u of %u", shown, r->lanes) : (label){"Channel"},
                            {"Peak"},
                            {"True peak"},
                            {"RMS"},
                            {"Leq"},
                            {"Clipped"}},
             NULL, false);
    for (uint32_t lane = 0; lane < r->lanes && b.h >= height; lane++) {
        const wf_levels *levels = &r->at[lane].levels;
        const label cells[CELLS] = {r->at[lane].name,
                                    fixed(levels->peak_db, 1),
                                    fixed(levels->true_peak_db, 1),
                                    fixed(levels->rms_db, 1),
                                    quantity(r->at[lane].leq_db, 1, leq_unit(&s->instruments, lane)),
                                    label_of("%llu", (unsigned long long)levels->clipped)};
        draw_row(p, cut_top(&b, height), FONT_BODY, BRIGHT, cells,
                 r->lanes == s->channels ? &s->meters[lane] : NULL, levels->clipped > 0);
    }
}

static void draw_audio(const painter *p, const layout *l, const scene *s, const redraw *r)
{
    (void)r;
    const instruments *in = &s->instruments;
    box b = box_union(l->frequencies, l->graph);
    fill(&p->canvas, box_union(b, under(p, b)), BACKGROUND);
    cut_left(&b, px(p, 4));
    draw_text(p, under(p, b), ALIGN_LEFT, FONT_SMALL, in->calibrated ? ACCENT : DIM, in->about.text);
    if (in->readings.lanes == 0)
        return;
    const int32_t height = px(p, b.h > px(p, 400) && in->readings.lanes <= 4 ? 32 : 18), padding = px(p, 8);
    const int32_t rows = MIN((int32_t)in->readings.lanes + 1, (b.h - px(p, 130) - 2 * padding) / height);
    draw_channels(p, cut_top(&b, rows * height + padding), s, height);
    cut_top(&b, padding);
    draw_cards(p, b, in);
}

const view_ops meters_view = {.draw_audio = draw_audio};
