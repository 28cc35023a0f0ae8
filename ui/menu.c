#include "menu.h"

void menu_clear(menu *m)
{
    m->count = m->safe_choice = 0;
    m->typed = (ui_command){0};
}

menu_choice *menu_add(menu *m, ui_command command, label text)
{
    m->count = MIN(m->count + 1, MAX_CHOICES);
    menu_choice *added = &m->choices[m->count - 1];
    *added = (menu_choice){.command = command, .text = text};
    return added;
}

void menu_rule_at(menu *m, uint32_t index)
{
    if (index > 0 && index < m->count)
        m->choices[index].is_ruled = true;
}
