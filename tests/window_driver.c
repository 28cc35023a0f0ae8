#include "window_driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "command.h"
#include "devices/device_probe.h"
#include "devices/sound_stream.h"
#include "file.h"
#include "seeded.h"

#define PATIENCE_S 90.0

enum { MOST_WORDS = 32 };

static void insist(bool ok, const char *cause)
{
    if (ok)
        return;
    printf("window driver: %s\n", cause);
    fflush(stdout);
    abort();
}

void driver_prepare(int argc, char **argv)
{
    silence_libraries();
    sound_stream_prepare_environment();
    if (argc == 1 && strcmp(argv[0], DEVICE_PROBE_NAME) == 0)
        exit(device_probe_main());
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("SDL_RENDER_DRIVER", "software", true);
    setenv("PULSE_SERVER", "unix:/nonexistent", true);
}

driver *driver_start_again(const char *arguments)
{
    driver *d = allocate(1, sizeof *d);
    char *words[MOST_WORDS];
    int count = 0;
    snprintf(d->words, sizeof d->words, "wavefall %s", arguments);
    for (char *word = strtok(d->words, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    setenv("XDG_CONFIG_HOME", canonical(".").text, true);

    error_text error = {0};
    insist(command_line_read(count, words, &d->line, &error), error.text);
    insist(subcommand_check(subcommand_take(&d->line), &d->line, &error), error.text);
    d->loop = window_loop_open(&d->line, &error);
    insist(d->loop != NULL, error.text);
    d->line.words = NULL;
    d->screen = session_screen(window_loop_session(d->loop));
    d->panes = d->screen->panes.panes;
    d->timeline = d->panes->context->timeline;
    return d;
}

driver *driver_start(const char *arguments)
{
    file_remove("wavefall/settings.ini");
    return driver_start_again(arguments);
}

bool driver_stop(driver *d)
{
    const bool ok = window_loop_close(d->loop);
    free(d);
    return ok;
}

void driver_send(driver *d, ui_event event)
{
    error_text error = {0};
    event.seconds = seconds_now();
    insist(window_loop_handle(d->loop, &event, &error), error.text);
}

void driver_press(driver *d, const int32_t *keys)
{
    for (; *keys; keys++)
        driver_send(
            d, (ui_event){.kind = EVENT_KEY, .key = *keys, .modifiers = *keys & (WITH_CTRL | WITH_SHIFT)});
}

void driver_type(driver *d, const char *text)
{
    driver_send(d, (ui_event){.kind = EVENT_KEY, .key = WITH_CTRL | 'v', .text = text});
}

void driver_drag(driver *d, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y, int32_t modifiers)
{
    driver_send(
        d, (ui_event){.kind = EVENT_PRESS, .x = from_x, .y = from_y, .modifiers = modifiers, .clicks = 1});
    driver_send(d, (ui_event){.kind = EVENT_MOVE, .x = to_x, .y = to_y, .modifiers = modifiers});
    driver_send(d, (ui_event){.kind = EVENT_RELEASE, .x = to_x, .y = to_y, .modifiers = modifiers});
}

void driver_click(driver *d, int32_t x, int32_t y)
{
    driver_drag(d, x, y, x, y, 0);
}

void driver_click_button(driver *d, ui_command command)
{
    const button *b = buttons_find(&d->screen->controls.buttons, command);
    insist(b != NULL, "there is no such button");
    driver_click(d, b->area.x + b->area.w / 2, b->area.y + b->area.h / 2);
}

void driver_drop(driver *d, const char *file)
{
    session_open_file(window_loop_session(d->loop), file);
    driver_send(d, (ui_event){.kind = EVENT_LEAVE});
}

/* Returns -1 if there is none. */
static int32_t find_choice(const driver *d, const char *start, size_t length)
{
    const menu *m = &d->screen->controls.popup.menu;
    insist(controls_have_menu(&d->screen->controls), "no menu is open");
    for (uint32_t i = 0; i < m->count; i++)
        if (strncmp(m->choices[i].text.text, start, length) == 0)
            return (int32_t)i;
    return -1;
}

static void take_choice(driver *d, int32_t index)
{
    PRESS(d, KEY_HOME);
    for (int32_t i = 0; i < index; i++)
        PRESS(d, KEY_DOWN);
    PRESS(d, KEY_ENTER);
}

void driver_choose(driver *d, const char *start)
{
    const int32_t index = find_choice(d, start, strlen(start));
    insist(index >= 0, start);
    take_choice(d, index);
}

void driver_set(driver *d, setting_id id, const char *text)
{
    PRESS(d, setting_row(id)->menu.key);
    if (!controls_have_menu(&d->screen->controls)) { /* A switch has been flipped. */
        insist(strcmp(setting_text(driver_view(d)->settings, id), text) == 0, "the switch was set already");
        return;
    }
    const label shown = setting_label_of(id, text);
    const int32_t index = find_choice(d, shown.text, sizeof shown.text);
    if (index >= 0) {
        take_choice(d, index);
    } else {
        driver_type(d, text);
        PRESS(d, KEY_ENTER);
    }
    insist(!controls_have_menu(&d->screen->controls), d->screen->controls.popup.complaint);
}

void driver_step(driver *d)
{
    error_text error = {0};
    insist(window_loop_step(d->loop, &error), error.text);
}

double driver_deadline(void)
{
    return seconds_now() + PATIENCE_S;
}

void driver_step_before(driver *d, double deadline, const char *awaited)
{
    if (seconds_now() > deadline)
        insist(false, path_of("%s never held; the notice is \"%s\"", awaited, d->screen->notice.text).text);
    driver_step(d);
}

void driver_settle(driver *d)
{
    STEP_UNTIL(d, session_is_settled(window_loop_session(d->loop)));
}
