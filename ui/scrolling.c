#include "scrolling.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"

bool canvas_history_resize(canvas_history *history, int32_t width, int32_t height)
{
    history->picture = (scrolling_picture){0};
    canvas_history_shown(history);
    return damage_resize(&history->changed, width, height) &&
           damage_resize(&history->overdrawn, width, height);
}

void canvas_history_shown(canvas_history *history)
{
    history->move = (pixel_move){0};
    history->is_picture_fresh = false;
}

void canvas_history_free(canvas_history *history)
{
    damage_free(&history->changed);
    damage_free(&history->overdrawn);
}

static bool is_same_box(box a, box b)
{
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

static void paint_part(const canvas *c, const scrolling_picture *picture, box part)
{
    const canvas clipped = {
        .pixels = c->pixels, .stride = c->stride, .clip = box_overlap(part, picture->area)};
    if (clipped.clip.w > 0 && clipped.clip.h > 0)
        picture->paint(picture->argument, &clipped, picture->area);
}

void canvas_history_touch(const canvas *c, box b)
{
    canvas_history *history = c->history;
    const scrolling_picture *picture = &history->picture;
    const box within = box_overlap(damage_tiles_of(b), picture->area);
    if (within.w > 0 && within.h > 0) {
        while (history->screen_can_move && history->is_picture_fresh) {
            const box outdated = damage_add_next(&history->changed, within);
            if (outdated.w == 0)
                break;
            paint_part(c, picture, outdated);
        }
        damage_add(&history->overdrawn, box_overlap(b, picture->area));
    }
    damage_add(&history->changed, b);
}

/* `shift` is the number of columns by which the picture has moved to the left since it had `last_stamp`. */
static void add_changed_columns(damage *d, const scrolling_picture *picture, int32_t shift,
                                uint64_t last_stamp)
{
    const box area = picture->area;
    size_t slot = ring_slot(picture->right, area.w);
    int32_t run_start = 0;
    for (int32_t x = 0; x < area.w; x++) {
        const bool was_in_view = x + shift >= 0 && x + shift < area.w;
        if (was_in_view && picture->stamps[slot] <= last_stamp) {
            if (x > run_start)
                damage_add(d, (box){area.x + run_start, area.y, x - run_start, area.h});
            run_start = x + 1;
        }
        if (++slot == (size_t)area.w)
            slot = 0;
    }
    damage_add(d, (box){area.x + run_start, area.y, area.w - run_start, area.h});
}

static void move_within(const canvas *c, pixel_move move)
{
    for (int32_t y = move.from.y; y < move.from.y + move.from.h; y++)
        memmove(pixel_at(c, move.to_x, y), pixel_at(c, move.from.x, y), sizeof(colour) * (size_t)move.from.w);
}

void draw_scrolling(const canvas *c, const scrolling_picture *picture)
{
    const box area = picture->area;
    canvas_history *history = c->history;
    assert(is_same_box(box_overlap(area, c->clip), area));
    if (!history) {
        paint_part(c, picture, area);
        return;
    }
    const scrolling_picture *last = &history->picture;
    int32_t shift = area.w;
    if (picture->version == last->version && is_same_box(area, last->area) && !history->is_picture_fresh)
        shift = (int32_t)CLAMP(picture->right - last->right, -area.w, area.w);

    for (box b = damage_take(&history->overdrawn); b.w > 0; b = damage_take(&history->overdrawn))
        damage_add(&history->changed, box_overlap((box){b.x - shift, b.y, b.w, b.h}, area));
    add_changed_columns(&history->changed, picture, shift, last->stamp);
    history->move = (pixel_move){0};
    if (shift != 0 && abs(shift) < area.w)
        history->move = (pixel_move){.from = {area.x + MAX(shift, 0), area.y, area.w - abs(shift), area.h},
                                     .to_x = area.x + MAX(-shift, 0)};
    if (!history->screen_can_move)
        move_within(c, history->move);

    /* Taking a rectangle removes it, and the presenter still needs `changed`. So this takes them from a copy
     * in `overdrawn`, which is empty before and after. */
    damage_copy(&history->overdrawn, &history->changed);
    for (box b = damage_take(&history->overdrawn); b.w > 0; b = damage_take(&history->overdrawn))
        paint_part(c, picture, b);
    if (!history->screen_can_move && shift != 0) {
        damage_add(&history->changed, area);
        history->move = (pixel_move){0};
    }
    history->picture = *picture;
    history->is_picture_fresh = true;
}
