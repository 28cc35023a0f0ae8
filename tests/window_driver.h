/* Drives the real window off screen, with the events that a user would give it. Every wait has a deadline,
 * and the driver aborts if that passes or the window fails. */
#ifndef WF_TESTS_WINDOW_DRIVER_H
#define WF_TESTS_WINDOW_DRIVER_H

#include "window/window_loop.h"

typedef struct {
    window_loop *loop;
    screen *screen;
    pane_list *panes;
    timeline *timeline;
    command_line line;
    char words[4096];
} driver;

/* A program with a driver calls this first. It does not return if the window has started the program to list
 * the sound devices. */
void driver_prepare(int argc, char **argv);

/* Spaces part the arguments. The settings file lies in the current folder, and only the second keeps what the
 * last window left there. */
driver *driver_start(const char *arguments);
driver *driver_start_again(const char *arguments);
/* Returns whether the program would have ended without an error. */
bool driver_stop(driver *d);

static inline view *driver_view(const driver *d)
{
    return pane_list_focused_view(d->panes);
}

void driver_send(driver *d, ui_event event);
/* The keys end with zero. */
void driver_press(driver *d, const int32_t *keys);
#define PRESS(d, ...) driver_press(d, (const int32_t[]){__VA_ARGS__, 0})
void driver_type(driver *d, const char *text);
void driver_click(driver *d, int32_t x, int32_t y);
void driver_drag(driver *d, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y, int32_t modifiers);
void driver_click_button(driver *d, ui_command command);
void driver_drop(driver *d, const char *file);

/* Takes the choice of the open menu whose text begins so. */
void driver_choose(driver *d, const char *start);
/* Changes a setting with its key and its menu. */
void driver_set(driver *d, setting_id id, const char *text);

void driver_step(driver *d);
void driver_step_before(driver *d, double deadline, const char *awaited);
double driver_deadline(void);

/* Steps at least once, and then until the condition holds. */
#define STEP_UNTIL(d, condition)                         \
    do {                                                 \
        const double deadline = driver_deadline();       \
        do                                               \
            driver_step_before(d, deadline, #condition); \
        while (!(condition));                            \
    } while (0)

/* Steps until the input has ended and nothing is left to analyse or save. */
void driver_settle(driver *d);

#endif
