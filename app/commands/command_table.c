#include "command.h"

#include <string.h>

extern const subcommand window_command, render_command, measure_command, devices_command;

const subcommand *const subcommands[] = {&window_command, &render_command, &measure_command,
                                         &devices_command};
const size_t subcommand_count = COUNT(subcommands);

const subcommand *subcommand_take(command_line *line)
{
    for (size_t i = 1; line->word_count > 0 && i < subcommand_count; i++) {
        if (strcmp(line->words[0], subcommands[i]->name) != 0)
            continue;
        line->words++;
        line->word_count--;
        return subcommands[i];
    }
    return subcommands[0];
}

bool subcommand_check(const subcommand *command, command_line *line, error_text *error)
{
    const char *use = *command->name ? command->name : "the window";
    return check_option_groups(&line->settings, command->groups, use, error) && command->check(line, error);
}
