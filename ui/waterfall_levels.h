/* Statistics of the levels that a waterfall has in view. Each gives one for every row of every lane. */
#ifndef WF_UI_WATERFALL_LEVELS_H
#define WF_UI_WATERFALL_LEVELS_H

#include "waterfall.h"

void waterfall_loudest(const waterfall *w, float *levels_db);

/* Gives the level that this share of the columns stay below, judged by an even choice of them. */
void waterfall_quantile(const waterfall *w, double share, float *levels_db);

#endif
