/* wavefall, without a subcommand: the window. */
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "interrupt.h"
#include "output_conflicts.h"
#include "presets.h"
#include "window/output_control.h"
#include "window/window_loop.h"

/* An option that only one view shows opens that view. */
static void suggest_view(settings *s)
{
    const setting_id telling[] = {SETTING(trace), SETTING(bands)};
    for (size_t i = 0; i < COUNT(telling); i++) {
        if (!setting_was_given(s, telling[i]))
            continue;
        setting_suggest(s, SETTING(layout), view_types[view_type_using(telling[i])]->name);
        s->given[setting_index(SETTING(layout))] = true;
    }
}

static bool check(command_line *line, error_text *error)
{
    static layout wanted;
    settings *s = &line->settings;
    if (line->word_count > 1)
        return FAILED(error, "the window shows one input; give one file, or use `wavefall render`");
    if (setting_was_given(s, SETTING(time)) && (line->word_count == 0 || strcmp(line->words[0], "-") == 0))
        return FAILED(error, "in the window --time needs a file; use --duration to stop a live input");
    if (s->screenshot && !has_extension(s->screenshot, ".png"))
        return FAILED(error, "a screenshot is a PNG; end its name with .png");
    setting_suggest(s, SETTING(mix), "max");
    setting_suggest(s, SETTING(bands), "off");
    suggest_automatic(s, true);
    suggest_view(s);
    return layout_parse(s->layout, &wanted, error) && check_input_options(line, error) &&
           check_least_size(s, (extent){SCREEN_MIN_WIDTH, SCREEN_MIN_HEIGHT}, "", error);
}

static bool save_screenshot(window_loop *w, const char *name, error_text *error)
{
    const canvas picture = window_loop_capture(w, error);
    const bool ok = picture.pixels && save_png(name, &picture, error);
    free(picture.pixels);
    return ok;
}

static bool run_until_finished(window_loop *w, const char *screenshot, error_text *error)
{
    while (!session_demands(window_loop_session(w))->is_finished)
        if (!window_loop_step(w, error))
            return false;
    return !screenshot || save_screenshot(w, screenshot, error);
}

static int run(const command_line *line)
{
    error_text error = {0};
    const int status = check_outputs(line, NULL, 0, &error);
    if (status != EXIT_DONE) {
        print_diagnostic("%s", error.text);
        return status;
    }
    catch_interrupts();
    survive_broken_pipes();
    window_loop *w = window_loop_open(line, &error);
    bool ok = w && run_until_finished(w, line->settings.screenshot, &error);
    if (!ok)
        print_diagnostic("%s", error.text);
    if (w)
        ok &= window_loop_close(w);
    return ok ? EXIT_DONE : EXIT_FAILED;
}

const subcommand window_command = {
    .name = "",
    .arguments = "[INPUT] [OPTIONS]",
    .summary = "open the window; press ? there for the keys",
    .groups = OPTIONS_INPUT | OPTIONS_FREQUENCY | OPTIONS_TRANSFORM | OPTIONS_PICTURE | OPTIONS_READINGS |
              OPTIONS_WINDOW,
    .check = check,
    .run = run,
};
