/* A view is one way to show the audio. It opens tasks, tells them what it wants, and draws their results. The
 * same code fills a pane of the window and of a figure. docs/architecture.md has a whole example. */
#ifndef WF_VIEWS_VIEW_H
#define WF_VIEWS_VIEW_H

#include "calibration_control.h"
#include "derive.h"
#include "file_saver.h"
#include "gesture.h"
#include "level_meters.h"
#include "pane_settings.h"
#include "same.h"
#include "task.h"
#include "timeline.h"

/* A bare picture is only a plot, without axes or text. */
typedef enum { SHOWN_IN_WINDOW, SHOWN_IN_FIGURE, SHOWN_BARE } view_medium;

/* Where a view has its plot, so that another view that is as wide can line up with it. */
typedef struct {
    box area, plot;
} plot_place;

/* What all panes share. */
typedef struct {
    view_medium medium;
    timeline *timeline;
    task_list *tasks;
    notices *notices;
    const calibration_list *calibrations;
    bool needs_repaint; /* Setting this has everything laid out and drawn anew at the next refresh. */
    bool names_axes;    /* A figure is being drawn, which has the names of the axes beside them. */
    plot_place time_plot, frequency_plot; /* These have time across, and frequency across. */

    /* These are NULL outside the window. */
    calibration_control *calibration_control;
    file_saver *saver;
    const level_meter *meters; /* There is one for each channel of the input. */
} view_context;

typedef struct view_type view_type;

/* One view in one pane. */
typedef struct {
    const view_type *type;
    void *state; /* It is the view's own, and starts zeroed. */
    view_context *context;
    pane_settings *pane;
    const settings *settings; /* These are the pane's values. */

    box area;
    bool is_shown;                /* It is false while the pane has another view, or the window is hidden. */
    int32_t pointer_x, pointer_y; /* These are -1 unless the pointer is over this view. */
    interval range_at_press;      /* The level axis had this range when it was gripped. */

    /* The view sets these. */
    auto_values automatic; /* It calls view_apply_automatic when it has changed them. */
    bool is_preparing;     /* In a figure, it needs `receive` and `update` again before the audio goes by. */
    bool has_changed;      /* It has something new to draw. Drawing clears this. */
    box plot; /* Every draw covers all of this box, so notices go here. It starts as the whole area. */
    error_text error; /* A figure cannot be made, for this reason. */
} view;

typedef enum {
    NAVIGATE_ZOOM, /* It zooms in `by` that many doublings, around `at`. */
    NAVIGATE_PAN,  /* The view moves `by` that share of itself. */
    NAVIGATE_TO_SELECTION,
    NAVIGATE_SHOW_ALL,
    NAVIGATE_RESET,
    NAVIGATE_ESCAPE, /* The user has pressed Esc, to be rid of any marker. */
} navigation_kind;

/* Across is usually time and up is usually frequency. A NaN `at.x` leaves the place to the view. */
typedef struct {
    navigation_kind kind;
    spot at, by;
} navigation;

typedef struct {
    int32_t key;                            /* It is zero for a row that only tells what the mouse does. */
    const char *title;                      /* The help and the pane's menu show it. */
    void (*run)(view *v, int32_t argument); /* The window is drawn anew afterwards. */
    int32_t argument;
    const char *mouse; /* Such a row names the gesture here. */
} view_command;

typedef struct {
    label across, up;
} axis_names;

/* Only the first three fields and `draw` are required. */
struct view_type {
    const char *name; /* This is what --view calls it. */
    const char *title;
    const char *summary;

    const setting_id *settings; /* It uses these. Those with menus get them in the pane's header. */
    size_t setting_count;
    const view_command *commands;
    size_t command_count;
    size_t state_size;

    /* `close` is called even if `open` fails. */
    bool (*open)(view *v, error_text *error);
    void (*close)(view *v);

    /* Brings its layout and its tasks' requests up to date. The window calls it before every refresh, even
     * while the view is hidden or there is no input. A figure calls it once, and again while it
     * `is_preparing`. */
    void (*update)(view *v, const painter *p);
    /* Takes in its tasks' results. This is the only place where task_result may be called. */
    void (*receive)(view *v);
    /* Draws within its area. If `is_whole`, that has just been filled with the background. Otherwise it
     * still holds the last drawing. */
    void (*draw)(view *v, const painter *p, bool is_whole);

    /* Without these two, gestures and navigation move the shared time. */
    void (*handle_gesture)(view *v, const gesture *g, const painter *p);
    void (*navigate)(view *v, navigation n);
    /* Puts the timeline's cursor where the pointer is. */
    pointer_shape (*hover)(view *v, const painter *p);

    /* Returns false for one of its settings that does nothing at present, which then has no menu. */
    bool (*offers)(const view *v, setting_id id);
    /* Says how the audio is analysed, in a few words for the status line or at more length for a caption. */
    void (*describe)(const view *v, bool is_caption, error_text *text);
    /* A figure writes these beside the view's area. */
    axis_names (*name_axes)(const view *v);

    /* It takes this kind of text file, such as "a saved trace", when that is dropped or opened. */
    const char *text_file;
    void (*open_text_file)(view *v, const char *file);

    /* Fills in every colour that a figure of this view alone has, if there are no more than 256. */
    bool (*palette)(const view *v, colour palette[256]);
};

/* These fill two fields of a view_type from an array. */
#define VIEW_SETTINGS(array) .settings = (array), .setting_count = COUNT(array)
#define VIEW_COMMANDS(array) .commands = (array), .command_count = COUNT(array)

bool view_type_uses(const view_type *type, setting_id id);

/* Whether the view uses the setting, and that has an effect at present. */
bool view_offers(const view *v, setting_id id);

/* Opens a task for the view. Returns false without memory. */
bool view_open_task(view *v, const task_type *type, task **opened, error_text *error);

/* Changes one of the pane's settings, as if the user had chosen it from its menu. The text has to be valid.
 */
void view_choose(view *v, setting_id id, const char *text);

/* Puts the view's automatic values into effect, and has the window drawn anew if that changes anything. */
void view_apply_automatic(view *v);

/* Gives the view's plot the same left and right as another's, if the two views are as wide. */
void view_line_up(view *v, const plot_place *other);

/* Adds a part to a caption, with a dot before it unless it is the first. */
void caption_add(error_text *caption, label part);

/* Returns the pane's frequency axis, which is a usual one until there is an input. */
wf_axis view_frequency_axis(const view *v);

#endif
