#include "strips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <wavefall/pitch.h>

#include "pages.h"

enum {
    PIECE_SAMPLES = 1 << 20, /* the most audio behind one column of the library's */
    HELD_SAMPLES = 1 << 22,  /* of an input of unknown length, before any is analysed */
    FINENESS = 4,
    BATCH_LEVELS = 1 << 19,
};

/* A strip is pooled from one or more pieces, which are the grid's columns. */
typedef struct {
    pass *pass;
    size_t height, batch_columns;
    wf_grid grid;
    int64_t pieces, pieces_per_strip;
    int64_t capacity; /* in strips */
    float *levels, *batch;
    uint32_t lanes;
    wf_pitch *pitch; /* NULL unless it is drawn */
    float *pitches;  /* of the first of the pieces in each strip */
} strips;

static int64_t longest_piece(const pass *ps)
{
    return PIECE_SAMPLES / ps->format.channels;
}

double strips_bytes(const pass *ps, const geometry *g)
{
    return (double)g->width * g->lanes * g->rows * sizeof(float) * (ps->expected_end < 0 ? FINENESS : 1);
}

static float *strip_at(const strips *st, int64_t strip)
{
    return st->levels + (size_t)strip * st->height;
}

static void pool_into(const strips *st, float *strip, const float *more, float weight)
{
    wf_pool_levels(st->pass->spec.pool, strip, more, st->height, weight);
}

/* Into one of the first strips, which stands for `weight` times as much audio. */
static void merge_strip(const strips *st, int64_t into, int64_t from, float weight)
{
    pool_into(st, strip_at(st, into), strip_at(st, from), weight);
    if (weight <= 1) /* the second is nearer the middle */
        memmove(st->pitches + into * st->lanes, st->pitches + from * st->lanes,
                st->lanes * sizeof *st->pitches);
}

/* `count` strips will cover the audio from the start to `end`. */
static void lay_grid(strips *st, int64_t end, uint32_t count)
{
    const pass *ps = st->pass;
    const double span = (double)(end - ps->start) / count;
    st->pieces_per_strip = 1 + (int64_t)(span / (double)longest_piece(ps));
    st->grid = wf_grid_of_span((double)ps->start, span / (double)st->pieces_per_strip, hop_for(ps->settings));
}

static void halve(strips *st)
{
    for (int64_t i = 0; i < st->capacity; i++)
        merge_strip(st, i / 2, i, (float)(i % 2));
    if (2 * wf_grid_span(&st->grid) > (double)longest_piece(st->pass)) {
        st->pieces_per_strip *= 2;
        return;
    }
    st->pieces /= 2;
    if (2 * st->grid.hop <= hop_for(st->pass->settings) * WF_TICKS_PER_SAMPLE) {
        st->grid.origin += st->grid.hop / 2;
        st->grid.hop *= 2;
    } else {
        st->grid.frames *= 2;
    }
}

/* Analyses every piece that is final. With `growing`, that goes on to the audio's end; else to the last
 * strip. */
static bool catch_up(strips *st, bool growing, error_text *error)
{
    pass *ps = st->pass;
    for (;;) {
        const int64_t room = st->capacity * st->pieces_per_strip;
        const double heard = (double)(end_for(ps->settings, &ps->format, ps->audio.end) - ps->start);
        const int64_t ready =
            pass_ready(ps, &st->grid, growing ? (int64_t)ceil(heard / wf_grid_span(&st->grid)) : room);
        if (st->pieces >= ready)
            return true;
        if (st->pieces >= room) {
            halve(st);
            continue;
        }
        const size_t count = MIN((size_t)(MIN(ready, room) - st->pieces), st->batch_columns);
        float *out = st->pieces_per_strip == 1 ? strip_at(st, st->pieces) : st->batch;
        if (!pass_analyse(ps, &st->grid, st->pieces, count, out, error))
            return false;
        for (size_t i = 0; i < count; i++, st->pieces++) {
            const int64_t strip = st->pieces / st->pieces_per_strip,
                          piece = st->pieces % st->pieces_per_strip;
            if (out == st->batch)
                pool_into(st, strip_at(st, strip), out + i * st->height, (float)piece);
            if (st->pitch && piece == 0)
                wf_pitch_at(st->pitch, &ps->audio, ps->spec.mix, wf_grid_centre(&st->grid, st->pieces),
                            st->pitches + strip * st->lanes);
        }
    }
}

/* Each strip goes to the pixel that holds its centre, so none is lost. */
static void share_out(strips *st, uint32_t width)
{
    const pass *ps = st->pass;
    const double pixels_per_strip = wf_grid_span(&st->grid) * (double)st->pieces_per_strip * width /
                                    (double)(ps->expected_end - ps->start);
    int64_t last = -1, pooled = 0;
    for (int64_t i = 0; i < CEIL_DIV(st->pieces, st->pieces_per_strip); i++) {
        const int64_t pixel = MIN((int64_t)(((double)i + 0.5) * pixels_per_strip), width - 1);
        pooled = pixel == last ? pooled + 1 : 0;
        merge_strip(st, pixel, i, (float)pooled);
        last = pixel;
    }
}

static bool read_through(strips *st, uint32_t width, error_text *error)
{
    pass *ps = st->pass;
    const bool known = ps->expected_end > ps->start;
    const int64_t held = known ? 0 : HELD_SAMPLES / ps->format.channels;
    if (!pass_plan(ps, known ? longest_piece(ps) : held + ps->stride, error))
        return false;
    while (!known && !ps->ended && ps->audio.end - ps->start < held)
        if (!pass_pull(ps, error))
            return false;

    const bool growing = !known && !ps->ended;
    st->pieces = 0;
    st->capacity = growing ? FINENESS * width : width;
    free(st->levels);
    st->levels = allocate_large((size_t)st->capacity * (st->height + st->lanes) * sizeof(float));
    if (!st->levels)
        return NO_MEMORY(error);
    st->pitches = strip_at(st, st->capacity);
    lay_grid(st, growing ? ps->start + held : ps->expected_end, growing ? FINENESS / 2 * width : width);
    while (catch_up(st, growing, error)) {
        if (ps->ended && growing)
            share_out(st, width);
        if (ps->ended)
            return true;
        if (!pass_pull(ps, error))
            break;
    }
    return false;
}

bool analyse_picture(pass *ps, geometry g, waterfall *w, error_text *error)
{
    strips st = {.pass = ps,
                 .height = (size_t)g.lanes * g.rows,
                 .lanes = g.lanes,
                 .batch = malloc(BATCH_LEVELS * sizeof(float))};
    st.batch_columns = BATCH_LEVELS / st.height;
    const int64_t declared = ps->expected_end;
    ps->spec.rows = g.rows;
    bool ok = st.batch && !(ps->settings->pitch && wf_pitch_create(ps->format.rate, &st.pitch))
                  ? read_through(&st, g.width, error)
                  : NO_MEMORY(error);

    /* A header that was wrong about the length put every column in the wrong place. */
    const int64_t harmless = MIN((declared - ps->start) / g.width / 8, ps->spec.size / 8);
    if (ok && declared > ps->start && llabs(ps->expected_end - declared) > harmless) {
        const int64_t true_end = ps->expected_end;
        pass_close(ps);
        ok = pass_open(ps, error);
        ps->spec.rows = g.rows;
        ps->expected_end = true_end;
        ok = ok && read_through(&st, g.width, error) &&
             (ps->expected_end == true_end ||
              FAILED(error, "it changed while it was read; try again when it is complete"));
    }
    pass_close(ps);

    g.start_s = (double)(ps->format.first + ps->start) / ps->format.rate;
    g.column_s = (double)(ps->expected_end - ps->start) / g.width / ps->format.rate;
    ok = ok && (waterfall_reshape(w, &g, g.width) || NO_MEMORY(error));
    if (ok)
        waterfall_put(w, 0, g.width, st.levels);
    for (uint32_t x = 0; ok && st.pitch && x < g.width; x++)
        waterfall_put_pitch(w, x, st.pitches + (size_t)x * g.lanes);
    wf_pitch_destroy(st.pitch);
    free(st.levels);
    free(st.batch);
    return ok;
}
