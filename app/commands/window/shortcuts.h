/* The keys that work in every view. Settings and views bring keys of their own. */
#ifndef WF_COMMANDS_SHORTCUTS_H
#define WF_COMMANDS_SHORTCUTS_H

#include "actions.h"
#include "view.h"

typedef enum { TOPIC_MOVING, TOPIC_PANES, TOPIC_SOUND } shortcut_topic;

typedef struct {
    int32_t key;       /* It is zero for a row that only tells what the mouse does. */
    const char *keys;  /* Unless this is NULL, the help shows it instead of the key's name. */
    const char *title; /* It is NULL if the row before tells of this key too. */
    shortcut_topic topic;
    bool is_in_menu; /* It has no button, so a menu offers it. */
    action action;
    navigation navigation; /* This is for ACTION_NAVIGATE. */
} shortcut;

extern const shortcut shortcuts[];
extern const size_t shortcut_count;

ui_command shortcut_command(const shortcut *row);

/* Returns the first row with this action. There has to be one. */
const shortcut *shortcut_for(action wanted);

#endif
