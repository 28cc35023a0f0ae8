/* Fits an input of unknown length into a picture's columns, in one pass and in memory that does not grow.
 *
 * The input is held for a while in case it ends. If it does not, it goes into strips that are two to four
 * times finer than the picture. These merge in pairs as the input grows, and are shared out among the columns
 * at its end. */
#ifndef WF_ANALYSIS_FITTED_COLUMN_TASK_H
#define WF_ANALYSIS_FITTED_COLUMN_TASK_H

#include "column_task.h"

/* The strips take this many times the memory of the picture's levels. */
enum { STRIPS_PER_COLUMN = 4 };

/* It takes a column_request, of which it ignores the grid and what follows. Its one column_result comes when
 * the input has ended. */
extern const task_type fitted_column_task;

#endif
