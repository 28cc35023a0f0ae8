#include "view_table.h"

#include <string.h>

#include "text.h"

/* Each view's folder defines one of these. */
extern const view_type spectrogram_view, spectrum_view, scope_view, meters_view, persistence_view,
    waveform_view;

const view_type *const view_types[] = {&spectrogram_view, &spectrum_view,    &scope_view,
                                       &meters_view,      &persistence_view, &waveform_view};
const size_t view_type_count = COUNT(view_types);
_Static_assert(COUNT(view_types) <= MAX_VIEW_TYPES, "raise MAX_VIEW_TYPES");

const job_layout job_layouts[] = {
    {"Single view", "spectrogram"},
    {"Live sound", "(spectrum[bands=3 average=fast]*3|meters[weighting=a]*2)/spectrogram"},
    {"Feedback", "spectrum[bands=off range=-100:0]/persistence[range=-100:0]"},
    {"Voice", "spectrogram[preset=voice]*3/(spectrum[bands=off freq=60:8k range=-100:0]*3|scope*2)*2"},
    {"Mixing",
     "(spectrum[bands=off smooth=6 average=slow range=-100:-10]|scope)/(spectrogram[preset=music]|meters)"},
    {"Distortion", "spectrum[bands=off fft=32768 window=blackman-harris average=slow range=-160:0 "
                   "ringing=off]*4/(scope*2|meters*3)*3"},
    {"Bats", "spectrogram[preset=ultrasound]*2/spectrum[bands=off fft=1024 scale=linear freq=10k: hold=on]"},
    {"Birds", "waveform/spectrogram[preset=birds]*3"},
    {"Time and pitch", "spectrogram[fft=256]/spectrogram[fft=8192]"},
};
const size_t job_layout_count = COUNT(job_layouts);

size_t view_type_index(const char *name, size_t length)
{
    size_t index = 0;
    while (index < view_type_count && !(strlen(view_types[index]->name) == length &&
                                        text_starts_any_case(name, view_types[index]->name, length)))
        index++;
    return index;
}

size_t view_type_using(setting_id id)
{
    size_t index = 0;
    while (index < view_type_count && !view_type_uses(view_types[index], id))
        index++;
    return index;
}

error_text view_type_names(void)
{
    error_text names;
    error_set(&names, "%s", view_types[0]->name);
    for (size_t i = 1; i < view_type_count; i++)
        error_set(&names, "%s%s%s", names.text, i + 1 < view_type_count ? ", " : " or ", view_types[i]->name);
    return names;
}
