/* The one list of settings. Each row begins with the option's name, its placeholder, its group, its first
 * value and its help. */
#include <math.h>

#include "events.h"
#include "presets.h"
#include "settings.h"
#include "shades.h"
#include "values.h"

static const char *const raw_names[RAW_FORMATS] = {NULL, "s16le", "s24le", "s32le", "f32le"};
static const char *const time_axis_names[TIME_AXES] = {"relative", "clock"};
static const char *const snapshot_names[SNAPSHOTS] = {"window", "figure"};
static const char *const switch_names[] = {"off", "on"};
static const char *const average_names[AVERAGINGS] = {"fast", "slow", "endless"};
static const char *const generator_names[SIGNAL_OFF + 1] = {"sine", "white", "pink", "sweep", NULL, "off"};
static const char *const pool_names[WF_POOL_COUNT] = {"max", "mean"};

/* These tie a row to its field of `settings`, and to one of the types in values.h. */
#define PLAIN(kind, field) .type = &kind##_type, .id = SETTING(field)
#define BOUNDED(kind, field, least, most) PLAIN(kind, field), .low = (least), .high = (most)
#define NAMED(kind, field, list) PLAIN(kind, field), .names = (list), .name_count = COUNT(list)

#define REMEMBERED .is_remembered = true
#define OR_AUTO .may_be_auto = true
#define OF_VIEWS .scope = SCOPE_VIEWS
#define PER_PANE .scope = SCOPE_PANE

/* clang-format off */
const setting setting_table[] = {
    {"device", "NAME", OPTIONS_INPUT, NULL, "an input: its name, a unique part of that, or its index", PLAIN(text, device)},
    {"signal", "KIND", OPTIONS_INPUT, NULL, "a test signal", NAMED(signal, signal, signal_names), .low = -20, REMEMBERED},
    {"raw", "FORMAT", OPTIONS_INPUT, NULL, "the input is PCM without a header", NAMED(choice, raw, raw_names)},
    {"track", "N", OPTIONS_INPUT, NULL, "which audio track of a file, instead of its default one", BOUNDED(whole, track, 1, 1000)},
    {"rate", "HZ", OPTIONS_INPUT, NULL, "sample rate of a signal or raw input, or of a device instead of its own",
     BOUNDED(rate, rate, 1, MAX_RATE), REMEMBERED,
     .menu = {.name = "Rate", .tip = "Sample rate", .key = 'a', .choices = "", .example = "96k"}},
    {"channels", "N", OPTIONS_INPUT, NULL, "channels of a signal or raw input, or of a device instead of its own",
     BOUNDED(channels, channels, 1, WF_MAX_CHANNELS), REMEMBERED,
     .menu = {.name = "Capture", .tip = "Channels to capture", .key = WITH_SHIFT | 'a', .choices = ""}},
    {"duration", "S", OPTIONS_INPUT, NULL, "stop after this many seconds of audio", BOUNDED(real, duration_s, 1e-4, LONGEST_INPUT_S)},
    {"time", "START:END", OPTIONS_INPUT, ":", "the part to analyse, in seconds", BOUNDED(interval, time, 0, LONGEST_INPUT_S)},
    {"channel", "WHICH", OPTIONS_INPUT, "all", "a lane each, the loudest (the window's default), or just one",
     NAMED(mix, mix, wf_mix_names), PER_PANE, REMEMBERED,
     .menu = {.name = "Show", .tip = "Channel", .key = 'c', .choices = "", .rank = 3}},

    {"view", "A,B,...", OPTIONS_PICTURE, NULL, "panes, with | for beside and / for below, and settings as in A[fft=512]",
     PLAIN(text, layout), REMEMBERED},
    {"preset", "NAME", OPTIONS_PICTURE, NULL, "settings for a job, which other options change",
     NAMED(choice, preset, preset_names), PER_PANE,
     .menu = {.name = "Preset", .tip = "Preset: settings for a job", .key = 'e', .rank = 4}},
    {"mode", "NAME", OPTIONS_PICTURE, "standard", "how the picture is made", NAMED(choice, mode, wf_mode_names), PER_PANE, REMEMBERED,
     .menu = {.name = "Mode", .tip = "Mode: reassigned sharpens lines, multires suits each octave", .key = 'o', .rank = 6}},
    {"backend", "NAME", OPTIONS_INPUT, "auto", "what computes", NAMED(backend, engine, wf_backend_names)},
    {"fft", "N", OPTIONS_FREQUENCY, "4096", "samples in one transform, or its duration as in 5ms; for measure, of the bandwidth",
     BOUNDED(fft, fft, WF_MIN_FFT, WF_MAX_FFT), OR_AUTO, PER_PANE, REMEMBERED,
     .menu = {.name = "FFT", .tip = "FFT size: large resolves frequency, small resolves time", .key = 'f', .rank = 7, .example = "8192",
              .choices = "auto 16 32 64 128 256 512 1024 2048 4096 8192 16384 32768 65536 131072 262144 524288 1048576"}},
    {"overlap", "PERCENT", OPTIONS_TRANSFORM, "75", "overlap of FFT frames; pictures add more as their columns need",
     BOUNDED(percent, overlap, 0, 99.9999), PER_PANE},
    {"hop", "N", OPTIONS_TRANSFORM, NULL, "the same, as samples from one FFT frame to the next", BOUNDED(whole, hop, 1, 1e9), PER_PANE},
    {"window", "NAME", OPTIONS_TRANSFORM, "hann", "window function", NAMED(window, window, wf_window_names), PER_PANE, REMEMBERED,
     .menu = {.name = "Window", .tip = "Window function", .key = 'w', .rank = 2, .example = "kaiser:12"}},
    {"pool", "HOW", OPTIONS_PICTURE, "max", "combines the powers that share a pixel", NAMED(choice, pool, pool_names), PER_PANE},

    {"scale", "NAME", OPTIONS_PICTURE, "log", "frequency scale", NAMED(choice, scale, wf_scale_names), OR_AUTO, PER_PANE, REMEMBERED,
     .menu = {.name = "Scale", .tip = "Frequency scale", .key = 'l', .rank = 5, .choices = "auto log linear mel bark erb"}},
    {"freq", "LOW:HIGH", OPTIONS_FREQUENCY, ":", "frequencies in Hz, from 20 on a log scale; for measure, of the tone",
     BOUNDED(frequencies, freq, 0, MAX_RATE / 2.0), OR_AUTO, PER_PANE, REMEMBERED,
     .menu = {.name = "Frequencies", .tip = "Frequencies in view", .key = WITH_SHIFT | 'h', .rank = 1, .example = "60 to 8k",
              .choices = "auto : 20:500 60:8k 200:12k 10k:"}},
    {"whiten", NULL, OPTIONS_PICTURE, "off", "show each frequency in dB above its own background", NAMED(choice, whiten, switch_names),
     PER_PANE, REMEMBERED, .menu = {.name = "Whiten", .tip = "Whiten: faint sounds above hum and wind", .key = WITH_SHIFT | 'w'}},
    {"range", "LOW:HIGH", OPTIONS_PICTURE, "-120:0", "levels shown, in dB", BOUNDED(levels, range, LOWEST_LEVEL_DB, HIGHEST_LEVEL_DB),
     OR_AUTO, PER_PANE, REMEMBERED,
     .menu = {.name = "Range", .tip = "Range of levels", .key = 'g', .rank = 2, .example = "-95 to -15",
              .choices = "auto -60:0 -80:0 -100:0 -120:0 -140:0 -160:0 -90:-20 -110:-20 -120:-40 -140:-60"}},
    {"colormap", "NAME", OPTIONS_PICTURE, "magma", "colour map", NAMED(choice, colormap, colormap_names), PER_PANE, REMEMBERED,
     .menu = {.name = "Colours", .tip = "Colour map", .key = 'm', .rank = 1}},
    {"tilt", "DB", OPTIONS_PICTURE, "0", "show each octave above 1 kHz this much louder", BOUNDED(tilt, tilt_db, -12, 12),
     PER_PANE, REMEMBERED,
     .menu = {.name = "Tilt", .tip = "Tilt: 3 makes pink noise level", .key = 'i', .choices = "-3 0 1.5 3 4.5 6", .example = "2"}},
    {"pitch", NULL, OPTIONS_PICTURE, "off", "draw the pitch, and a keyboard for an axis", NAMED(choice, pitch, switch_names),
     PER_PANE, REMEMBERED, .menu = {.name = "Pitch track", .tip = "Pitch track", .key = 'n'}},
    {"a4", "HZ", OPTIONS_PICTURE, "440", "the tuning of notes", BOUNDED(hertz, a4_hz, 380, 500), OF_VIEWS, REMEMBERED,
     .menu = {.name = "A4", .tip = "Tuning", .key = 'k', .choices = "415 430 432 435 438 439 440 441 442 443 444 466", .example = "441.5"}},
    {"size", "WxH", OPTIONS_PICTURE, NULL, "1280x720 for the window, 1920x1080 for a PNG", BOUNDED(extent, size, 1, MAX_SIDE), REMEMBERED},
    {"theme", "NAME", OPTIONS_PICTURE, "dark", "colours of text and margins; light also makes gray black on white",
     NAMED(choice, theme, theme_names), REMEMBERED, .menu = {.name = "Theme", .tip = "Dark or light", .key = WITH_SHIFT | 't'}},
    {"title", "TEXT", OPTIONS_PICTURE, NULL, "instead of the input's name; it may be empty", PLAIN(any_text, title)},
    {"text-size", "FACTOR", OPTIONS_PNG, "1", "makes a figure's text larger or smaller", BOUNDED(real, text_size, 0.5, 4)},
    {"snapshot", "KIND", OPTIONS_WINDOW, "window", "what S saves; a figure has no buttons", NAMED(choice, snapshot, snapshot_names),
     REMEMBERED, .menu = {.name = "Picture to save", .tip = "Save as a figure", .key = WITH_CTRL | 'p'}},
    {"bare", NULL, OPTIONS_PNG, NULL, "only the plot: no axes, text or margins", PLAIN(switch, bare), OF_VIEWS},
    {"ui-scale", "FACTOR", OPTIONS_WINDOW, NULL, "size of text and controls, instead of the desktop's", BOUNDED(real, ui_scale, 1, 4)},
    {"time-axis", "KIND", OPTIONS_WINDOW, "relative", "how a live input's time is told", NAMED(choice, time_axis, time_axis_names),
     OF_VIEWS, REMEMBERED, .menu = {.name = "Time axis", .tip = "Time of day", .key = 't'}},

    {"output-device", "NAME", OPTIONS_INPUT, NULL, "what to play through, named as for --device", PLAIN(text, output_device)},
    {"history", "S", OPTIONS_WINDOW, NULL, "seconds of audio kept in memory: 600, or what fits 512 MB",
     BOUNDED(real, history_s, 1, LONGEST_INPUT_S)},

    {"bands", "N", OPTIONS_READINGS, "3", "bands in an octave: 1, 3, 6, 12, 24 or 48; off, the default of a pane, shows bins",
     PLAIN(fraction, bands), PER_PANE, REMEMBERED,
     .menu = {.name = "Bands", .tip = "Octave bands", .key = 'b', .choices = "off 1 3 6 12 24 48", .rank = 6}},
    {"average", "NAME", OPTIONS_PICTURE, "fast", "averaging of live readings and held peaks", NAMED(choice, average, average_names),
     PER_PANE, REMEMBERED, .menu = {.name = "Average", .tip = "Averaging: fast is 125 ms, slow 1 s", .key = 'v', .rank = 6}},
    {"weighting", "NAME", OPTIONS_READINGS, "z", "of the level, bands and spectrum", NAMED(weighting, weighting, wf_weighting_names),
     PER_PANE, REMEMBERED, .menu = {.name = "Weighting", .tip = "Weighting", .key = 'j', .rank = 4}},
    {"smooth", "N", OPTIONS_PICTURE, "off", "smooth the spectrum over 1/N octave, N as for --bands", PLAIN(smoothing, smoothing),
     PER_PANE, REMEMBERED, .menu = {.name = "Smoothing", .tip = "Smoothing", .key = 'u', .choices = "off 48 24 12 6 3 1", .rank = 4}},
    {"hold", NULL, OPTIONS_PICTURE, "off", "also show the spectrum's highest levels", NAMED(choice, hold, switch_names),
     PER_PANE, REMEMBERED, .menu = {.name = "Peak hold", .tip = "Peak hold", .key = 'h'}},
    {"density", NULL, OPTIONS_PICTURE, "off", "show the spectrum as noise in 1 Hz", NAMED(choice, density, switch_names),
     PER_PANE, REMEMBERED, .menu = {.name = "Noise density", .tip = "Noise density", .key = 'y'}},
    {"ringing", NULL, OPTIONS_PICTURE, "on", "list the frequencies that ring, in the spectrum", NAMED(choice, ringing, switch_names),
     PER_PANE, REMEMBERED, .menu = {.name = "Ringing list", .tip = "Ringing list", .key = WITH_SHIFT | 'r'}},
    {"fade", "S", OPTIONS_WINDOW, "3", "seconds in which live persistence fades to a third; 0 never fades", BOUNDED(fade, fade_s, 0, 3600),
     PER_PANE, REMEMBERED,
     .menu = {.name = "Fade", .tip = "Fading time", .key = WITH_SHIFT | 'v', .choices = "0.3 1 3 10 30 0", .example = "5", .rank = 6}},
    {"trace", "FILE", OPTIONS_PICTURE, NULL, "a saved spectrum to compare with", PLAIN(text, trace), OF_VIEWS},
    {"calibration", "FILE", OPTIONS_READINGS, NULL, "the microphone's response; N=FILE for channel N alone",
     PLAIN(response, responses), OF_VIEWS},
    {"spl-offset", "DB", OPTIONS_READINGS, NULL, "the dB SPL that 0 dBFS stands for; N=DB for channel N alone",
     BOUNDED(spl_offset, spl_offsets, -100, 300), OF_VIEWS},

    {"generate", "KIND", OPTIONS_INPUT, "off", "play a signal", NAMED(generator, generator, generator_names), .low = (double)NAN,
     .menu = {.name = "Generator", .tip = "Generator", .key = 'q', .example = "997 Hz",
              .choices = "off sine:100 sine:440 sine:1000 sine:10000 white pink sweep"}},
    {"generator-level", "DBFS", OPTIONS_INPUT, "-40", "its level, unless KIND gives one", BOUNDED(dbfs, generator_db, -120, 0),
     .menu = {.name = "Generator level", .tip = "Generator level", .key = WITH_SHIFT | 'q', .example = "-18",
              .choices = "-60 -50 -40 -30 -20 -12 -6"}},

    {"output", "FILE", OPTIONS_OUTPUT, NULL, ".png, .npy or .csv; {} is an input's name, {dir} its folder's", PLAIN(text, output)},
    {"record", "FILE", OPTIONS_INPUT, NULL, "also write the input to .wav or .flac; never overwrites", PLAIN(text, record)},
    {"split", "S", OPTIONS_INPUT, NULL, "go on recording in a new file after this many seconds", BOUNDED(real, split_s, 0.1, LONGEST_INPUT_S)},
    {"output-dir", "DIR", OPTIONS_WINDOW, ".", "where the window saves audio and pictures", PLAIN(text, output_dir)},
    {"screenshot", "FILE", OPTIONS_WINDOW, NULL, "save the window as a PNG when it closes", PLAIN(text, screenshot)},
    {"stats", "FILE", OPTIONS_INPUT, NULL, "at exit, write the back end and frame counts as JSON", PLAIN(text, stats)},
    {"json", NULL, OPTIONS_JSON, NULL, "print JSON", PLAIN(switch, json)},
    {0},
};
/* clang-format on */

_Static_assert(COUNT(setting_table) <= MAX_SETTINGS, "raise MAX_SETTINGS");
