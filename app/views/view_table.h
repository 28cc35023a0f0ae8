/* The list of views, and the layouts that are named for jobs. */
#ifndef WF_VIEWS_VIEW_TABLE_H
#define WF_VIEWS_VIEW_TABLE_H

#include "view.h"

enum { MAX_VIEW_TYPES = 16 };

/* The first is the usual view, and the first nine have the keys 1 to 9. */
extern const view_type *const view_types[];
extern const size_t view_type_count;

/* Finds a name of this length in any letter case. Returns view_type_count if there is no such view. */
size_t view_type_index(const char *name, size_t length);
/* Returns the first view that uses a setting, or view_type_count. */
size_t view_type_using(setting_id id);
/* Lists the views' names, as in "a, b or c". */
error_text view_type_names(void);

typedef struct {
    const char *name;
    const char *text; /* It is written as for --view. */
} job_layout;

extern const job_layout job_layouts[];
extern const size_t job_layout_count;

#endif
