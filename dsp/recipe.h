/* Works out everything about one window's analysis that does not depend on the back end. */
#ifndef WF_RECIPE_H
#define WF_RECIPE_H

#include "backend/backend.h"

/* For a checked spec, but only its rows from `first_row` up to `end_row`. The recipe must be freed even after
 * a failure. */
wf_status wf_write_recipe(const wf_stft_spec *spec, uint32_t first_row, uint32_t end_row,
                          stft_recipe *recipe);
void wf_free_recipe(stft_recipe *recipe);

#endif
