#include "capture_format.h"

#include <pulse/channelmap.h>
#include <string.h>

#include "input/source.h"
#include "pipewire_rate.h"
#include "pulse_stream.h"
#include "units.h"

enum { ALSA_PLACEHOLDER_RATE = 44100, ODD_RATE = 12345, HIGHEST_AUDIO_RATE = 48000, STEREO = 2 };

typedef struct {
    format_test *test;
    void *context;
    bool met_busy;
} format_trial;

static bool refuse_channels(const sound_device *device, uint32_t most, error_text *error)
{
    return FAILED(error, "\"%s\" has only %u channel%s; lower --channels", device->identity.name, most,
                  most == 1 ? "" : "s");
}

/* Keeps the rates in rising order, each once. */
static void offer_rate(input_format *format, uint32_t rate)
{
    size_t place = 0;
    while (format->rates[place] && format->rates[place] < rate)
        place++;
    if (format->rates[place] == rate || format->rates[MAX_RATES - 2])
        return;
    memmove(format->rates + place + 1, format->rates + place, (MAX_RATES - 1 - place) * sizeof rate);
    format->rates[place] = rate;
}

bool capture_format_on_server(const sound_device *device, const sound_server_info *server,
                              uint32_t fixed_graph_rate, const input_spec *spec, input_format *format,
                              error_text *error)
{
    const uint32_t own_channels = device->channels[SOUND_INPUT];
    format->rate = spec->rate ? spec->rate : device->rate;
    format->channels = spec->channels ? spec->channels : own_channels;
    format->most_channels = own_channels;
    /* A server copies a mono source to both channels of a stereo stream. Any other surplus would be silent.
     */
    const bool is_mono = own_channels == 1 && device->channel_map[0] == PA_CHANNEL_POSITION_MONO;
    const uint32_t usable_channels = is_mono ? STEREO : own_channels;
    if (format->channels > usable_channels)
        return refuse_channels(device, own_channels, error);
    if (format->rate > pulse_stream_max_rate)
        return FAILED(error,
                      "the sound server carries at most %s; lower --rate, or choose the card's own entry, "
                      "which ends in (hw:N,M)",
                      hz_label(pulse_stream_max_rate).text);
    for (const uint32_t *rate = common_rates; *rate && *rate <= pulse_stream_max_rate; rate++)
        offer_rate(format, *rate);
    offer_rate(format, device->rate);

    uint32_t narrowest_rate = MIN(format->rate, device->rate);
    format->best_rate = device->rate;
    if (server->is_pipewire) {
        const graph_setting graph = pipewire_choose_rate(server, fixed_graph_rate, narrowest_rate);
        format->graph_rate = graph.rate;
        format->forces_graph_rate = graph.is_forced;
        format->graph_limits_band = fixed_graph_rate > 0 && fixed_graph_rate < device->rate;
        narrowest_rate = MIN(narrowest_rate, graph.rate);
        if (format->graph_limits_band)
            format->best_rate = fixed_graph_rate;
    }
    if (format->rate != device->rate || narrowest_rate < format->rate)
        format->resampled_band_hz = narrowest_rate / 2.0;
    return true;
}

/* Once the card has been found busy, no answer can be trusted: the next format might be the one that is asked
 * for just as the card comes free. */
static bool accepts(format_trial *trial, uint32_t rate, uint32_t channels)
{
    if (trial->met_busy)
        return false;
    const sound_result result = trial->test(trial->context, rate, channels);
    trial->met_busy = result == SOUND_BUSY;
    return result == SOUND_OK;
}

static uint32_t highest_rate(format_trial *trial, uint32_t channels)
{
    for (int i = MAX_RATES - 1; i >= 0; i--) {
        if (common_rates[i] == 0)
            continue;
        if (accepts(trial, common_rates[i], channels))
            return common_rates[i];
    }
    return 0;
}

static uint32_t usual_rate(format_trial *trial, const sound_device *device, uint32_t channels)
{
    /* PortAudio states 44100 for any ALSA device that accepts it, which says nothing about the device. */
    const uint32_t stated = MIN(device->rate, MAX_RATE);
    const bool is_placeholder =
        stated == ALSA_PLACEHOLDER_RATE && strcmp(device->identity.host_api, HOST_API_ALSA) == 0;
    const uint32_t preferred[] = {is_placeholder ? DEFAULT_RATE : stated, DEFAULT_RATE, stated};
    for (size_t i = 0; i < COUNT(preferred); i++)
        if (accepts(trial, preferred[i], channels))
            return preferred[i];
    return highest_rate(trial, channels);
}

/* Returns zero if there is no rate for this many channels. */
static uint32_t choose_rate(format_trial *trial, const sound_device *device, const input_spec *spec,
                            uint32_t channels)
{
    if (!spec->rate)
        return usual_rate(trial, device, channels);
    if (accepts(trial, spec->rate, channels))
        return spec->rate;
    return 0;
}

/* A card's and a JACK client's channels are real. An alias claims as many as its plug-in could convert to. */
static uint32_t usual_channels(const sound_device *device, const input_spec *spec, uint32_t most)
{
    if (device_hardware_address(device->identity.name) || device_is_on_jack(device))
        return most;
    return MIN(MAX(spec->fewest_channels, STEREO), most);
}

/* The format's rate is zero if the device accepts nothing that the spec allows. */
static void choose_channels_and_rate(format_trial *trial, const sound_device *device, const input_spec *spec,
                                     input_format *format)
{
    if (spec->channels) {
        format->channels = spec->channels;
        format->rate = choose_rate(trial, device, spec, spec->channels);
        return;
    }
    /* Some interfaces open only with all their channels, and some have fewer at a high rate. */
    const uint32_t most = format->most_channels;
    const uint32_t counts[] = {usual_channels(device, spec, most), MIN(STEREO, most), 1, most};
    for (size_t i = 0; i < COUNT(counts); i++) {
        format->channels = counts[i];
        format->rate = choose_rate(trial, device, spec, counts[i]);
        if (format->rate)
            return;
    }
}

static void list_rates(format_trial *trial, const input_spec *spec, input_format *format)
{
    for (const uint32_t *rate = common_rates; *rate; rate++)
        if (accepts(trial, *rate, format->channels))
            offer_rate(format, *rate);
    offer_rate(format, format->rate);
    /* An alias that takes any rate converts, and does not say from what. */
    if (accepts(trial, ODD_RATE, format->channels))
        return;
    for (const uint32_t *rate = format->rates; *rate; rate++)
        format->best_rate = *rate;
    if (spec->wants_ultrasound && !spec->rate)
        format->rate = format->best_rate;
}

sound_result capture_format_by_trial(const sound_device *device, const input_spec *spec, format_test *test,
                                     void *context, input_format *format, error_text *error)
{
    format_trial trial = {.test = test, .context = context};
    const uint32_t most = MIN(device->channels[SOUND_INPUT], WF_MAX_CHANNELS);
    if (device->is_busy[SOUND_INPUT])
        return SOUND_BUSY;
    if (spec->channels > most) {
        refuse_channels(device, most, error);
        return SOUND_REFUSED;
    }

    format->most_channels = most;
    choose_channels_and_rate(&trial, device, spec, format);
    if (format->rate && (spec->watched || spec->wants_ultrasound))
        list_rates(&trial, spec, format);

    if (trial.met_busy)
        return SOUND_BUSY;
    if (format->rate)
        return SOUND_OK;
    if (spec->rate || spec->channels)
        error_set(error, "\"%s\" does not offer that rate and number of channels; try others",
                  device->identity.name);
    else
        error_set(error, "\"%s\" does not open; check that it is connected, or choose another input",
                  device->identity.name);
    return SOUND_REFUSED;
}

bool capture_format_remark(const input_format *format, error_text *remark)
{
    error_text forced = {0}, resampled = {0};
    if (format->forces_graph_rate)
        error_set(&forced, "PipeWire runs at %s, for every program, while \"%s\" is open",
                  hz_label(format->graph_rate).text, format->name);
    if (format->resampled_band_hz > 0)
        error_set(&resampled, "\"%s\" is resampled to %s, and its real band ends at %s%s", format->name,
                  hz_label(format->rate).text, hz_label(format->resampled_band_hz).text,
                  format->graph_limits_band ? ", since PipeWire's clock.force-rate is set" : "");
    error_set(remark, "%s%s%s", forced.text, *forced.text && *resampled.text ? ". " : "", resampled.text);
    return has_error(remark);
}

bool capture_format_lacks_ultrasound(const input_format *format, error_text *reason)
{
    const uint32_t best_rate = format->best_rate ? format->best_rate : format->rate;
    const label band = hz_label(best_rate / 2.0);
    if (best_rate > HIGHEST_AUDIO_RATE)
        return false;
    if (format->graph_limits_band)
        error_set(reason, "PipeWire's clock.force-rate ends every band at %s; set it to 0 to hear ultrasound",
                  band.text);
    else if (strcmp(format->device.host_api, HOST_API_SERVER) == 0)
        error_set(
            reason,
            "the sound server runs \"%s\" at %s, so it hears nothing above %s; if its card is faster, choose "
            "the card's own entry, which ends in (hw:N,M)",
            format->name, hz_label(best_rate).text, band.text);
    else if (!format->best_rate)
        error_set(reason, "\"%s\" does not say what its own rate is; choose that rate to hear above %s",
                  format->name, band.text);
    else
        error_set(reason, "\"%s\" delivers at most %s, so it hears nothing above %s; choose a faster input",
                  format->name, hz_label(best_rate).text, band.text);
    return true;
}
