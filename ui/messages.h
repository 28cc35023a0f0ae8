/* The window's sentences: the status line and notices. */
#ifndef WF_UI_MESSAGES_H
#define WF_UI_MESSAGES_H

#include "painter.h"
#include "units.h"

typedef enum { SEVERITY_PLAIN, SEVERITY_GOOD, SEVERITY_CAUTION, SEVERITY_ALARM } severity;

colour severity_colour(severity s);

enum { STATUS_FIELDS = 10 };

/* An empty field takes no room. When room is short, the later fields go first. */
typedef struct {
    label text;
    severity severity;
} status_field;

typedef struct {
    char text[1024]; /* It is empty if there is nothing to say. */
    severity severity;
} notice;

void draw_status(const painter *p, box b, const status_field fields[STATUS_FIELDS]);

/* It goes at the top of `area`, and stays within it. */
void draw_notice(const painter *p, box area, const notice *n);

/* These break text into lines at its spaces. */
int32_t count_wrapped_lines(const painter *p, font f, const char *text, int32_t width);
void draw_wrapped_text(const painter *p, box b, alignment align, font f, colour ink, const char *text,
                       int32_t line_height);

#endif
