#include "setting_menu.h"

#include <ctype.h>

#include "presets.h"
#include "text.h"
#include "typed_value.h"

static label rate_choice(uint32_t index, const input_report *in)
{
    if (index >= MAX_RATES || in->format.rates[index] == 0)
        return (label){""};
    return label_of("%u", in->format.rates[index]);
}

static label channel_count_choice(uint32_t index, const input_report *in)
{
    const uint32_t most = MAX(in->format.most_channels, in->format.channels);
    if (in->spec.kind != INPUT_DEVICE || most == 1 || index >= most)
        return (label){""};
    return label_of("%u", index + 1);
}

/* The single channels come between the two pairs of mixes. */
static label mix_choice(uint32_t index, uint32_t channels)
{
    static const char *const before[] = {"max", "all"}, *const after[] = {"mid", "side"};
    if (channels <= 1 || index >= COUNT(before) + channels + COUNT(after))
        return (label){""};
    if (index < COUNT(before))
        return label_of("%s", before[index]);
    const uint32_t channel = index - (uint32_t)COUNT(before);
    if (channel < channels)
        return label_of("%u", channel + 1);
    return label_of("%s", after[channel - channels]);
}

label setting_menu_choice(setting_id id, uint32_t index, const input_report *in)
{
    if (id == SETTING(rate))
        return rate_choice(index, in);
    if (id == SETTING(channels))
        return channel_count_choice(index, in);
    if (id == SETTING(mix))
        return mix_choice(index, in->store.format.channels);
    return setting_choice(id, index);
}

bool setting_has_menu(setting_id id, const view *v, const input_report *in)
{
    const setting *row = setting_row(id);
    if (!row->menu.name || !*setting_menu_choice(id, 0, in).text)
        return false;
    return row->scope == SCOPE_RUN || view_offers(v, id);
}

static label present_text(setting_id id, const view *v, const input_report *in)
{
    if (id == SETTING(rate))
        return label_of("%u", in->format.rate);
    if (id == SETTING(channels))
        return label_of("%u", in->format.channels);
    if (id != SETTING(preset))
        return label_of("%s", setting_text(v->settings, id));
    const char *preset = matching_preset(v->settings);
    return label_of("%s", preset ? preset : "custom");
}

static bool is_present(setting_id id, uint32_t index, const view *v, const input_report *in)
{
    return text_equal_any_case(setting_menu_choice(id, index, in).text, present_text(id, v, in).text);
}

ui_command setting_menu_command(setting_id id, uint32_t pane_number, const view *v, const input_report *in)
{
    const setting *row = setting_row(id);
    ui_command command =
        row->scope == SCOPE_RUN ? command_of(MENU_SETTING) : pane_command(MENU_SETTING, pane_number);
    command.subject = id;
    const bool is_switch = row->menu.rank == 0 && !row->menu.choices && row->name_count == 2;
    if (is_switch) {
        command.action = ACTION_CHOOSE_VALUE;
        command.item = is_present(id, 0, v, in) ? 1 : 0;
    }
    return command;
}

label setting_menu_value(setting_id id, const view *v, const input_report *in)
{
    if (setting_row(id)->may_be_auto)
        return setting_label_in_effect(v->settings, id);
    return setting_label_of(id, present_text(id, v, in).text);
}

void fill_setting_menu(menu *m, setting_id id, const view *v, const input_report *in)
{
    if (!setting_has_menu(id, v, in))
        return;
    for (uint32_t index = 0; *setting_menu_choice(id, index, in).text; index++) {
        const ui_command choose = {.action = ACTION_CHOOSE_VALUE, .subject = id, .item = index};
        const label text = setting_label_of(id, setting_menu_choice(id, index, in).text);
        menu_add(m, choose, text)->is_current = is_present(id, index, v, in);
    }
    const char *example = setting_row(id)->menu.example;
    if (example) {
        m->typed = (ui_command){.action = ACTION_TYPE_VALUE, .subject = id};
        m->hint = label_of("Type one, such as %s", example);
    }
}

bool setting_menu_read(setting_id id, const char *typed, label *value, error_text *complaint)
{
    *value = typed_value_spelling(typed);
    if (id == SETTING(generator) && isdigit((unsigned char)*value->text))
        *value = label_of("%s:%s", signal_names[SIGNAL_SINE], value->text);
    if (setting_is_valid(id, value->text, complaint))
        return true;
    return FAILED(complaint, "It must be %s.", setting_explain(setting_row(id)).text);
}
