#include "column_slots.h"

#include "array.h"

static column_slot *slot_of(const column_slots *slots, int64_t column)
{
    return &slots->at[ring_slot(column, slots->width)];
}

static bool slot_lacks(const column_slot *slot, int64_t column, column_grade grade)
{
    return slot->column != column || slot->grade < grade;
}

void column_slots_set(column_slots *slots, column_span columns, column_grade grade)
{
    for (int64_t column = columns.first; column < columns.end; column++)
        *slot_of(slots, column) = (column_slot){.column = column, .grade = grade};
}

bool column_slots_lack(const column_slots *slots, int64_t column, column_grade grade)
{
    return slot_lacks(slot_of(slots, column), column, grade);
}

int64_t column_slots_count_lacking(const column_slots *slots, column_span within, column_grade grade)
{
    int64_t count = 0;
    const column_slot *slot = slot_of(slots, within.first);
    for (int64_t column = within.first; column < within.end; column++) {
        count += slot_lacks(slot, column, grade);
        slot++;
        if (slot == slots->at + slots->width)
            slot = slots->at;
    }
    return count;
}

column_span column_slots_next_run(const column_slots *slots, column_span within, column_grade grade,
                                  int64_t most, bool is_newest_first)
{
    column_span run = within;
    if (is_newest_first) {
        while (run.end > within.first && !column_slots_lack(slots, run.end - 1, grade))
            run.end--;
        run.first = run.end;
        while (run.first > within.first && run.end - run.first < most &&
               column_slots_lack(slots, run.first - 1, grade))
            run.first--;
        return run;
    }
    while (run.first < within.end && !column_slots_lack(slots, run.first, grade))
        run.first++;
    run.end = run.first;
    while (run.end < within.end && run.end - run.first < most && column_slots_lack(slots, run.end, grade))
        run.end++;
    return run;
}
