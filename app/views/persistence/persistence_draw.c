/* A cell's colour follows the logarithm of its share of the time. A cell that was hit only once still gets a
 * clear colour, and fades to nothing from there. */
#include <assert.h>
#include <math.h>
#include <string.h>

#include "axes.h"
#include "persistence.h"

#define FADED_COUNT 0.3f /* Below this, a hit can hardly be seen any more. */
#define LEAST_SHADE 0.22 /* This is the place on the colour map of a single hit. */

enum { LEVEL_AXIS_WIDTH = 36, BAR_WIDTH = 58, BAR_GAP = 10, NOTE_HEIGHT = 17 }; /* These are in points. */
enum { FEWEST_DECADES = 2, MOST_DECADES = 6 };

/* A share's colour is looked up by the leading bits of the float, which are close to its logarithm. */
enum {
    KEY_SHIFT = 18,
    KEYS_PER_OCTAVE = 1 << (23 - KEY_SHIFT),
    SHARE_KEYS = 20 * KEYS_PER_OCTAVE,
    FADING_STEPS = 64
};

typedef struct {
    colormap map;
    int32_t decades;
    colour of_share[SHARE_KEYS + 1]; /* The last is for a share of 1. */
    colour of_fading[FADING_STEPS];
} share_colours;

void persistence_lay_out(view *v, const painter *p)
{
    persistence *s = v->state;
    const store_info *store = &v->context->timeline->store;
    s->lanes = store->id != 0 ? wf_mix_lanes(v->settings->mix, store->format.channels) : 1;
    v->plot = v->area;
    if (v->context->medium == SHOWN_BARE)
        return;
    cut_top(&v->plot, px(p, NOTE_HEIGHT));
    cut_bottom(&v->plot, px(p, AXIS_HEIGHT));
    s->levels = cut_left(&v->plot, px(p, LEVEL_AXIS_WIDTH));
    s->colour_bar = cut_right(&v->plot, px(p, BAR_WIDTH));
    cut_right(&v->plot, px(p, BAR_GAP));
    s->lane_gap = lane_gap(p, v->plot, s->lanes);
    v->context->frequency_plot = (plot_place){.area = v->area, .plot = v->plot};
}

static int32_t key_of(float share)
{
    const int32_t of_one = 127 * KEYS_PER_OCTAVE;
    int32_t bits;
    memcpy(&bits, &share, sizeof bits);
    return CLAMP((bits >> KEY_SHIFT) - of_one + SHARE_KEYS, 0, SHARE_KEYS);
}

static colour colour_at(colormap map, double place)
{
    return colormap_colour(map, (uint32_t)lround(255 * CLAMP(place, 0, 1)), 256);
}

/* The scale reaches down to about one hit. A live one allows for the hits that are to come, so it stands
 * still. */
static void make_colours(share_colours *c, const view *v)
{
    const persistence *s = v->state;
    const persistence_request *request = &s->request;
    double hits = s->counts.total;
    if (request->is_live && request->hop > 0)
        hits = (request->fade_s > 0 ? request->fade_s : 600) * request->spec.rate / request->hop;
    c->map = v->settings->colormap;
    c->decades = (int32_t)CLAMP(round(log10(fmax(hits, 1))), FEWEST_DECADES, MOST_DECADES);
    for (int32_t key = 0; key <= SHARE_KEYS; key++) {
        const double decades_down = log10(2) * (SHARE_KEYS - key) / KEYS_PER_OCTAVE;
        c->of_share[key] =
            colour_at(c->map, LEAST_SHADE + (1 - LEAST_SHADE) * fmax(1 - decades_down / c->decades, 0));
    }
    for (int32_t step = 0; step < FADING_STEPS; step++)
        c->of_fading[step] = colour_at(c->map, LEAST_SHADE * sqrt((double)step / FADING_STEPS));
}

static const float *row_of(const persistence *s, uint32_t lane, box area, int32_t y)
{
    const wf_histogram_spec *spec = &s->request.spec;
    const size_t row = (size_t)(area.y + area.h - 1 - y) * spec->rows / (size_t)area.h;
    return s->counts.counts + ((size_t)lane * spec->rows + row) * spec->columns;
}

static void paint_lane(const view *v, const canvas *on, uint32_t lane, const share_colours *c)
{
    const persistence *s = v->state;
    const box area = lane_box(v->plot, s->lanes, lane, s->lane_gap), seen = canvas_touch(on, area);
    uint32_t columns[MAX_SIDE];
    float shares[MAX_SIDE]; /* One hit has this share of each column's. */
    for (int32_t x = 0; x < seen.w; x++) {
        columns[x] = (uint32_t)(seen.x - area.x + x) * s->request.spec.columns / (uint32_t)area.w;
        shares[x] = (float)(1 / fmax(s->counts.total, 1)) / s->counts.points[columns[x]];
    }
    for (int32_t y = seen.y; y < seen.y + seen.h; y++) {
        const float *counts = row_of(s, lane, area, y);
        colour *pixels = pixel_at(on, seen.x, y);
        for (int32_t x = 0; x < seen.w; x++) {
            const float count = counts[columns[x]];
            pixels[x] = count < 1 ? c->of_fading[(int32_t)(count * FADING_STEPS)]
                                  : c->of_share[key_of(count * shares[x])];
        }
    }
}

/* A steady tone hits the same few cells every time, and alone they would be specks. So a line joins the
 * highest cell of each column. */
static void draw_highest(const view *v, const painter *p, uint32_t lane, colour ink)
{
    const persistence *s = v->state;
    const box area = lane_box(v->plot, s->lanes, lane, s->lane_gap);
    const canvas c = painter_within(p, area).canvas;
    const uint32_t columns = s->request.spec.columns;
    const float below = (float)(area.y + area.h) + 2 * p->scale;
    float tops[MAX_SIDE];
    assert(columns > 0);
    for (uint32_t column = 0; column < columns; column++)
        tops[column] = below;
    for (int32_t y = area.y + area.h - 1; y >= area.y; y--) {
        const float *counts = row_of(s, lane, area, y);
        for (uint32_t column = 0; column < columns; column++)
            tops[column] = counts[column] >= FADED_COUNT ? (float)y + 0.5f : tops[column];
    }
    float last = tops[0];
    for (int32_t x = 0; x < area.w; x++) {
        const float top = tops[(uint32_t)x * columns / (uint32_t)area.w];
        stroke_column(&c, area.x + x, last, top, p->scale, ink, 190);
        last = top;
    }
}

static label percent_label(double share)
{
    const double percent = 100 * share;
    return label_of("%s%%", fixed(percent, (int32_t)CLAMP(ceil(0.999 - log10(percent)), 0, 8)).text);
}

static void draw_share_bar(const painter *p, box b, const share_colours *c)
{
    const box bar = cut_left(&b, px(p, 10));
    for (int32_t y = 0; y < bar.h; y++)
        fill(&p->canvas, (box){bar.x, bar.y + y, bar.w, 1},
             colour_at(c->map, 1 - (1 - LEAST_SHADE) * (y + 0.5) / bar.h));
    const int32_t step = CEIL_DIV(c->decades * px(p, 20), MAX(b.h, 1));
    ticks marks = {0};
    for (int32_t down = 0; down <= c->decades; down += step) {
        marks.at[marks.count].position = 1 - (double)down / c->decades;
        marks.at[marks.count++].label = label_of("%g%%", pow(10, 2 - down));
    }
    draw_vertical_axis(p, b, &marks, ALIGN_LEFT);
}

static void draw_axes(const view *v, const painter *p, const ticks *across, const share_colours *c)
{
    const persistence *s = v->state;
    const interval range = v->settings->range;
    for (uint32_t lane = 0; lane < s->lanes; lane++)
        draw_level_axis(p, lane_box(s->levels, s->lanes, lane, s->lane_gap), range.low, range.high,
                        ALIGN_RIGHT);
    draw_horizontal_axis(p, axis_row_below(p, v->plot), across);
    draw_share_bar(p, s->colour_bar, c);
    draw_unit_below(p, s->colour_bar, ALIGN_LEFT, "of the time");
    if (!v->context->names_axes)
        draw_unit_below(p, s->levels, ALIGN_RIGHT, "Hz");
}

static void tint_grid(const view *v, const painter *p, const ticks *across, colour ink)
{
    const persistence *s = v->state;
    const interval range = v->settings->range;
    for (uint32_t lane = 0; lane < s->lanes; lane++) {
        const box b = lane_box(v->plot, s->lanes, lane, s->lane_gap);
        const ticks up = upright_level_ticks(p, b.h, range.low, range.high);
        draw_grid_over(p, b, across, &up, ink, 22);
    }
}

/* A sound that lasts a window and a hop fills at least one FFT frame. */
static label promise_of(const persistence *s)
{
    const double seconds = (double)(s->request.spec.size + s->counts.hop - 1) / s->request.spec.rate;
    if (s->counts.total == 0)
        return (label){"There is less audio than one window"};
    return label_of("Sounds of %s or more show at full level", exact_duration_label(seconds).text);
}

static void draw_legend(const view *v, const painter *p)
{
    const persistence *s = v->state;
    error_text text = {0};
    caption_add(&text, promise_of(s));
    if (s->counts.hop > s->request.hop)
        caption_add(&text, label_of("Hop %lld, to keep up", (long long)s->counts.hop));
    if (!s->request.is_live && s->counts.total > 0)
        caption_add(&text, label_of("Over %s", duration_label(s->counts.seconds).text));
    const box row = {v->plot.x, v->area.y, v->plot.w, px(p, NOTE_HEIGHT - 2)};
    fill(&p->canvas, row, theme.background);
    draw_text(p, row, ALIGN_LEFT, FONT_SMALL, theme.dim, text.text);
}

static void draw_cursor(const view *v, const painter *p, const wf_axis *axis, colour ink)
{
    const persistence *s = v->state;
    const double hz = v->context->timeline->cursor_hz;
    if (!(hz >= axis->low_hz && hz <= axis->high_hz))
        return;
    const int32_t x = x_at(v->plot, wf_axis_position(axis, hz)), y = v->pointer_y;
    tint(&p->canvas, (box){x, v->plot.y, px(p, 1), v->plot.h}, ink, 90);
    for (uint32_t lane = 0; lane < s->lanes; lane++) {
        const box area = lane_box(v->plot, s->lanes, lane, s->lane_gap);
        if (!box_holds(area, v->pointer_x, y))
            continue;
        const wf_histogram_spec *spec = &s->request.spec;
        const uint32_t column = (uint32_t)(v->pointer_x - area.x) * spec->columns / (uint32_t)area.w;
        const double count = (double)row_of(s, lane, area, y)[column],
                     db = spec->low_db + spot_in(area, x, y).y * (spec->high_db - spec->low_db);
        const label share = count > 0
                                ? percent_label(count / (double)s->counts.points[column] / s->counts.total)
                                : (label){"none"};
        const label text =
            label_of("%s  %s dB  ·  %s of the time", exact_hz_label(hz).text, fixed(db, 1).text, share.text);
        const int32_t width = MIN(chip_width(p, text.text), area.w), height = px(p, CHIP_HEIGHT);
        const box chip = {CLAMP(x - width / 2, area.x, area.x + area.w - width),
                          MAX(y - 2 * height, v->plot.y + height), width, height};
        tint(&p->canvas, (box){area.x, y, area.w, px(p, 1)}, ink, 90);
        draw_chip(p, chip, ALIGN_LEFT, theme.ink, text.text);
    }
}

void persistence_draw(view *v, const painter *p, bool is_whole)
{
    const persistence *s = v->state;
    const wf_histogram_spec *spec = &s->request.spec;
    const bool has_counts = s->counts.cells > 0 && wf_mix_lanes(spec->mix, spec->channels) == s->lanes;
    share_colours colours;
    make_colours(&colours, v);
    if (s->lanes > 1 && v->context->medium != SHOWN_BARE)
        fill(&p->canvas, v->plot, theme.background);
    for (uint32_t lane = 0; lane < s->lanes; lane++) {
        if (has_counts)
            paint_lane(v, &p->canvas, lane, &colours);
        else
            fill(&p->canvas, lane_box(v->plot, s->lanes, lane, s->lane_gap), colours.of_fading[0]);
    }
    if (v->context->medium == SHOWN_BARE)
        return;

    const wf_axis axis = view_frequency_axis(v);
    const ticks across = frequency_ticks(&axis, (double)px(p, 40) / v->plot.w);
    const painter on_plot = painter_within(p, v->plot);
    const colour ink = overlay_theme(colours.map)->ink;
    if (is_whole)
        draw_axes(v, p, &across, &colours);
    for (uint32_t lane = 0; lane < s->lanes; lane++)
        draw_plot_frame(p, lane_box(v->plot, s->lanes, lane, s->lane_gap), colours.map);
    tint_grid(v, &on_plot, &across, ink);
    for (uint32_t lane = 0; has_counts && lane < s->lanes; lane++)
        draw_highest(v, &on_plot, lane, overlay_theme(colours.map)->accent);
    draw_lane_names(&on_plot, v->plot, s->lanes);
    if (has_counts) {
        draw_legend(v, p);
        draw_cursor(v, &on_plot, &axis, ink);
    }
}
