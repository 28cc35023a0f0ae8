/* A whole input as a PNG, drawn by the code that draws the window. */
#include <stdlib.h>

#include "notes.h"
#include "pages.h"
#include "png_writer.h"
#include "report.h"
#include "strips.h"

static error_text caption(const pass *ps, const waterfall *w)
{
    const settings *s = ps->settings;
    const setting *window = setting_named("window"), *channel = setting_named("channel");
    const uint32_t channels = ps->format.channels;
    const label lanes = s->mix.kind != WF_MIX_ALL ? setting_label(channel, text_of(s, channel))
                        : channels > 2            ? label_of("%u channels", channels)
                                                  : label_of(channels == 2 ? "Stereo" : "Mono");
    const setting *tilt = setting_named("tilt");
    const label parts[] = {
        lanes,
        duration_label(w->geometry.column_s * w->geometry.width),
        s->mode == WF_MODE_STANDARD ? (label){""}
                                    : setting_label(setting_named("mode"), wf_mode_names[s->mode]),
        label_of("FFT %u (%s)", s->fft, resolution_label(&ps->spec).text),
        label_of("%s window",
                 is_window_replaced(&ps->spec) ? "Hann" : setting_label(window, text_of(s, window)).text),
        label_of("%s", s->pool == WF_POOL_MEAN ? "Mean power" : ""),
        s->tilt_db != 0 ? label_of("Tilted %s", setting_label(tilt, text_of(s, tilt)).text) : (label){""},
        s->pitch ? label_of("A4 = %g Hz", s->a4_hz) : (label){""},
    };
    error_text text;
    error_set(&text, "%s", hz_label(ps->format.rate).text);
    for (size_t i = 0; i < COUNT(parts); i++)
        if (*parts[i].text)
            error_set(&text, "%s  ·  %s", text.text, parts[i].text);
    return text;
}

static bool draw(const pass *ps, painter *paint, const waterfall *w, atomic_file *file, error_text *error)
{
    const settings *s = ps->settings;
    canvas *c = &paint->canvas;
    shades *colours = calloc(1, sizeof *colours);
    c->pixels = allocate_large(c->stride * (size_t)c->clip.h * sizeof *c->pixels);
    bool ok = (colours && c->pixels) || NO_MEMORY(error);
    if (ok) {
        colour palette[256];
        shades_set(colours, s->colormap, s->bare ? 256 : REPORT_SHADES, s->range.low, s->range.high,
                   s->tilt_db);
        if (s->bare) {
            draw_waterfall(c, c->clip, 0, w, colours);
            draw_pitch_track(&(painter){*c, .scale = 1}, c->clip, 0, w);
        } else {
            draw_report(paint, w, colours, (tuning){s->pitch, s->a4_hz}, ps->format.name,
                        caption(ps, w).text);
            report_palette(colours, palette);
        }
        ok = write_png(file, c, s->pitch ? NULL : s->bare ? colours->ramp : palette, error);
    }
    free(c->pixels);
    free(colours);
    return ok;
}

bool render_picture(pass *ps, const char *output, error_text *error)
{
    const settings *s = ps->settings;
    const extent size = s->size.width ? s->size : (extent){1920, 1080};
    painter *paint = &ps->desk->painter;
    paint->canvas = (canvas){.stride = size.width, .clip = {0, 0, (int32_t)size.width, (int32_t)size.height}};
    if (!s->bare && !paint->type &&
        !painter_set_scale(paint, report_scale(paint->canvas.clip.w, paint->canvas.clip.h)))
        return NO_MEMORY(error);

    geometry g = {.lanes = wf_mix_lanes(s->mix, ps->format.channels), .axis = ps->spec.axis};
    const box plot =
        s->bare ? paint->canvas.clip : report_plot(paint, &g.axis, (tuning){s->pitch, s->a4_hz}, g.lanes);
    g.width = (uint32_t)plot.w;
    g.rows = lane_rows(plot, g.lanes, s->bare ? 0 : lane_gap(paint, plot, g.lanes));
    if (g.rows == 0)
        return FAILED(
            error, "its %u channels need more rows than the picture has; raise --size or choose a --channel",
            g.lanes);

    atomic_file file = {0};
    waterfall w = {0};
    const bool ok = fits_in_memory(strips_bytes(ps, &g) + 4.0 * size.width * size.height, error) &&
                    atomic_file_open(&file, output, 0, error) && analyse_picture(ps, g, &w, error) &&
                    draw(ps, paint, &w, &file, error);
    waterfall_clear(&w);
    return atomic_file_close(&file, ok, error);
}
