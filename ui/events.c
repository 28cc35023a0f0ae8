#include "events.h"

#include <ctype.h>

bool is_same_command(ui_command a, ui_command b)
{
    return a.action == b.action && a.pane == b.pane && a.subject == b.subject && a.item == b.item;
}

label key_name(int32_t key)
{
    static const struct {
        int32_t key;
        const char *name;
    } names[] = {{' ', "Space"},   {KEY_TAB, "Tab"},  {KEY_ESCAPE, "Esc"},     {KEY_HOME, "Home"},
                 {KEY_END, "End"}, {KEY_MENU, "F10"}, {KEY_FULL_SCREEN, "F11"}};
    for (size_t i = 0; i < COUNT(names); i++)
        if (key == names[i].key)
            return label_of("%s", names[i].name);
    return label_of("%s%s%c", key & WITH_CTRL ? "Ctrl+" : "", key & WITH_SHIFT ? "Shift+" : "",
                    toupper(key & 0xff));
}
