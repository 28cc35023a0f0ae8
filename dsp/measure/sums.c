/* gcc exports a VECTORISED function whatever its visibility, so each is static and has a plain wrapper. */
#include "sums.h"

#include "common.h"

/* A compiler may not reorder a sum of floats, so it can only vectorise several separate ones. */
enum { PARTIAL_SUMS = 16 };

static double total_of(const double partial[PARTIAL_SUMS])
{
    double total = 0;
    for (size_t i = 0; i < PARTIAL_SUMS; i++)
        total += partial[i];
    return total;
}

VECTORISED static double sum(const float *values, size_t count)
{
    double partial[PARTIAL_SUMS] = {0}, rest = 0;
    const size_t whole = count - count % PARTIAL_SUMS;
    for (size_t i = 0; i < whole; i += PARTIAL_SUMS)
        for (size_t j = 0; j < PARTIAL_SUMS; j++)
            partial[j] += (double)values[i + j];
    for (size_t i = whole; i < count; i++)
        rest += (double)values[i];
    return total_of(partial) + rest;
}

double wf_sum(const float *values, size_t count)
{
    return sum(values, count);
}

VECTORISED static double sum_of_products(const float *first, const float *second, size_t count)
{
    double partial[PARTIAL_SUMS] = {0}, rest = 0;
    const size_t whole = count - count % PARTIAL_SUMS;
    for (size_t i = 0; i < whole; i += PARTIAL_SUMS)
        for (size_t j = 0; j < PARTIAL_SUMS; j++)
            partial[j] += (double)first[i + j] * (double)second[i + j];
    for (size_t i = whole; i < count; i++)
        rest += (double)first[i] * (double)second[i];
    return total_of(partial) + rest;
}

double wf_sum_of_products(const float *first, const float *second, size_t count)
{
    return sum_of_products(first, second, count);
}
