/* What the window's buttons, menus and keys can ask for. These are the actions of a ui_command.
 *
 * A command acts on the pane that has the focus. If it comes from a pane's own button, its `pane` is that
 * pane's number plus one, and that pane gets the focus first. */
#ifndef WF_COMMANDS_ACTIONS_H
#define WF_COMMANDS_ACTIONS_H

#include "events.h"

typedef enum {
    ACTION_NONE,

    /* These open a menu. */
    MENU_INPUTS,
    MENU_CLEAR_HISTORY,
    MENU_CALIBRATED_CHANNEL,
    MENU_FILE_NAME,
    MENU_LAYOUTS,
    MENU_LAYOUT_NAME,
    MENU_FORGET_LAYOUT,
    MENU_VIEWS,
    MENU_SPLIT,
    MENU_SETTING, /* The subject is the setting. */
    MENU_PANE,
    MENU_MORE,
    MENU_TIME,
    LAST_MENU = MENU_TIME,

    /* These are for input_menu_run. */
    ACTION_USE_DEVICE, /* The item is a hash of the device's identity. */
    ACTION_USE_LAST_OTHER,
    ACTION_USE_DEMO,
    ACTION_STOP_LISTENING,
    ACTION_CLEAR_HISTORY,
    ACTION_ADOPT_CALIBRATION,
    ACTION_CALIBRATE_CHANNEL, /* The item is the channel. */
    LAST_INPUT_ACTION = ACTION_CALIBRATE_CHANNEL,

    /* These are for pane_control_run. */
    ACTION_SHOW_VIEW, /* The item is the view's index. */
    ACTION_SPLIT,     /* The item is the new view's index, and the subject a split_kind. */
    ACTION_CLOSE_PANE,
    ACTION_FOCUS_NEXT,
    ACTION_SWAP_WITH_NEXT,
    ACTION_USE_JOB_LAYOUT, /* The item of these three is the layout's index. */
    ACTION_USE_SAVED_LAYOUT,
    ACTION_FORGET_LAYOUT,
    ACTION_SAVE_LAYOUT,
    ACTION_VIEW_COMMAND, /* The item is the index among the view's commands. */
    ACTION_NAVIGATE,     /* The item is the index of the shortcut. */
    ACTION_SHOW_END,
    ACTION_GO_TO_TIME,
    LAST_PANE_ACTION = ACTION_GO_TO_TIME,

    /* These are for setting_control_run. */
    ACTION_CHOOSE_VALUE, /* The subject is the setting, and the item the index of its choice. */
    ACTION_TYPE_VALUE,   /* The subject is the setting. */
    LAST_SETTING_ACTION = ACTION_TYPE_VALUE,

    ACTION_PAUSE,
    ACTION_PLAY,
    ACTION_PLAY_SLOWLY,
    ACTION_ESCAPE,
    ACTION_RESET_METERS,
    ACTION_RECORD,
    ACTION_SAVE_AUDIO, /* The item is the id of an earlier store, or zero for the current one. */
    ACTION_SAVE_PICTURE,
    ACTION_ASK_FOR_FILE,
    ACTION_OPEN_TYPED_FILE,
    ACTION_LIST_KEYS,
    ACTION_FULL_SCREEN,
    ACTION_QUIT,
} action;

static inline ui_command command_of(action wanted)
{
    return (ui_command){.action = wanted};
}

static inline ui_command pane_command(action wanted, uint32_t pane_number)
{
    return (ui_command){.action = wanted, .pane = pane_number + 1};
}

#endif
