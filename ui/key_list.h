/* The help that lists the keys. */
#ifndef WF_UI_KEY_LIST_H
#define WF_UI_KEY_LIST_H

#include "painter.h"
#include "units.h"

enum { MAX_KEY_ROWS = 128 };

typedef struct {
    uint32_t count;
    struct {
        label keys;        /* A row without keys is a heading. */
        const char *title; /* Only what comes before a colon is shown. */
    } rows[MAX_KEY_ROWS];
} key_list;

void key_list_add(key_list *list, const char *keys, const char *title);

/* It dims the whole canvas, and lies in its middle. */
void draw_key_list(const painter *p, const key_list *list);

#endif
