#include "sound_control.h"

#include <math.h>

static bool is_asked_to_play(const sound_control *control)
{
    return control->play.range.from < control->play.range.to;
}

static void ask_to_play(sound_control *control, audio_range range, double speed)
{
    control->play.serial++;
    control->play.range = range;
    control->play.speed = speed;
    control->playhead_serial = control->timeline->playhead_serial;
    control->timeline->is_playing = is_asked_to_play(control);
}

/* Returns the selection. Without one, the range runs from the playhead or the left edge of the view, to the
 * end of a file or of a stream's view. */
static audio_range range_to_play(const timeline *t)
{
    audio_range range = timeline_selected_range(t);
    if (t->selection.is_made)
        return range;
    const int64_t left = timeline_frame_at(t, (timeline_end(t) - timeline_span(t)) / timeline_rate(t));
    const int64_t right = timeline_frame_at(t, timeline_end(t) / timeline_rate(t));
    const int64_t playhead = isnan(t->playhead_s) ? -1 : timeline_frame_at(t, t->playhead_s);
    range.from = playhead >= left && playhead < right ? playhead : left;
    if (t->is_stream)
        range.to = right;
    return range;
}

static void play(sound_control *control, double speed)
{
    timeline_pause(control->timeline);
    ask_to_play(control, range_to_play(control->timeline), speed);
    if (!is_asked_to_play(control))
        notices_post(control->notices, SEVERITY_PLAIN, "There is no audio in view to play.");
}

void sound_control_toggle(sound_control *control, double speed)
{
    timeline *t = control->timeline;
    if (t->store.id == 0)
        return;
    if (!t->is_playing || speed < control->play.speed) {
        play(control, speed);
        return;
    }
    t->is_playing = false;
    if (t->selection.is_made)
        t->playhead_s = (double)NAN;
}

void sound_control_update(sound_control *control, wf_mix played)
{
    const timeline *t = control->timeline;
    control->play.mix = played;
    if (!t->is_playing && is_asked_to_play(control))
        ask_to_play(control, (audio_range){0}, 1);
    else if (t->is_playing && t->playhead_serial != control->playhead_serial)
        play(control, control->play.speed);
}

void sound_control_absorb_playback(sound_control *control, const play_report *report, bool is_view_held)
{
    timeline *t = control->timeline;
    if (report->serial != control->play.serial || !t->is_playing)
        return;
    if (has_error(&report->error))
        notices_post(control->notices, SEVERITY_ALARM, "Cannot play: %s", report->error.text);
    t->is_playing = report->is_playing;
    t->playhead_s = report->is_playing ? report->frame / timeline_rate(t) : (double)NAN;
    if (t->is_playing && !t->selection.is_made && !is_view_held && report->frame > timeline_end(t))
        timeline_show(t, timeline_span(t), report->frame + timeline_span(t));
}

void sound_control_generate(sound_control *control, signal_spec signal)
{
    control->generator.serial++;
    control->generator.signal = signal;
    control->is_generating = signal.kind != SIGNAL_OFF;
}

bool sound_control_absorb_generator(sound_control *control, const generator_report *report)
{
    if (!control->is_generating || report->serial != control->generator.serial || report->is_playing)
        return true;
    notices_post(control->notices, SEVERITY_ALARM, "The generator has stopped: %s", report->error.text);
    return false;
}
