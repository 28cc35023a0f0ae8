/* Arrays that grow, are sorted, or are used as rings. */
#ifndef WF_BASE_ARRAY_H
#define WF_BASE_ARRAY_H

#include <stddef.h>
#include <stdint.h>

/* Returns the array, which may have moved, with room for one item after the first `count`. Without memory it
 * returns NULL and leaves the array as it was. */
void *array_make_room(void *items, size_t count, size_t *capacity, size_t item_size);

/* Puts them in rising order. None may be NaN. */
void sort_floats(float *values, size_t count);

/* Item n of a ring lies in slot n modulo its length, also if n is negative. */
static inline size_t ring_slot(int64_t item, int64_t length)
{
    return (size_t)((item % length + length) % length);
}

#endif
