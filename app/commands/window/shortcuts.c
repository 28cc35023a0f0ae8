#include "shortcuts.h"

#include <assert.h>
#include <math.h>

/* clang-format off */
#define IN_MENU .is_in_menu = true
#define GO(where) .action = ACTION_NAVIGATE, .navigation.kind = (where)
#define ZOOM(across, up) GO(NAVIGATE_ZOOM), .navigation.at = {(double)NAN, 0.5}, .navigation.by = {across, up}
#define PAN(across, up) GO(NAVIGATE_PAN), .navigation.by = {across, up}

const shortcut shortcuts[] = {
    {0, "Wheel", "Zoom", TOPIC_MOVING, .action = ACTION_NONE},
    {0, "Ctrl+wheel", "Zoom frequency", TOPIC_MOVING, .action = ACTION_NONE},
    {0, "Drag", "Pan", TOPIC_MOVING, .action = ACTION_NONE},
    {'+', "+  −", "Zoom", TOPIC_MOVING, ZOOM(1, 0)},
    {'=', NULL, NULL, TOPIC_MOVING, ZOOM(1, 0)},
    {'-', NULL, NULL, TOPIC_MOVING, ZOOM(-1, 0)},
    {WITH_CTRL | '+', "Ctrl + −", "Zoom frequency", TOPIC_MOVING, ZOOM(0, 1)},
    {WITH_CTRL | '=', NULL, NULL, TOPIC_MOVING, ZOOM(0, 1)},
    {WITH_CTRL | '-', NULL, NULL, TOPIC_MOVING, ZOOM(0, -1)},
    {KEY_LEFT, "Arrows", "Pan", TOPIC_MOVING, PAN(-0.25, 0)},
    {KEY_RIGHT, NULL, NULL, TOPIC_MOVING, PAN(0.25, 0)},
    {KEY_DOWN, NULL, NULL, TOPIC_MOVING, PAN(0, -0.25)},
    {KEY_UP, NULL, NULL, TOPIC_MOVING, PAN(0, 0.25)},
    {WITH_CTRL | 'g', NULL, "Go to a time…", TOPIC_MOVING, IN_MENU, .action = MENU_TIME},
    {'z', NULL, "Zoom to selection", TOPIC_MOVING, IN_MENU, GO(NAVIGATE_TO_SELECTION)},
    {KEY_HOME, NULL, "Show everything", TOPIC_MOVING, IN_MENU, GO(NAVIGATE_SHOW_ALL)},
    {KEY_END, NULL, "Go live, or to the end", TOPIC_MOVING, .action = ACTION_SHOW_END},
    {'0', NULL, "Reset the view", TOPIC_MOVING, IN_MENU, GO(NAVIGATE_RESET)},
    {0, "2 clicks", "Reset the view", TOPIC_MOVING, .action = ACTION_NONE},

    {WITH_CTRL | 'l', NULL, "Layout: panes for a job", TOPIC_PANES, .action = MENU_LAYOUTS},
    {WITH_CTRL | 'n', NULL, "Add a pane", TOPIC_PANES, .action = MENU_SPLIT},
    {KEY_TAB, NULL, "Next pane", TOPIC_PANES, .action = ACTION_FOCUS_NEXT},
    {WITH_CTRL | 'w', NULL, "Close the pane", TOPIC_PANES, .action = ACTION_CLOSE_PANE},
    {0, "Drag title", "Swap two panes", TOPIC_PANES, .action = ACTION_NONE},

    {'d', NULL, "Input: a microphone, or drop a file here", TOPIC_SOUND, .action = MENU_INPUTS},
    {' ', NULL, "Pause, or play a file", TOPIC_SOUND, .action = ACTION_PAUSE},
    {'p', NULL, "Play or stop", TOPIC_SOUND, .action = ACTION_PLAY},
    {WITH_SHIFT | 'p', NULL, "Play 10 times slower", TOPIC_SOUND, .action = ACTION_PLAY_SLOWLY},
    {KEY_ESCAPE, NULL, "Silence, or deselect", TOPIC_SOUND, .action = ACTION_ESCAPE},
    {'r', NULL, "Record or stop", TOPIC_SOUND, .action = ACTION_RECORD},
    {WITH_CTRL | 's', NULL, "Save the audio", TOPIC_SOUND, IN_MENU, .action = ACTION_SAVE_AUDIO},
    {'s', NULL, "Save the picture", TOPIC_SOUND, IN_MENU, .action = ACTION_SAVE_PICTURE},
    {WITH_CTRL | 'o', NULL, "Open a file…", TOPIC_SOUND, IN_MENU, .action = ACTION_ASK_FOR_FILE},
    {'x', NULL, "Reset the meters", TOPIC_SOUND, IN_MENU, .action = ACTION_RESET_METERS},
    {KEY_FULL_SCREEN, NULL, "Full screen", TOPIC_SOUND, IN_MENU, .action = ACTION_FULL_SCREEN},
    {KEY_MENU, NULL, "Saving and more", TOPIC_SOUND, .action = MENU_MORE},
    {'?', NULL, "List the keys", TOPIC_SOUND, .action = ACTION_LIST_KEYS},
    {WITH_CTRL | 'q', NULL, "Quit", TOPIC_SOUND, .action = ACTION_QUIT},
};
/* clang-format on */

const size_t shortcut_count = COUNT(shortcuts);

ui_command shortcut_command(const shortcut *row)
{
    ui_command command = command_of(row->action);
    if (row->action == ACTION_NAVIGATE)
        command.item = (uint64_t)(row - shortcuts);
    return command;
}

const shortcut *shortcut_for(action wanted)
{
    size_t index = 0;
    while (shortcuts[index].action != wanted) {
        index++;
        assert(index < shortcut_count);
    }
    return &shortcuts[index];
}
