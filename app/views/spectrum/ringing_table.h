/* The spectrum's list of ringing frequencies. That of a live input stays through a pause, until the meters
 * are reset. */
#ifndef WF_VIEWS_RINGING_TABLE_H
#define WF_VIEWS_RINGING_TABLE_H

#include "ringing_task.h"
#include "view.h"

typedef struct {
    task *task;
    audio_range range; /* It was started for this, of which a live task takes only the newer part. */
    ringing_list list;
} ringing_table;

void ringing_table_update(ringing_table *table, const view *v);
void ringing_table_receive(ringing_table *table, view *v);

/* Returns the size of the table, with as many rows as fit well into the plot. It has no width if none does.
 */
box ringing_table_size(const ringing_table *table, const painter *p, box plot);
void ringing_table_draw(const ringing_table *table, const view *v, const painter *p, box b);

/* Whether it is still ringing. */
bool is_ringing_now(const ringing *r, const timeline *t);

#endif
