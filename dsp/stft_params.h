/* These functions work out everything about one window's analysis that does not depend on the back end. */
#ifndef WF_STFT_PARAMS_H
#define WF_STFT_PARAMS_H

#include "backend/backend.h"

/* Takes a checked spec, but only its rows from `first_row` up to `end_row`. The parameters must be freed even
 * after a failure. */
wf_status wf_stft_params_init(const wf_stft_spec *spec, uint32_t first_row, uint32_t end_row,
                              stft_params *params);
void wf_stft_params_free(stft_params *params);

/* Fills in the spec's rows. Every bin whose centre is on the axis goes to exactly one. */
void wf_divide_axis(const wf_stft_spec *spec, row_bins *rows);

#endif
