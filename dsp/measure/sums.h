/* These functions sum many floats in double precision. */
#ifndef WF_SUMS_H
#define WF_SUMS_H

#include <stddef.h>

double wf_sum(const float *values, size_t count);
double wf_sum_of_products(const float *first, const float *second, size_t count);

#endif
