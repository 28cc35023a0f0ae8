/* wavefall render */
#include <stdlib.h>
#include <string.h>

#include "batch/batch.h"
#include "batch/figure.h"
#include "batch/level_table.h"
#include "batch/output_names.h"
#include "command.h"
#include "output/table.h"
#include "pages.h"
#include "panes/figure_draw.h"
#include "presets.h"
#include "shades.h"

enum { TABLE_OPTIONS = OPTIONS_INPUT | OPTIONS_FREQUENCY | OPTIONS_TRANSFORM | OPTIONS_OUTPUT };

typedef struct {
    output_names outputs;
    figure_spec figure;
} render_job;

static bool is_used_by_any(const layout *l, setting_id id)
{
    for (uint32_t place = 0; place < l->pane_count; place++)
        if (view_type_uses(view_types[l->panes[place].type], id))
            return true;
    return false;
}

static bool check_panes(const settings *s, const layout *l, error_text *error)
{
    bool has_pitch = false;
    for (uint32_t place = 0; place < l->pane_count; place++) {
        const layout_pane *described = &l->panes[place];
        const view_type *type = view_types[described->type];
        if (s->bare && !view_type_uses(type, SETTING(bare)))
            return FAILED(error, "the %s view has no bare picture; leave out --bare", type->name);
        pane_settings chosen;
        layout_pane_settings(described, s, CHOSEN_FOR_RUN, &chosen);
        has_pitch |= chosen.values.pitch != 0;
    }
    if (setting_was_given(s, SETTING(a4_hz)) && (!has_pitch || s->bare))
        return FAILED(error, "--a4 names the notes on the axis of --pitch; add that, without --bare");
    return true;
}

static bool check_bare(const settings *s, error_text *error)
{
    const setting_id of_figures[] = {SETTING(title), SETTING(text_size)};
    for (size_t i = 0; i < COUNT(of_figures); i++)
        if (setting_was_given(s, of_figures[i]))
            return FAILED(error, "--%s does nothing for a bare picture; leave it out",
                          setting_row(of_figures[i])->name);
    if (setting_was_given(s, SETTING(theme)) && s->colormap != MAP_GRAY)
        return FAILED(error,
                      "--theme does nothing for a bare picture, except with --colormap gray; leave it out");
    return true;
}

static bool check_figure(settings *s, error_text *error)
{
    static layout wanted;
    if (!layout_parse(s->layout, &wanted, error) || !check_panes(s, &wanted, error))
        return false;
    for (const setting *row = setting_table; row->name; row++) {
        if (row->scope == SCOPE_RUN || !setting_was_given(s, row->id) || is_used_by_any(&wanted, row->id))
            continue;
        return FAILED(error, "--%s does nothing for this picture; leave it out, or add %s to --view",
                      row->name, view_types[view_type_using(row->id)]->name);
    }
    setting_suggest(s, SETTING(bands), "off");
    suggest_automatic(s, !s->bare);
    if (setting_was_given(s, SETTING(freq)) && setting_is_auto(s, SETTING(freq)) &&
        !setting_is_auto(s, SETTING(scale)))
        return FAILED(error, "--freq auto does nothing without --scale auto; add that, or leave it out");
    if (s->bare)
        return check_bare(s, error);
    return check_least_size(s, (extent){FIGURE_MIN_WIDTH, FIGURE_MIN_HEIGHT}, ", or add --bare", error);
}

static bool check(command_line *line, error_text *error)
{
    settings *s = &line->settings;
    if (!s->output)
        return FAILED(error, "render needs an output; add -o FILE.png, .npy or .csv");
    if (!check_batch_options(line, "render", error))
        return false;
    if (has_extension(s->output, ".png"))
        return check_figure(s, error);
    if (!table_format_for(s->output))
        return FAILED(error, "cannot tell what to write to %s; end the name with .png, .npy or .csv",
                      s->output);
    if (setting_is_auto(s, SETTING(freq)))
        return FAILED(error, "--freq auto is for pictures; leave it out");
    return check_option_groups(s, TABLE_OPTIONS, ".npy or .csv", error);
}

static bool render(batch_pass *pass, size_t index, const void *context, char **result, error_text *error)
{
    const render_job *job = context;
    const char *output = job->outputs.at[index];
    *result = NULL;
    if (!output_names_prepare(&job->outputs, index, error))
        return false;
    pass->gains_from_gpu = true;
    if (table_format_for(output))
        return render_level_table(pass, output, error);
    return render_figure(pass, &job->figure, output, error);
}

static bool prepare(const command_line *line, render_job *job, error_text *error)
{
    const settings *s = &line->settings;
    return output_names_make(&job->outputs, line, error) &&
           layout_parse(s->layout, &job->figure.layout, error) &&
           apply_calibration_options(s, ANY_SOURCE, &job->figure.calibrations, error);
}

static int run(const command_line *line)
{
    static render_job job;
    const bool is_for_many = line->word_count > 1 || strchr(line->settings.output, '{');
    error_text error = {0};
    int status = EXIT_FAILED;
    keep_large_blocks_apart();
    theme_choose(line->settings.theme);
    if (prepare(line, &job, &error))
        status = run_batch(line, (batch_job){.work = render,
                                             .context = &job,
                                             .outputs = job.outputs.at,
                                             .has_json_errors = is_for_many});
    else
        print_diagnostic("%s", error.text);
    output_names_free(&job.outputs);
    calibration_list_free(&job.figure.calibrations);
    return status;
}

const subcommand render_command = {
    .name = "render",
    .arguments = "INPUT... -o OUT [OPTIONS]",
    .summary = "write a picture or a table; needs no display",
    .groups = TABLE_OPTIONS | OPTIONS_PICTURE | OPTIONS_READINGS | OPTIONS_PNG,
    .check = check,
    .run = run,
};
