#include "array.h"

#include <stdlib.h>

#include "common.h"

void *array_make_room(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    const size_t larger = MAX(2 * *capacity, 16);
    void *moved = realloc(items, larger * item_size);
    if (moved)
        *capacity = larger;
    return moved;
}

static int compare_floats(const void *a, const void *b)
{
    const float one = *(const float *)a, other = *(const float *)b;
    return (one > other) - (one < other);
}

void sort_floats(float *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_floats);
}
