/* The help, which is made from the tables of commands, settings and views. */
#ifndef WF_COMMANDS_HELP_H
#define WF_COMMANDS_HELP_H

#include "command.h"

/* Without a text, the name is a heading. */
typedef void option_printer(const char *name, const char *text);

/* Lists the options of these groups, and the views if --view is one of them. */
void list_options(option_groups groups, option_printer *print);

/* The window's help is that of the whole program. */
void print_help(const subcommand *command);

#endif
