#include "gaps.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "array.h"
#include "common.h"

static bool make_room(gap_list *list)
{
    frame_span *gaps = array_make_room(list->gaps, list->count, &list->capacity, sizeof *gaps);
    if (gaps)
        list->gaps = gaps;
    return gaps != NULL;
}

void gap_list_add(gap_list *list, frame_span gap)
{
    assert(gap.from < gap.to && (list->count == 0 || list->gaps[list->count - 1].to <= gap.from));
    const bool touches = list->count > 0 && list->gaps[list->count - 1].to == gap.from;
    if (!touches && make_room(list))
        list->gaps[list->count++] = gap;
    else if (list->count > 0)
        list->gaps[list->count - 1].to = gap.to;
}

static size_t count_ended_by(const gap_list *list, int64_t frame)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (list->gaps[middle].to <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* It waits until half of them can go, so that each gap is moved only a few times. */
void gap_list_forget(gap_list *list, int64_t frame)
{
    const size_t ended = count_ended_by(list, frame);
    if (ended == 0 || 2 * ended < list->count)
        return;
    list->count -= ended;
    memmove(list->gaps, list->gaps + ended, list->count * sizeof *list->gaps);
}

frame_span gap_list_next(const gap_list *list, int64_t frame)
{
    const size_t index = count_ended_by(list, frame);
    return index < list->count ? list->gaps[index] : (frame_span){INT64_MAX, INT64_MAX};
}

int64_t gap_list_count_lost(const gap_list *list, frame_span within)
{
    int64_t lost = 0;
    for (size_t i = count_ended_by(list, within.from); i < list->count && list->gaps[i].from < within.to; i++)
        lost += MIN(list->gaps[i].to, within.to) - MAX(list->gaps[i].from, within.from);
    return lost;
}

chunk gap_list_cut(const gap_list *list, int64_t frame, chunk c)
{
    const frame_span gap = gap_list_next(list, frame);
    if (gap.from <= frame)
        return (chunk){NULL, MIN(c.frames, gap.to - frame)};
    return (chunk){c.samples, MIN(c.frames, gap.from - frame)};
}

void gap_list_free(gap_list *list)
{
    free(list->gaps);
    *list = (gap_list){0};
}
