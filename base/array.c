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
