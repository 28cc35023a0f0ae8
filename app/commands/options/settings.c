#include "settings.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "events.h"
#include "presets.h"
#include "values.h"

static const char *const raw_names[RAW_FORMATS] = {NULL, "s16le", "s24le", "s32le", "f32le"};
static const char *const time_axis_names[TIME_AXES] = {"relative", "clock"};
static const char *const switch_names[] = {"off", "on"};
static const char *const view_names[VIEWS] = {"spectrogram", "spectrum", "scope", "meters"};
static const char *const average_names[AVERAGINGS] = {"fast", "slow", "endless"};
static const char *const generator_names[SIGNAL_OFF + 1] = {"sine", "white", "pink", "sweep", NULL, "off"};
static const char *const pool_names[WF_POOL_COUNT] = {"max", "mean"};

enum {
    PICTURE = 1 << VIEW_SPECTROGRAM,
    SPECTRUM = 1 << VIEW_SPECTRUM,
    METERS = 1 << VIEW_METERS,
    EVERYWHERE = (1 << VIEWS) - 1
};

#define PLAIN(kind, field) .type = &kind##_type, .offset = offsetof(settings, field)
#define BOUNDED(kind, field, least, most) PLAIN(kind, field), .low = (least), .high = (most)
#define NAMED(kind, field, list) PLAIN(kind, field), .names = (list), .name_count = COUNT(list)

/* clang-format off */
const setting setting_table[] = {
    {"device", "NAME", FOR_ANALYSIS, NULL, "an input: its name, a unique part of that, or its index", PLAIN(text, device)},
    {"signal", "KIND", FOR_ANALYSIS, NULL, "a test signal", NAMED(signal, signal, signal_names), .low = -20},
    {"raw", "FORMAT", FOR_ANALYSIS, NULL, "the input is PCM without a header", NAMED(choice, raw, raw_names)},
    {"track", "N", FOR_ANALYSIS, NULL, "which audio track of a file, instead of its default one", BOUNDED(whole, track, 1, 1000)},
    {"rate", "HZ", FOR_ANALYSIS, NULL, "sample rate of a signal or raw input, or of a device instead of its own", BOUNDED(rate, rate, 1, MAX_RATE),
     .menu = {"Rate", "Sample rate", 'a', "", .views = EVERYWHERE, 1}},
    {"channels", "N", FOR_ANALYSIS, NULL, "channels of a signal or raw input, or of a device instead of its own",
     BOUNDED(channels, channels, 1, WF_MAX_CHANNELS),
     .menu = {"Capture", "Channels to capture", WITH_SHIFT | 'a', "", .views = EVERYWHERE, 1}},
    {"duration", "S", FOR_ANALYSIS, NULL, "stop after this many seconds of audio", BOUNDED(real, duration_s, 1e-4, LONGEST_INPUT_S)},
    {"time", "START:END", FOR_ANALYSIS, ":", "the part to analyse, in seconds", BOUNDED(interval, time, 0, LONGEST_INPUT_S)},
    {"channel", "WHICH", FOR_ANALYSIS, "all", "a lane each, the loudest (the window's default), or just one",
     NAMED(mix, mix, wf_mix_names), .menu = {"Show", "Channel", 'c', "", .views = EVERYWHERE, 3}},

    {"preset", "NAME", FOR_PICTURES, NULL, "settings for a job, which other options change", NAMED(choice, preset, preset_names),
     .menu = {"Preset", "Preset: settings for a job", 'e', NULL, .views = PICTURE, 4, true}},
    {"mode", "NAME", FOR_PICTURES, "standard", "how the picture is made", NAMED(choice, mode, wf_mode_names),
     .menu = {"Mode", "Mode: reassigned sharpens lines, multires suits each octave", 'o', NULL, .views = PICTURE, 6}},
    {"backend", "NAME", FOR_ANALYSIS, "auto", "what computes", NAMED(backend, engine, wf_backend_names)},
    {"fft", "N", FOR_ANALYSIS, "4096", "samples in one transform; for measure, of the bandwidth", BOUNDED(power_of_two, fft, WF_MIN_FFT, WF_MAX_FFT),
     .menu = {"FFT", "FFT size: large resolves frequency, small resolves time", 'f',
              "16 32 64 128 256 512 1024 2048 4096 8192 16384 32768 65536 131072 262144 524288 1048576",
              .views = PICTURE | SPECTRUM, 7}},
    {"overlap", "PERCENT", FOR_SPECTRA, "75", "overlap of frames; pictures add frames as their columns need",
     BOUNDED(percent, overlap, 0, 99.9999)},
    {"hop", "N", FOR_SPECTRA, NULL, "the same, as samples from one frame to the next", BOUNDED(whole, hop, 1, 1e9)},
    {"window", "NAME", FOR_SPECTRA, "hann", "window function", NAMED(window, window, wf_window_names),
     .menu = {"Window", "Window function", 'w', NULL, .views = PICTURE | SPECTRUM, 2}},
    {"pool", "HOW", FOR_PICTURES, "max", "combines the powers that share a pixel", NAMED(choice, pool, pool_names)},

    {"scale", "NAME", FOR_PICTURES, "log", "frequency scale", NAMED(choice, scale, wf_scale_names),
     .menu = {"Scale", "Frequency scale", 'l', NULL, .views = PICTURE | SPECTRUM, 5}},
    {"freq", "LOW:HIGH", FOR_ANALYSIS, ":", "frequencies in Hz, from 20 on a log scale; for measure, of the tone",
     BOUNDED(interval, freq, 0, MAX_RATE / 2.0)},
    {"range", "LOW:HIGH", FOR_PICTURES, "-120:0", "levels shown, in dB", BOUNDED(levels, range, -200, 120),
     .menu = {"Range", "Range of levels", 'g',
              "-60:0 -80:0 -100:0 -120:0 -140:0 -160:0 -90:-20 -110:-20 -120:-40 -140:-60", .views = PICTURE | SPECTRUM, 2}},
    {"colormap", "NAME", FOR_PICTURES, "magma", "colour map", NAMED(choice, colormap, colormap_names),
     .menu = {"Colours", "Colour map", 'm', NULL, .views = PICTURE, 1}},
    {"tilt", "DB", FOR_PICTURES, "0", "show each octave above 1 kHz this much louder", BOUNDED(tilt, tilt_db, -12, 12),
     .menu = {"Tilt", "Tilt: 3 makes pink noise level", 'i', "-3 0 1.5 3 4.5 6", .views = PICTURE}},
    {"pitch", NULL, FOR_PICTURES, "off", "draw the pitch, and a keyboard for an axis", NAMED(choice, pitch, switch_names),
     .menu = {"Pitch track", "Pitch track", 'n', NULL, .views = PICTURE}},
    {"a4", "HZ", FOR_PICTURES, "440", "the tuning of notes", BOUNDED(hertz, a4_hz, 380, 500),
     .menu = {"A4", "Tuning", 'k', "415 430 432 435 438 439 440 441 442 443 444 466", .views = PICTURE}},
    {"size", "WxH", FOR_PICTURES, NULL, "1280x720 for the window, 1920x1080 for a PNG", BOUNDED(extent, size, 1, MAX_SIDE)},
    {"bare", NULL, FOR_PNG, NULL, "only the plot: no axes, text or margins", PLAIN(switch, bare)},
    {"ui-scale", "FACTOR", FOR_WINDOW, NULL, "size of text and controls, instead of the desktop's", BOUNDED(real, ui_scale, 1, 4)},
    {"time-axis", "KIND", FOR_WINDOW, "relative", "how a live input's time is told", NAMED(choice, time_axis, time_axis_names),
     .menu = {"Time axis", "Time of day", 't', NULL, .views = PICTURE}},
    {"output-device", "NAME", FOR_ANALYSIS, NULL, "what to play through, named as for --device", PLAIN(text, output_device)},
    {"history", "S", FOR_WINDOW, NULL, "seconds of audio kept in memory: 600, or what fits 512 MB",
     BOUNDED(real, history_s, 1, LONGEST_INPUT_S)},

    {"view", "NAME", FOR_WINDOW, "spectrogram", "what to show", NAMED(choice, view, view_names)},
    {"bands", "N", FOR_READINGS, "3", "bands in an octave: 1, 3, 6, 12, 24 or 48; off, the window's default, shows bins",
     PLAIN(fraction, bands), .menu = {"Bands", "Octave bands", 'b', "off 1 3 6 12 24 48", .views = SPECTRUM, 6}},
    {"average", "NAME", FOR_WINDOW, "fast", "averaging of a live spectrum and level", NAMED(choice, average, average_names),
     .menu = {"Average", "Averaging: fast is 125 ms, slow 1 s", 'v', NULL, .views = SPECTRUM | METERS, 6}},
    {"weighting", "NAME", FOR_READINGS, "z", "of the level, bands and spectrum", NAMED(weighting, weighting, wf_weighting_names),
     .menu = {"Weighting", "Weighting", 'j', NULL, .views = SPECTRUM | METERS, 4}},
    {"smooth", "N", FOR_WINDOW, "off", "smooth the spectrum over 1/N octave, N as for --bands", PLAIN(smoothing, smoothing),
     .menu = {"Smoothing", "Smoothing", 'u', "off 48 24 12 6 3 1", .views = SPECTRUM, 4}},
    {"hold", NULL, FOR_WINDOW, "off", "also show the spectrum's highest levels", NAMED(choice, hold, switch_names),
     .menu = {"Peak hold", "Peak hold", 'h', NULL, .views = SPECTRUM}},
    {"density", NULL, FOR_WINDOW, "off", "show the spectrum as noise in 1 Hz", NAMED(choice, density, switch_names),
     .menu = {"Noise density", "Noise density", 'y', NULL, .views = SPECTRUM}},
    {"trace", "FILE", FOR_WINDOW, NULL, "a saved spectrum to compare with", PLAIN(text, trace)},
    {"calibration", "FILE", FOR_READINGS, NULL, "the microphone's response; N=FILE for channel N alone", PLAIN(response, calibrations)},
    {"spl-offset", "DB", FOR_READINGS, NULL, "the dB SPL that 0 dBFS stands for; N=DB for channel N alone",
     BOUNDED(spl_offset, calibrations, -100, 300)},
    {"generate", "KIND", FOR_ANALYSIS, "off", "play a signal", NAMED(generator, generator, generator_names), .low = (double)NAN,
     .menu = {"Generator", "Generator", 'q', "off sine:100 sine:440 sine:1000 sine:10000 white pink sweep", .views = EVERYWHERE, 0, true}},
    {"generator-level", "DBFS", FOR_ANALYSIS, "-40", "its level, unless KIND gives one", BOUNDED(dbfs, generator_db, -120, 0),
     .menu = {"Generator level", "Generator level", WITH_SHIFT | 'q', "-60 -50 -40 -30 -20 -12 -6", .views = EVERYWHERE, 0, true}},

    {"output", "FILE", FOR_RENDER, NULL, ".png, .npy or .csv; {} is an input's name, {dir} its folder's", PLAIN(text, output)},
    {"record", "FILE", FOR_ANALYSIS, NULL, "also write the input to .wav or .flac; never overwrites", PLAIN(text, record)},
    {"split", "S", FOR_ANALYSIS, NULL, "go on recording in a new file after this many seconds", BOUNDED(real, split_s, 0.1, LONGEST_INPUT_S)},
    {"output-dir", "DIR", FOR_WINDOW, ".", "where the window saves audio and pictures", PLAIN(text, output_dir)},
    {"screenshot", "FILE", FOR_WINDOW, NULL, "save the window's last frame as PNG", PLAIN(text, screenshot)},
    {"stats", "FILE", FOR_ANALYSIS, NULL, "at exit, write the back end and frame counts as JSON", PLAIN(text, stats)},
    {"json", NULL, FOR_DEVICES | FOR_MEASURE, NULL, "print JSON", PLAIN(switch, json)},
    {0},
};
/* clang-format on */

_Static_assert(COUNT(setting_table) <= MAX_SETTINGS, "raise MAX_SETTINGS");

const setting *setting_named(const char *name)
{
    for (const setting *row = setting_table; row->name; row++)
        if (strcmp(row->name, name) == 0)
            return row;
    abort();
}

bool setting_set(settings *s, const setting *row, const char *text, error_text *error)
{
    settings changed = *s;
    if (!row->type->parse(row, text, (char *)&changed + row->offset)) {
        *error->text = '\0';
        row->type->explain(row, error);
        return FAILED(error, "--%s cannot be \"%s\"; it must be %s", row->name, text, error->text);
    }
    changed.given[row - setting_table] = true;
    changed.texts[row - setting_table] = label_of("%s", text);
    *s = changed;
    return true;
}

bool setting_suggest(settings *s, const setting *row, const char *text, error_text *error)
{
    bool *given = &s->given[row - setting_table];
    if (*given)
        return true;
    const bool taken = setting_set(s, row, text, error);
    *given = false;
    return taken;
}

settings default_settings(void)
{
    settings s = {0};
    for (const setting *row = setting_table; row->name; row++)
        if (row->initial && !setting_suggest(&s, row, row->initial, &(error_text){0}))
            abort();
    return s;
}

bool was_given(const settings *s, const char *name)
{
    return s->given[setting_named(name) - setting_table];
}

bool is_calibration_given(const settings *s, uint32_t channel)
{
    return s->calibrations[channel].file || s->calibrations[channel].has_offset;
}

const char *text_of(const settings *s, const setting *row)
{
    return s->texts[row - setting_table].text;
}

label setting_label(const setting *row, const char *text)
{
    static const char *const spellings[] = {"Blackman-Harris", "ERB"};
    for (size_t i = 0; i < COUNT(spellings); i++)
        if (strcasecmp(text, spellings[i]) == 0)
            return label_of("%s", spellings[i]);
    if (row->type->show)
        return row->type->show(text);
    label shown = label_of("%s", text);
    for (char *c = shown.text; *c; c++)
        *c = (char)(c == shown.text ? toupper : tolower)((unsigned char)*c);
    return shown;
}
