#include "spectrogram_draw.h"

#include "notes.h"
#include "spectrogram_cursor.h"
#include "spectrogram_overlays.h"

/* These are in points. */
enum {
    BAR = 46,
    GAP = 10,
    NARROWEST_WITH_SIDE = 520,
    FIGURE_UNITS = 16,
    FIGURE_FOOTER = 22,
    FIGURE_BAR = 50,
    FIGURE_GAP = 14
};

spectrogram_layout spectrogram_lay_out(const view *v, const painter *p)
{
    const store_info *store = &v->context->timeline->store;
    box b = v->area;
    spectrogram_layout l = {
        .plot = b, .lanes = store->id != 0 ? wf_mix_lanes(v->settings->mix, store->format.channels) : 1};
    if (v->context->medium == SHOWN_BARE)
        return l;

    if (v->context->medium == SHOWN_IN_FIGURE) {
        cut_top(&b, px(p, FIGURE_UNITS));
        cut_bottom(&b, px(p, FIGURE_FOOTER));
        l.colour_bar = cut_right(&b, px(p, FIGURE_BAR));
        cut_right(&b, px(p, FIGURE_GAP));
    } else {
        cut_top(&b, px(p, 2));
        cut_bottom(&b, px(p, AXIS_HEIGHT));
        l.colour_bar = cut_right(&b, px(p, BAR));
        cut_right(&b, px(p, GAP));
        if (v->area.w >= px(p, NARROWEST_WITH_SIDE)) {
            l.side = cut_right(&b, CLAMP(b.w / 7, px(p, 80), px(p, 240)));
            cut_right(&b, px(p, GAP));
        }
    }
    l.lane_gap = lane_gap(p, b, l.lanes);
    const wf_axis axis = view_frequency_axis(v);
    const uint32_t rows = lane_rows(b, l.lanes, l.lane_gap);
    l.frequencies = cut_left(&b, frequency_axis_width(p, &axis, tuning_of(v), (int32_t)MAX(rows, 1)));
    l.plot = b;
    return l;
}

static void draw_level_unit(const view *v, const painter *p, box bar, const char *unit)
{
    const int32_t height = px(p, FIGURE_UNITS + 2);
    if (v->context->medium == SHOWN_IN_WINDOW)
        draw_unit_below(p, bar, ALIGN_LEFT, unit);
    else
        draw_text(p, (box){bar.x, bar.y - height, bar.w, height}, ALIGN_LEFT, FONT_SMALL, theme.ink, unit);
}

static void draw_axes(const view *v, const painter *p)
{
    const spectrogram *s = v->state;
    const spectrogram_layout *l = &s->layout;
    const geometry *g = &s->waterfall.geometry;
    for (uint32_t lane = 0; lane < g->lanes; lane++)
        draw_frequency_axis(p, lane_box(l->frequencies, g->lanes, lane, l->lane_gap), &g->axis, tuning_of(v));
    if (l->side.w > 0)
        draw_side_spectrum_axis(p, axis_row_below(p, l->side), &s->shading.shades);
    draw_colour_bar(p, l->colour_bar, &s->shading.shades);
    if (!v->context->names_axes)
        draw_unit_below(p, l->frequencies, ALIGN_RIGHT, v->settings->pitch ? "Note" : "Hz");
    draw_level_unit(v, p, l->colour_bar, v->settings->whiten ? "dB" : "dBFS");
}

/* Returns the column that the side spectrum and the tuner show, or -1 for none. */
static int32_t column_of_interest(const view *v)
{
    const spectrogram *s = v->state;
    const timeline *t = v->context->timeline;
    if (timeline_is_live(t))
        return s->layout.plot.w - 1;
    const double seconds = t->is_playing ? t->playhead_s : t->cursor_s;
    const double x = waterfall_x(&s->waterfall, seconds);
    return x >= 0 && x < s->layout.plot.w ? (int32_t)x : -1;
}

static void draw_side(view *v, const painter *p)
{
    spectrogram *s = v->state;
    const timeline *t = v->context->timeline;
    const int32_t column = column_of_interest(v);
    const side_spectrum side = {.waterfall = &s->waterfall,
                                .shades = &s->shading.shades,
                                .tuning = tuning_of(v),
                                .mean_db = t->is_playing ? NULL : s->stats.mean_db,
                                .column = column};
    if (timeline_is_live(t) && side_spectrum_can_rest(&s->drawn_side, s->layout.side))
        return;
    draw_side_spectrum(p, s->layout.side, &side, &s->drawn_side);
    if (side.tuning.shown && column >= 0 && s->waterfall.geometry.lanes > 0)
        draw_tuner(p, s->layout.side, (double)waterfall_pitch(&s->waterfall, (uint32_t)column, 0),
                   side.tuning.a4_hz);
}

void spectrogram_draw(view *v, const painter *p, bool is_whole)
{
    spectrogram *s = v->state;
    const spectrogram_layout *l = &s->layout;
    const view_medium medium = v->context->medium;
    if (is_whole && medium != SHOWN_BARE) {
        draw_axes(v, p);
        s->drawn_side.is_valid = false;
    }
    if (l->side.w > 0)
        draw_side(v, p);
    if (s->waterfall.geometry.lanes == 0) {
        fill(&p->canvas, l->plot, theme.well);
        return;
    }

    draw_waterfall(&p->canvas, l->plot, l->lane_gap, &s->waterfall, &s->shading.shades);
    if (v->settings->pitch)
        draw_pitch_track(p, l->plot, l->lane_gap, &s->waterfall, s->shading.shades.overlay);
    if (medium == SHOWN_BARE)
        return;
    for (uint32_t lane = 0; lane < l->lanes; lane++)
        draw_plot_frame(p, lane_at(l, lane), v->settings->colormap);
    const painter on_plot = painter_within(p, l->plot);
    const box measures = medium == SHOWN_IN_WINDOW ? draw_spectrogram_overlays(v, &on_plot) : (box){0};
    draw_lane_names(&on_plot, l->plot, l->lanes);

    const time_labels labels = time_labels_of(v);
    if (is_whole || !time_labels_stand_still(&labels)) {
        fill(&p->canvas, axis_row_below(p, l->plot), theme.background);
        draw_time_labels(p, axis_row_below(p, l->plot), &labels);
    }
    draw_spectrogram_cursor(v, &on_plot, measures);
}

/* Gives a resolution such as "11.7 Hz × 85 ms". */
static label resolution_label(const wf_stft_spec *spec)
{
    const wf_stft_sizes sizes = wf_stft_sizes_of(spec);
    const label longest = duration_label(sizes.longest / spec->rate);
    if (sizes.shortest < sizes.longest)
        return label_of("windows of %s to %s", duration_label(sizes.shortest / spec->rate).text,
                        longest.text);
    const double bin_hz = spec->rate / sizes.longest;
    return label_of("%s × %s", hz_label(bin_hz < 1000 ? bin_hz : 10 * round(bin_hz / 10)).text, longest.text);
}

void spectrogram_describe(const view *v, bool is_caption, error_text *text)
{
    const settings *chosen = v->settings;
    const wf_stft_spec spec = stft_spec_for(chosen, &v->context->timeline->store.format);
    const bool uses_hann_instead = wf_stft_window_of(&spec).kind != spec.window.kind;
    if (!is_caption) {
        error_set(text, "%s%s", resolution_label(&spec).text,
                  uses_hann_instead ? ", reassigned with Hann" : "");
        if (chosen->whiten)
            error_set(text, "%s, in dB above the background", text->text);
        else if (chosen->tilt_db != 0)
            error_set(text, "%s, tilted %s", text->text, setting_label(chosen, SETTING(tilt_db)).text);
        return;
    }

    if (chosen->mode != WF_MODE_STANDARD)
        caption_add(text, setting_label(chosen, SETTING(mode)));
    caption_add(text, label_of("FFT %u (%s)", chosen->fft.size, resolution_label(&spec).text));
    caption_add(text, label_of("%s window",
                               uses_hann_instead ? "Hann" : setting_label(chosen, SETTING(window)).text));
    if (chosen->pool == WF_POOL_MEAN)
        caption_add(text, label_of("Mean power"));
    if (setting_is_auto(chosen, SETTING(scale)))
        caption_add(
            text, label_of("%s scale", setting_label_of(SETTING(scale), wf_scale_names[chosen->scale]).text));
    if (chosen->whiten)
        caption_add(text, label_of("dB above each frequency's background"));
    else if (chosen->tilt_db != 0)
        caption_add(text, label_of("Tilted %s", setting_label(chosen, SETTING(tilt_db)).text));
    if (chosen->pitch)
        caption_add(text, label_of("A4 = %g Hz", chosen->a4_hz));
}

axis_names spectrogram_name_axes(const view *v)
{
    return (axis_names){.across = {"Time"}, .up = label_of(v->settings->pitch ? "Note" : "Frequency (Hz)")};
}
