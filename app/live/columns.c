#include "columns.h"

#include <math.h>
#include <stdlib.h>

#include "clock.h"
#include "options/derive.h"

static void plan(columns *c, const view *v)
{
    columns_close(c);
    *c = (columns){.engine = c->engine, .serial = v->serial, .column_cost_s = 1e-3};
    const wf_status status = wf_stft_create(c->engine, &v->spec, &c->stft);
    if (status)
        engine_failed(status, &c->trouble);
    wf_engine_accelerate(c->engine);
}

static bool make_room(columns *c, const view *v, column_news *out)
{
    const size_t height = wf_stft_column_size(c->stft);
    const size_t bytes = v->width * sizeof *out->numbers + (v->width + 1) * height * sizeof *out->levels;
    if (bytes > out->capacity) {
        free(out->numbers);
        out->numbers = malloc(bytes);
        out->capacity = out->numbers ? bytes : 0;
    }
    if (!out->numbers)
        return NO_MEMORY(&c->trouble);
    out->newest = (float *)(out->numbers + v->width);
    out->levels = out->newest + height;
    return true;
}

static bool run(columns *c, const wf_audio *audio, const wf_grid *grid, int64_t first, size_t count,
                float *levels)
{
    const wf_status status = wf_stft_run(c->stft, audio, grid, first, count, levels);
    return !status || engine_failed(status, &c->trouble);
}

/* It does not wait for a hop to fill. A very long window hardly changes from one display frame to the next.
 */
static bool add_newest(columns *c, const view *v, const wf_audio *audio, column_news *out)
{
    if (!v->follows || (c->newest_end > 0 && audio->end - c->newest_end <= v->spec.size / 512))
        return false;
    const wf_grid last = wf_grid_of_hop(audio->end - v->spec.size / 2, 1);
    c->newest_end = audio->end;
    return out->has_newest = run(c, audio, &last, 0, 1, out->newest);
}

/* As many of `wanted` columns as there is room and time for, on one side of those that are done. */
static bool add_columns(columns *c, const view *v, const wf_audio *audio, int64_t wanted, bool older,
                        column_news *out, double deadline)
{
    const double began = seconds_now(), affordable = fmax((deadline - began) / c->column_cost_s, 2);
    const size_t count = MIN((size_t)fmin((double)wanted, affordable), v->width - out->count);
    const int64_t first = older ? c->done_first - (int64_t)count : c->done_end;
    if (count == 0 ||
        !run(c, audio, &v->grid, first, count, out->levels + out->count * wf_stft_column_size(c->stft)))
        return false;
    for (size_t i = 0; i < count; i++)
        out->numbers[out->count++] = first + (int64_t)i;
    c->done_first = MIN(c->done_first, first);
    c->done_end = MAX(c->done_end, first + (int64_t)count);
    c->column_cost_s = (seconds_now() - began) / (double)count;
    return true;
}

static bool fill_view(columns *c, const view *v, const wf_audio *audio, bool ended, column_news *out,
                      double deadline)
{
    out->right = v->follows ? (int64_t)ceil((double)audio->end / wf_grid_span(&v->grid)) : v->right;
    out->ready = ended ? out->right : wf_grid_ready(&v->grid, v->spec.size, audio->end);
    /* Columns whose audio has left the history stay as they were drawn. */
    const int64_t oldest =
        audio->first > 0 ? wf_grid_ready(&v->grid, 0, audio->first + v->spec.size / 2) + 1 : 0;
    const int64_t first = MAX(out->right - v->width, oldest), end = MAX(MIN(out->right, out->ready), first);
    /* The live edge comes first: if it has got far ahead, start again from there and work back. */
    if (c->done_first == c->done_end || c->done_end < first ||
        (v->follows && end - c->done_end > v->width / 8))
        c->done_first = c->done_end = end;

    bool added = add_newest(c, v, audio, out);
    for (bool going = true; going && (c->done_end < end || c->done_first > first);) {
        const bool older = c->done_end >= end;
        going =
            add_columns(c, v, audio, older ? c->done_first - first : end - c->done_end, older, out, deadline);
        added |= going;
        going = going && seconds_now() < deadline;
    }
    out->complete = c->done_end >= end && c->done_first <= first;
    return added;
}

bool columns_advance(columns *c, const view *v, const wf_audio *audio, bool ended, column_news *out,
                     double deadline)
{
    if (v->serial != c->serial)
        plan(c, v);
    if (v->serial != out->serial) {
        out->serial = v->serial;
        out->count = 0;
        out->has_newest = false;
    }
    const bool added =
        !*c->trouble.text && make_room(c, v, out) && fill_view(c, v, audio, ended, out, deadline);
    out->trouble = c->trouble;
    out->complete |= *c->trouble.text != '\0';
    return added;
}

void columns_close(columns *c)
{
    wf_stft_destroy(c->stft);
    c->stft = NULL;
}
