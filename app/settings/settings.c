#include "settings.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "text.h"

const setting *setting_row(setting_id id)
{
    const setting *row = setting_table;
    while (row->name && row->id != id)
        row++;
    assert(row->name); /* Every field that is named has a row. */
    return row;
}

const setting *setting_called(const char *name)
{
    for (const setting *row = setting_table; row->name; row++)
        if (text_equal_any_case(row->name, name))
            return row;
    return NULL;
}

error_text setting_explain(const setting *row)
{
    error_text phrase = {0};
    row->type->explain(row, &phrase);
    if (row->may_be_auto)
        error_set(&phrase, "%s; or " AUTO, phrase.text);
    return phrase;
}

bool setting_set(settings *s, setting_id id, const char *text, error_text *error)
{
    const setting *row = setting_row(id);
    settings changed = *s;
    const bool is_auto = row->may_be_auto && text_equal_any_case(text, AUTO);
    if (!row->type->parse(row, is_auto ? row->initial : text, (char *)&changed + id))
        return FAILED(error, "--%s cannot be \"%s\"; it must be %s", row->name, text,
                      setting_explain(row).text);
    changed.texts[row - setting_table] = label_of("%s", text);
    *s = changed;
    return true;
}

void setting_suggest(settings *s, setting_id id, const char *text)
{
    if (setting_was_given(s, id))
        return;
    const bool is_valid = setting_set(s, id, text, &(error_text){0});
    assert(is_valid);
    (void)is_valid;
}

bool setting_is_valid(setting_id id, const char *text, error_text *error)
{
    return setting_set(&(settings){0}, id, text, error);
}

settings default_settings(void)
{
    settings s = {0};
    for (const setting *row = setting_table; row->name; row++)
        if (row->initial)
            setting_suggest(&s, row->id, row->initial);
    return s;
}

bool setting_was_given(const settings *s, setting_id id)
{
    return s->given[setting_index(id)];
}

const char *setting_text(const settings *s, setting_id id)
{
    return s->texts[setting_index(id)].text;
}

label setting_label_of(setting_id id, const char *text)
{
    static const char *const spellings[] = {"Auto", "Blackman-Harris", "ERB"};
    for (size_t i = 0; i < COUNT(spellings); i++)
        if (text_equal_any_case(text, spellings[i]))
            return label_of("%s", spellings[i]);
    const value_type *type = setting_row(id)->type;
    if (type->show)
        return type->show(text);

    label shown = label_of("%s", text);
    for (char *c = shown.text; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    *shown.text = (char)toupper((unsigned char)*shown.text);
    return shown;
}

label setting_label(const settings *s, setting_id id)
{
    return setting_label_of(id, setting_text(s, id));
}

label setting_choice(setting_id id, uint32_t index)
{
    const setting *row = setting_row(id);
    if (!row->menu.choices)
        return label_of("%s", index < row->name_count ? row->names[index] : "");
    const char *word = row->menu.choices;
    for (; index > 0 && *word; index--) {
        word += strcspn(word, " ");
        word += strspn(word, " ");
    }
    return label_of("%.*s", (int)strcspn(word, " "), word);
}
