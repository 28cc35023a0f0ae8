/* The selection, its measurement, and playing. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "session.h"

#define SLOW_SPEED 0.1

static int64_t frame_at(const session *s, double seconds)
{
    const timeline *line = &s->intake.line;
    const int64_t frame = llround(seconds * line->format.rate);
    return CLAMP(frame, line->first, timeline_end(line));
}

static double seconds_at(const session *s, double share)
{
    const waterfall *w = &s->scene.waterfall;
    return (double)frame_at(s, waterfall_seconds(w, share * w->geometry.width)) / s->intake.line.format.rate;
}

excerpt selected_part(const session *s)
{
    const timeline *line = &s->intake.line;
    const selection *chosen = &s->scene.selection;
    if (!chosen->made)
        return (excerpt){
            .tape = line->serial, .from = line->first, .to = line->format.stream ? line->end : INT64_MAX};
    return (excerpt){.tape = line->serial,
                     .from = llround(chosen->from_s * line->format.rate),
                     .to = llround(chosen->to_s * line->format.rate)};
}

void remeasure(session *s)
{
    selection *chosen = &s->scene.selection;
    free(chosen->average);
    chosen->average = NULL;
    chosen->measured = false;
    s->unsurveyed = true;
}

static void deselect(session *s)
{
    remeasure(s);
    s->stale |= s->scene.selection.made;
    s->scene.selection.made = false;
}

static void wish_playing(session *s, excerpt part, double speed)
{
    part.serial = s->wishes.play.part.serial + 1;
    s->wishes.play = (play_wish){part, speed};
    s->scene.playing = part.from < part.to;
    s->scene.slowly = speed < 1;
    s->repaint = true;
}

void forget_selection(session *s)
{
    deselect(s);
    wish_playing(s, (excerpt){0}, 1);
    s->scene.playhead_s = (double)NAN;
}

static void select_area(session *s, spot at, spot by)
{
    const wf_axis *axis = &s->scene.waterfall.geometry.axis;
    const double from_s = seconds_at(s, fmin(at.x, at.x + by.x)),
                 to_s = seconds_at(s, fmax(at.x, at.x + by.x));
    pause_view(s);
    forget_selection(s);
    s->scene.selection =
        (selection){from_s < to_s, from_s, to_s, .low_hz = fmax(wf_axis_hz(axis, fmin(at.y, at.y + by.y)), 0),
                    .high_hz = wf_axis_hz(axis, fmax(at.y, at.y + by.y))};
    s->stale = true;
}

/* The selection; or else from the playhead or the left edge, to the end of a file or of a stream's view. */
static void play(session *s, double speed)
{
    const bool resumes = !isnan(s->scene.playhead_s);
    pause_view(s);
    excerpt part = selected_part(s);
    if (!s->scene.selection.made) {
        const int64_t left = frame_at(s, seconds_at(s, 0)), right = frame_at(s, seconds_at(s, 1));
        const int64_t playhead = resumes ? frame_at(s, s->scene.playhead_s) : -1;
        part.from = playhead >= left && playhead < right ? playhead : left;
        part.to = s->scene.streaming ? right : part.to;
    }
    if (part.from >= part.to)
        flash(s, TONE_PLAIN, "There is no audio in view to play.");
    wish_playing(s, part, speed);
}

void handle_selection(session *s, ui_request request)
{
    scene *sc = &s->scene;
    const bool playing = sc->playing;
    const double speed = s->wishes.play.speed;
    if (!s->wishes.view.width)
        return;
    if (request.action == ACT_SELECT) {
        select_area(s, request.at, request.by);
    } else if (request.action == ACT_POINT) {
        forget_selection(s);
        if (sc->paused || !sc->streaming)
            sc->playhead_s = seconds_at(s, request.at.x);
        if (playing)
            play(s, speed);
    } else if (playing && (request.action != ACT_PLAY_SLOWLY || sc->slowly)) {
        wish_playing(s, (excerpt){0}, 1);
        sc->playhead_s = sc->selection.made ? (double)NAN : sc->playhead_s;
    } else if (request.action == ACT_ESCAPE) {
        s->failure_shown = false;
        s->flash_until_s = 0;
        forget_selection(s);
    } else {
        play(s, request.action == ACT_PLAY_SLOWLY ? SLOW_SPEED : 1);
    }
}

void absorb_playback(session *s, const play_news *n)
{
    scene *sc = &s->scene;
    if (n->serial != s->wishes.play.part.serial || !sc->playing)
        return;
    sc->playhead_s = n->playing ? n->frame / s->intake.line.format.rate : (double)NAN;
    if (n->playing && !sc->selection.made && !s->screen.gesture.kind)
        keep_in_view(s, n->frame);
    if (*n->error.text)
        flash(s, TONE_ALARM, "Cannot play: %s", n->error.text);
    sc->playing = n->playing;
    s->repaint |= !n->playing;
}

void update_survey(session *s)
{
    selection *chosen = &s->scene.selection;
    if (chosen->made) /* it is only ever what the history still has */
        chosen->from_s = fmax(chosen->from_s, (double)s->intake.line.first / s->intake.line.format.rate);
    if (chosen->made && chosen->from_s >= chosen->to_s) {
        flash(s, TONE_CAUTION, "The selection has left the history.");
        deselect(s);
    }
    if (!s->unsurveyed)
        return;
    excerpt part = chosen->made ? selected_part(s) : (excerpt){0};
    part.serial = s->wishes.survey.part.serial + 1;
    s->wishes.survey = (survey_wish){part, chosen->low_hz, chosen->high_hz};
    s->unsurveyed = false;
}

void absorb_survey(session *s, const survey_news *n)
{
    selection *chosen = &s->scene.selection;
    if (!chosen->made || chosen->measured || s->unsurveyed || n->serial != s->wishes.survey.part.serial)
        return;
    if (!n->average) {
        flash(s, TONE_CAUTION, "The selection cannot be measured: %s",
              *n->error.text ? n->error.text : "out of memory");
        deselect(s);
        return;
    }
    chosen->measured = true;
    chosen->peak_hz = n->peak_hz;
    chosen->peak_db = n->peak_db;
    chosen->average = malloc(n->height * sizeof *n->average);
    if (chosen->average)
        memcpy(chosen->average, n->average, n->height * sizeof *n->average);
}
