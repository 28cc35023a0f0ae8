#include "scrolling.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"

bool canvas_history_resize(canvas_history *history, int32_t width, int32_t height)
{
    canvas_history_forget_pictures(history);
    return damage_resize(&history->changed, width, height) &&
           damage_resize(&history->overdrawn, width, height);
}

void canvas_history_forget_pictures(canvas_history *history)
{
    history->picture_count = history->move_count = 0;
}

void canvas_history_shown(canvas_history *history)
{
    history->move_count = 0;
    for (uint32_t i = 0; i < history->picture_count; i++)
        history->pictures[i].is_fresh = false;
}

void canvas_history_free(canvas_history *history)
{
    damage_free(&history->changed);
    damage_free(&history->overdrawn);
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
    for (const shown_picture *shown = history->pictures; shown < history->pictures + history->picture_count;
         shown++) {
        const scrolling_picture *picture = &shown->picture;
        const box within = box_overlap(damage_tiles_of(b), picture->area);
        if (within.w == 0 || within.h == 0)
            continue;
        while (history->screen_can_move && shown->is_fresh) {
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

/* Returns what was last shown in this area, which is nothing if the area is new. */
static shown_picture *find_shown(canvas_history *history, box area)
{
    for (uint32_t i = 0; i < history->picture_count; i++)
        if (is_same_box(history->pictures[i].picture.area, area))
            return &history->pictures[i];
    assert(history->picture_count < MAX_SCROLLING_PICTURES);
    shown_picture *added = &history->pictures[history->picture_count++];
    *added = (shown_picture){0};
    return added;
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

    shown_picture *shown = find_shown(history, area);
    const scrolling_picture *last = &shown->picture;
    int32_t shift = area.w;
    if (picture->version == last->version && is_same_box(area, last->area) && !shown->is_fresh)
        shift = (int32_t)CLAMP(picture->right - last->right, -area.w, area.w);
    for (box b = damage_take_within(&history->overdrawn, area); b.w > 0;
         b = damage_take_within(&history->overdrawn, area))
        damage_add(&history->changed, box_overlap((box){b.x - shift, b.y, b.w, b.h}, area));
    add_changed_columns(&history->changed, picture, shift, last->stamp);

    if (shift != 0 && abs(shift) < area.w) {
        const pixel_move move = {.from = {area.x + MAX(shift, 0), area.y, area.w - abs(shift), area.h},
                                 .to_x = area.x + MAX(-shift, 0)};
        if (history->screen_can_move)
            history->moves[history->move_count++] = move;
        else
            move_within(c, move);
    }

    /* Taking a rectangle removes it, and the presenter still needs `changed`. So this takes them from a copy
     * in `overdrawn`, which has nothing in this area before and after. */
    damage_copy_within(&history->overdrawn, &history->changed, area);
    for (box b = damage_take_within(&history->overdrawn, area); b.w > 0;
         b = damage_take_within(&history->overdrawn, area))
        paint_part(c, picture, b);
    if (!history->screen_can_move && shift != 0)
        damage_add(&history->changed, area);
    *shown = (shown_picture){.picture = *picture, .is_fresh = true};
}
