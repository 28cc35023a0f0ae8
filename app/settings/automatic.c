#include "automatic.h"

#include <math.h>

#include "derive.h"
#include "text.h"

enum { USUAL_FFT = 4096 };

bool setting_is_auto(const settings *s, setting_id id)
{
    return text_equal_any_case(setting_text(s, id), AUTO);
}

const char *setting_usual_text(const setting *row)
{
    return row->may_be_auto ? AUTO : row->initial;
}

auto_values fixed_auto_values(void)
{
    const settings first = default_settings();
    return (auto_values){
        .fft = first.fft.size, .scale = first.scale, .freq = first.freq, .range = first.range};
}

static uint32_t size_lasting(double seconds, uint32_t rate)
{
    return (uint32_t)exp2(round(log2(CLAMP(seconds * rate, WF_MIN_FFT, WF_MAX_FFT))));
}

bool needs_log_scale(const settings *s)
{
    return s->pitch || s->mode == WF_MODE_MULTIRES;
}

/* Multires has a window for each octave already, and scales them to the rate itself. */
void settings_resolve(settings *s, const auto_values *chosen, uint32_t rate)
{
    if (setting_is_auto(s, SETTING(fft)))
        s->fft.size = s->mode == WF_MODE_MULTIRES ? USUAL_FFT : chosen->fft;
    else if (s->fft.seconds > 0 && rate > 0)
        s->fft.size = size_lasting(s->fft.seconds, rate);
    if (setting_is_auto(s, SETTING(scale)))
        s->scale = needs_log_scale(s) ? WF_SCALE_LOG : chosen->scale;
    if (setting_is_auto(s, SETTING(range)))
        s->range = chosen->range;
}

uint32_t largest_fft_for(const settings *s)
{
    if (setting_is_auto(s, SETTING(fft)))
        return LARGEST_FOCUSED_FFT;
    return s->fft.seconds > 0 ? size_lasting(s->fft.seconds, MAX_RATE) : s->fft.size;
}

focus_request focus_request_for(const settings *s, uint32_t rate, extent picture)
{
    return (focus_request){.rate = rate,
                           .mix = s->mix,
                           .columns = picture.width,
                           .rows = picture.height,
                           .present = {.size = s->fft.size, .axis = frequency_axis_for(s, rate)}};
}

label setting_label_in_effect(const settings *s, setting_id id)
{
    const label chosen = setting_label(s, id);
    const bool is_auto = setting_is_auto(s, id);
    label in_effect = {""};
    if (id == SETTING(fft) && (is_auto || s->fft.seconds > 0))
        in_effect = label_of("%u", s->fft.size);
    else if (id == SETTING(scale) && is_auto)
        in_effect = setting_label_of(id, wf_scale_names[s->scale]);
    else if (id == SETTING(range) && is_auto)
        in_effect = label_of("%s to %s", fixed(s->range.low, 0).text, fixed(s->range.high, 0).text);
    return *in_effect.text ? label_of("%s (%s)", chosen.text, in_effect.text) : chosen;
}
