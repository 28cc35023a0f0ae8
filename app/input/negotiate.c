#include "negotiate.h"

#include <stdlib.h>
#include <string.h>

#include "source.h"

static bool serves(const sound_device *device, bool output)
{
    return (output ? device->outputs : device->inputs) > 0;
}

static bool is_named(const sound_device *device, bool output, const char *name)
{
    return *name ? strcmp(name, device->name) == 0 : output ? device->default_output : device->default_input;
}

int32_t find_device(const sound_list *list, bool output, const char *name, const char *host_api, problem *p)
{
    char *after_digits;
    const unsigned long index = strtoul(name, &after_digits, 10);
    const bool numbered = *name && !*after_digits && index < list->count;
    int32_t partial[2] = {-1, -1}, first = -1;
    for (int32_t i = 0; i < (int32_t)list->count; i++) {
        const sound_device *device = &list->at[i];
        if (!serves(device, output) || (*host_api && strcmp(host_api, device->host_api) != 0))
            continue;
        if (is_named(device, output, name))
            return i;
        first = first < 0 && strcmp(device->name, WHAT_IS_PLAYING) != 0 ? i : first;
        if (!*host_api && strcasestr(device->name, name))
            partial[partial[0] >= 0] = i;
    }
    if (numbered && serves(&list->at[index], output))
        return (int32_t)index;
    if (!*name && first < 0)
        describe(p, output ? "there is no sound output; connect one"
                           : "no microphone was found; connect one, or try --signal demo");
    if (!*name)
        return first;
    if (numbered || partial[0] < 0)
        describe(p, "there is no %s \"%s\"; `wavefall devices` lists them", output ? "output" : "input",
                 name);
    else if (partial[1] >= 0)
        describe(p, "\"%s\" could be \"%s\" or \"%s\"; give more of the name", name,
                 list->at[partial[0]].name, list->at[partial[1]].name);
    else
        return partial[0];
    return -1;
}

static uint32_t choose_rate(const sound_device *device, format_test *accepts, void *context,
                            uint32_t channels)
{
    /* PortAudio gives 44100 for any ALSA device that can do it, so that says nothing about its native rate.
     */
    const uint32_t stated = (uint32_t)MIN(device->rate, MAX_RATE);
    const bool native = stated != 44100 || strcmp(device->host_api, "ALSA") != 0;
    const uint32_t preferred[] = {native ? stated : DEFAULT_RATE, DEFAULT_RATE, stated};
    for (size_t i = 0; i < COUNT(preferred); i++)
        if (accepts(context, preferred[i], channels))
            return preferred[i];
    for (size_t i = MAX_RATES; i-- > 0;)
        if (common_rates[i] && accepts(context, common_rates[i], channels))
            return common_rates[i];
    return 0;
}

bool negotiate(const sound_device *device, const input_spec *spec, format_test *accepts, void *context,
               input_format *format, problem *p)
{
    const uint32_t most = MIN(device->inputs, WF_MAX_CHANNELS);
    if (spec->channels > most)
        return FAILED(p, "\"%s\" has only %u channel%s; lower --channels", device->name, most,
                      most == 1 ? "" : "s");

    /* Some interfaces open only with all their channels, and some claim more than they can deliver. */
    const uint32_t counts[] = {spec->channels ? spec->channels : MIN(MAX(spec->fewest_channels, 2), most), 1,
                               most};
    format->rate = 0;
    for (size_t i = 0; i < (spec->channels ? 1 : COUNT(counts)) && !format->rate; i++) {
        format->channels = counts[i];
        format->rate = spec->rate ? spec->rate * accepts(context, spec->rate, counts[i])
                                  : choose_rate(device, accepts, context, counts[i]);
    }
    if (!format->rate)
        return spec->rate || spec->channels
                   ? FAILED(p,
                            "\"%s\" is busy or does not offer that rate and number of channels; try others",
                            device->name)
                   : FAILED(p, "\"%s\" is busy or unplugged; check it, or choose another input",
                            device->name);

    if (spec->watched) {
        format->resampled = accepts(context, 12345, format->channels);
        for (size_t from = 0, to = 0; common_rates[from]; from++)
            if (format->resampled ? common_rates[from] <= 384000
                                  : accepts(context, common_rates[from], format->channels))
                format->rates[to++] = common_rates[from];
    }
    return true;
}
