/* Everything that has a key but no menu. One table gives the keys, the buttons' tips and the help. */
#ifndef WF_UI_COMMANDS_H
#define WF_UI_COMMANDS_H

#include <stdbool.h>

#include "events.h"
#include "units.h"

typedef enum { TOPIC_SETTINGS, TOPIC_MOVING, TOPIC_SOUND, TOPICS } topic;

typedef struct {
    int32_t key;       /* zero for the mouse */
    const char *keys;  /* for the help, if the key's own name does not say it all */
    const char *title; /* NULL if the one before speaks for it */
    topic topic;
    ui_request request;
    uint32_t views; /* a bit for each that it works in; zero for all */
} ui_command;

/* Ends with a row that has neither key nor title. */
extern const ui_command ui_commands[];

static inline bool works_in(const ui_command *c, uint32_t shown)
{
    return !c->views || c->views >> shown & 1;
}

/* NULL if there is none. */
const ui_command *command_for_key(int32_t key, uint32_t shown);

/* The first one that does that. */
const ui_command *command_for_action(action wanted);

/* "Ctrl+S" */
label key_name(int32_t key);

#endif
