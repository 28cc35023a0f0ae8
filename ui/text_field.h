/* One line of UTF-8 text that is being typed. */
#ifndef WF_UI_TEXT_FIELD_H
#define WF_UI_TEXT_FIELD_H

#include "events.h"
#include "painter.h"

/* A zeroed field is empty. */
typedef struct {
    char text[1024];
    size_t caret, anchor; /* The bytes between these two are selected. */
    label composed;       /* An input method shows this at the caret. */
} text_field;

typedef enum {
    FIELD_IGNORED,
    FIELD_HANDLED,
    FIELD_COPIED, /* The clipboard is to get `copied`. */
} field_outcome;

/* Takes typing, pasting and the keys that edit. `copied` has room for the field's text. */
field_outcome text_field_handle(text_field *field, const ui_event *event, char *copied);

/* Puts the caret at the pointer. The selection reaches from where the caret was if `extends` is set. */
void text_field_point(text_field *field, const painter *p, box b, int32_t x, bool extends);

/* The hint shows while the field is empty. Only an active field has a caret. */
void draw_text_field(const text_field *field, const painter *p, box b, const char *hint, bool is_active);

#endif
