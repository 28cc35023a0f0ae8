/* Changes the rate or the channels of the input, by opening it again. */
#include "devices/capture_format.h"
#include "session.h"

static void reopen(session *s, uint32_t rate, uint32_t channels)
{
    if (s->intake.lost) {
        flash(s, TONE_PLAIN, "The format can be changed when the input is back.");
        return;
    }
    input_spec same = s->intake.input;
    same.device = s->intake.format.device;
    same.rate = rate;
    same.channels = channels;
    take_up_input(s, &same);
}

void choose_rate(session *s, uint32_t rate)
{
    if (rate != s->intake.format.rate)
        reopen(s, rate, s->intake.input.channels);
}

void choose_channels(session *s, uint32_t channels)
{
    if (channels != s->intake.format.channels)
        reopen(s, s->intake.input.rate, channels);
}

void reach_for_ultrasound(session *s)
{
    const input_format *format = &s->intake.format;
    error_text reason;
    if (s->intake.input.kind != INPUT_DEVICE || !format->rate)
        return;
    if (capture_format_lacks_ultrasound(format, &reason))
        flash(s, TONE_CAUTION, "%s", reason.text);
    else if (format->best_rate > format->rate)
        choose_rate(s, format->best_rate);
}
