#ifndef WF_COMMANDS_HELP_H
#define WF_COMMANDS_HELP_H

/* Without a text, the name is a heading. */
typedef void option_printer(const char *name, const char *text);

void list_options(option_printer *print);
void print_help(void);

#endif
