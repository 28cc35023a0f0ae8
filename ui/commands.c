#include "commands.h"

#include <ctype.h>
#include <math.h>
#include <stddef.h>

#include "scene.h"

/* clang-format off */
#define JUST(what) .request.action = (what)
#define ZOOM(time, frequency) .request = {ACT_ZOOM, .at = {(double)NAN, 0.5}, .by = {time, frequency}}
#define PAN(time, frequency) .request = {ACT_PAN, .by = {time, frequency}}
#define VIEW(which) .request = {ACT_VIEW, .choice = (which)}
#define IN(view) .views = 1 << VIEW_##view

const ui_command ui_commands[] = {
    {'1',              "1 to 4",     "Choose the view",     TOPIC_MOVING, VIEW(VIEW_SPECTROGRAM)},
    {'2',              NULL,         NULL,                  TOPIC_MOVING, VIEW(VIEW_SPECTRUM)},
    {'3',              NULL,         NULL,                  TOPIC_MOVING, VIEW(VIEW_SCOPE)},
    {'4',              NULL,         NULL,                  TOPIC_MOVING, VIEW(VIEW_METERS)},
    {0,                "Click",      "Mark a peak",         TOPIC_MOVING, JUST(ACT_NONE), IN(SPECTRUM)},
    {0,                "Wheel",      "Zoom",                TOPIC_MOVING, JUST(ACT_NONE)},
    {0,                "Ctrl+wheel", "Zoom frequency",      TOPIC_MOVING, JUST(ACT_NONE)},
    {0,                "Drag",       "Pan",                 TOPIC_MOVING, JUST(ACT_NONE)},
    {0,                "Shift+drag", "Select",              TOPIC_MOVING, JUST(ACT_NONE), IN(SPECTROGRAM)},
    {'+',              "+  −",       "Zoom",                TOPIC_MOVING, ZOOM(1, 0)},
    {'=',              NULL,         NULL,                  TOPIC_MOVING, ZOOM(1, 0)},
    {'-',              NULL,         NULL,                  TOPIC_MOVING, ZOOM(-1, 0)},
    {WITH_CTRL | '+',  "Ctrl +  −",  "Zoom frequency",      TOPIC_MOVING, ZOOM(0, 1)},
    {WITH_CTRL | '=',  NULL,         NULL,                  TOPIC_MOVING, ZOOM(0, 1)},
    {WITH_CTRL | '-',  NULL,         NULL,                  TOPIC_MOVING, ZOOM(0, -1)},
    {KEY_LEFT,         "Arrows",     "Pan",                 TOPIC_MOVING, PAN(-0.25, 0)},
    {KEY_RIGHT,        NULL,         NULL,                  TOPIC_MOVING, PAN(0.25, 0)},
    {KEY_DOWN,         NULL,         NULL,                  TOPIC_MOVING, PAN(0, -0.25)},
    {KEY_UP,           NULL,         NULL,                  TOPIC_MOVING, PAN(0, 0.25)},
    {WITH_CTRL | 'a',  NULL,         "Select the view",     TOPIC_MOVING, .request = {ACT_SELECT, .by = {1, 1}}, IN(SPECTROGRAM)},
    {'z',              NULL,         "Zoom to selection",   TOPIC_MOVING, JUST(ACT_ZOOM_TO_SELECTION), IN(SPECTROGRAM)},
    {KEY_HOME,         NULL,         "Show everything",     TOPIC_MOVING, JUST(ACT_SHOW_ALL)},
    {KEY_END,          NULL,         "Go live, or to the end", TOPIC_MOVING, JUST(ACT_SHOW_END)},
    {'0',              NULL,         "Reset the view",      TOPIC_MOVING, JUST(ACT_RESET)},
    {0,                "2 clicks",   "Reset the view",      TOPIC_MOVING, JUST(ACT_NONE)},

    {' ',              NULL,         "Pause, or play a file", TOPIC_SOUND, JUST(ACT_PAUSE)},
    {'p',              NULL,         "Play or stop",        TOPIC_SOUND,  JUST(ACT_PLAY)},
    {WITH_SHIFT | 'p', NULL,         "Play 10 times slower", TOPIC_SOUND, JUST(ACT_PLAY_SLOWLY)},
    {KEY_ESCAPE,       NULL,         "Silence, or deselect", TOPIC_SOUND, JUST(ACT_ESCAPE)},
    {'r',              NULL,         "Record or stop",      TOPIC_SOUND,  JUST(ACT_RECORD)},
    {WITH_CTRL | 's',  NULL,         "Save the audio",      TOPIC_SOUND,  JUST(ACT_SAVE_AUDIO)},
    {'s',              NULL,         "Save the picture",    TOPIC_SOUND,  JUST(ACT_SAVE_PICTURE)},
    {WITH_SHIFT | 'g', NULL,         "Fit the range",       TOPIC_SOUND,  JUST(ACT_FIT_RANGE), IN(SPECTROGRAM)},
    {WITH_SHIFT | 'f', NULL,         "Freeze the trace",    TOPIC_SOUND,  JUST(ACT_FREEZE_TRACE), IN(SPECTRUM)},
    {WITH_SHIFT | 's', NULL,         "Save the trace",      TOPIC_SOUND,  JUST(ACT_SAVE_TRACE), IN(SPECTRUM)},
    {WITH_SHIFT | 'x', NULL,         "Clear frozen traces", TOPIC_SOUND,  JUST(ACT_CLEAR_TRACES), IN(SPECTRUM)},
    {WITH_SHIFT | 'c', NULL,         "Calibrate to 94 dB",  TOPIC_SOUND,  .request = {ACT_CALIBRATE, .choice = 94}, IN(METERS)},
    {WITH_CTRL | 'k',  NULL,         "Calibrate to 114 dB", TOPIC_SOUND,  .request = {ACT_CALIBRATE, .choice = 114}, IN(METERS)},
    {WITH_CTRL | 'x',  NULL,         "Forget calibration",  TOPIC_SOUND,  JUST(ACT_CALIBRATE), IN(METERS)},
    {'x',              NULL,         "Reset the meters",     TOPIC_SOUND, JUST(ACT_RESET_METERS)},
    {KEY_FULL_SCREEN,  NULL,         "Full screen",         TOPIC_SOUND,  JUST(ACT_FULL_SCREEN)},
    {'?',              NULL,         "List the keys",       TOPIC_SOUND,  JUST(ACT_HELP)},
    {WITH_CTRL | 'q',  NULL,         "Quit",                TOPIC_SOUND,  JUST(ACT_QUIT)},
    {0},
};
/* clang-format on */

const ui_command *command_for_key(int32_t key, uint32_t shown)
{
    for (const ui_command *c = ui_commands; c->key || c->title; c++)
        if (c->key == key && works_in(c, shown))
            return c;
    return NULL;
}

const ui_command *command_for_action(action wanted)
{
    const ui_command *c = ui_commands;
    while (c->request.action != wanted)
        c++;
    return c;
}

label key_name(int32_t key)
{
    static const struct {
        int32_t key;
        const char *name;
    } names[] = {{' ', "Space"},   {KEY_ESCAPE, "Esc"}, {KEY_HOME, "Home"},
                 {KEY_END, "End"}, {KEY_MENU, "F10"},   {KEY_FULL_SCREEN, "F11"}};
    for (size_t i = 0; i < COUNT(names); i++)
        if (key == names[i].key)
            return label_of("%s", names[i].name);
    return label_of("%s%s%c", key & WITH_CTRL ? "Ctrl+" : "", key & WITH_SHIFT ? "Shift+" : "",
                    toupper(key & 0xff));
}
