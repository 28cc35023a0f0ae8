#include "shelf.h"

#include <math.h>

#include "pages.h"

#define DEFAULT_HISTORY_S 600.0

static double frame_bytes(const input_format *format)
{
    return (double)format->channels * sizeof(float);
}

static void put_away(shelf *sh, tape *t)
{
    if (!t || !t->line.format.stream || tape_bytes(t) == 0) {
        tape_release(t);
        return;
    }
    if (sh->count == MAX_EARLIER)
        tape_release(sh->earlier[--sh->count]);
    for (uint32_t i = sh->count++; i > 0; i--)
        sh->earlier[i] = sh->earlier[i - 1];
    sh->earlier[0] = t;
    tape_advance(t, 0, false);
}

bool shelf_load(shelf *sh, const input_spec *source, const input_format *format, error_text *error)
{
    const double frames = sh->history_s > 0 ? sh->history_s * format->rate
                                            : fmin(DEFAULT_HISTORY_S * format->rate,
                                                   DEFAULT_HISTORY_BYTES / frame_bytes(format));
    if (!fits_in_memory(frames * frame_bytes(format), error))
        return FAILED(error, "--history is too long: %s", error->text);
    tape *fresh = tape_create(++sh->made, source, format, (int64_t)frames, error);
    if (fresh) {
        put_away(sh, sh->current);
        sh->current = fresh;
    }
    return fresh != NULL;
}

void shelf_trim(shelf *sh, double budget)
{
    double used = 0;
    for (uint32_t i = 0; i <= sh->count && sh->current; i++) {
        const tape *t = i < sh->count ? sh->earlier[i] : sh->current;
        budget = fmax(budget, (double)t->line.capacity * frame_bytes(&t->line.format));
        used += tape_bytes(t);
    }
    /* One that is being saved is spared for that long. */
    while (used > budget && sh->count > 0 && sh->earlier[sh->count - 1]->users == 1) {
        tape *oldest = sh->earlier[sh->count - 1];
        const double before = tape_bytes(oldest);
        wf_history_trim(oldest->store.history,
                        (int64_t)ceil((used - budget) / frame_bytes(&oldest->line.format)));
        tape_advance(oldest, 0, false);
        used -= before - tape_bytes(oldest);
        if (tape_bytes(oldest) == 0)
            tape_release(sh->earlier[--sh->count]);
    }
}

tape *shelf_find(const shelf *sh, uint32_t serial)
{
    for (uint32_t i = 0; i < sh->count; i++)
        if (sh->earlier[i]->line.serial == serial)
            return sh->earlier[i];
    return sh->current && sh->current->line.serial == serial ? sh->current : NULL;
}

uint32_t shelf_list(const shelf *sh, spine spines[MAX_EARLIER])
{
    for (uint32_t i = 0; i < sh->count; i++) {
        const timeline *line = &sh->earlier[i]->line;
        spines[i] = (spine){line->serial,
                            label_of("%.40s at %s", line->format.name, hz_label(line->format.rate).text),
                            (double)(line->end - line->first) / line->format.rate};
    }
    return sh->count;
}

void shelf_clear(shelf *sh, bool files_too)
{
    while (sh->count > 0)
        tape_release(sh->earlier[--sh->count]);
    if (sh->current && (files_too || sh->current->line.format.stream)) {
        tape_release(sh->current);
        sh->current = NULL;
    }
}
