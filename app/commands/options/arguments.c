#include "arguments.h"

#include <getopt.h>
#include <math.h>
#include <string.h>

#include "layout.h"
#include "output/table.h"
#include "presets.h"
#include "report.h"

enum { FIRST_ROW = 256 }; /* getopt's code for the table's first row */

static bool read_options(int argc, char **argv, arguments *a, error_text *error)
{
    struct option options[MAX_SETTINGS + 3] = {{"help", no_argument, NULL, 'h'},
                                               {"version", no_argument, NULL, 'V'}};
    for (int i = 0; setting_table[i].name; i++)
        options[i + 2] = (struct option){setting_table[i].name,
                                         setting_table[i].placeholder ? required_argument
                                         : setting_table[i].names     ? optional_argument
                                                                      : no_argument,
                                         NULL, FIRST_ROW + i};

    optind = 0;
    for (int code; (code = getopt_long(argc, argv, ":ho:", options, NULL)) != -1;) {
        if (code == 'h' || code == 'V') {
            a->command = code == 'h' ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        if (code == ':')
            return FAILED(error, "%s needs a value; see wavefall --help", argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < FIRST_ROW)
            return FAILED(
                error,
                "unknown option -%c; see wavefall --help, and put -- before a file whose name starts with -",
                optopt);
        if (code == '?')
            return FAILED(error,
                          optopt ? "%s takes no value; see wavefall --help"
                                 : "unknown option %s; see wavefall --help",
                          argv[optind - 1]);
        const setting *row = code == 'o' ? setting_named("output") : &setting_table[code - FIRST_ROW];
        if (!setting_set(&a->settings, row, optarg ? optarg : "on", error))
            return false;
    }
    a->files = argv + optind;
    a->file_count = (uint32_t)(argc - optind);
    return true;
}

static bool check_purpose(const settings *s, purpose use, error_text *error)
{
    for (const setting *row = setting_table; row->name; row++)
        if (s->given[row - setting_table] && !(row->purposes & use))
            return FAILED(error, "--%s does nothing for %s; leave it out", row->name,
                          use == FOR_WINDOW    ? "the window"
                          : use == FOR_PNG     ? "a PNG"
                          : use == FOR_TABLE   ? ".npy or .csv"
                          : use == FOR_MEASURE ? "measure"
                                               : "devices");
    return true;
}

static bool check_input(const arguments *a, error_text *error)
{
    const settings *s = &a->settings;
    const bool signal = was_given(s, "signal");
    if ((a->file_count > 0) + signal + (s->device != NULL) > 1)
        return FAILED(error, "a file, --device and --signal are three kinds of input; give only one");
    if (s->raw && a->file_count == 0)
        return FAILED(error, "--raw needs a file, or - for stdin");
    if (s->track && (a->file_count == 0 || s->raw))
        return FAILED(error, "--track picks among the audio tracks of a file; leave it out");
    if (s->raw && (!s->rate || !s->channels))
        return FAILED(error, "raw PCM does not say what it holds; give --rate and --channels");
    if (!s->raw && a->file_count > 0 && (s->rate || s->channels))
        return FAILED(
            error,
            "a file has its own rate and channels; leave out --rate and --channels (--channel picks one)");
    if (s->duration_s > 0 && s->duration_s <= s->time.low)
        return FAILED(error,
                      "--duration counts from the input's start, so it ends before --time begins; give "
                      "--time an end instead");
    if (s->record && was_given(s, "time"))
        return FAILED(error, "a recording takes the input whole; leave out --time, or use --duration");
    if (s->hop && was_given(s, "overlap"))
        return FAILED(error, "--hop and --overlap say the same thing; give only one");
    return true;
}

static bool check_size(const settings *s, uint32_t width, uint32_t height, const char *remedy,
                       error_text *error)
{
    return !s->size.width || (s->size.width >= width && s->size.height >= height) ||
           FAILED(error, "that needs at least %ux%u pixels; raise --size%s", width, height, remedy);
}

static bool check_window(arguments *a, error_text *error)
{
    settings *s = &a->settings;
    if (a->file_count > 1)
        return FAILED(error, "the window shows one input; give one file, or use `wavefall render`");
    if (was_given(s, "time") && (a->file_count == 0 || strcmp(a->files[0], "-") == 0))
        return FAILED(error, "in the window --time needs a file; use --duration to stop a live input");
    if (s->screenshot && !has_extension(s->screenshot, ".png"))
        return FAILED(error, "a screenshot is a PNG; end its name with .png");
    setting_suggest(s, setting_named("channel"), "max", error);
    setting_suggest(s, setting_named("bands"), "off", error);
    if (!was_given(s, "view") && (s->trace || was_given(s, "bands")))
        setting_set(s, setting_named("view"), "spectrum", error);
    return check_purpose(s, FOR_WINDOW, error) && check_input(a, error) &&
           check_size(s, SCREEN_MIN_WIDTH, SCREEN_MIN_HEIGHT, "", error);
}

/* For render and measure. */
static bool check_batch(const arguments *a, const char *name, error_text *error)
{
    const settings *s = &a->settings;
    const bool generates = s->generator.kind != SIGNAL_OFF;
    if (a->file_count == 0 && !s->device && !was_given(s, "signal"))
        return FAILED(error, "%s needs an input: files, - for stdin, --device or --signal", name);
    if (was_given(s, "signal") && s->duration_s == 0 && isnan(s->time.high))
        return FAILED(error, "a signal never ends; add --duration");
    if (a->file_count > 1 && (s->record || s->stats))
        return FAILED(error, "--record and --stats describe one input; give only one");
    for (uint32_t i = 0, pipes = 0; i < a->file_count; i++)
        if (strcmp(a->files[i], "-") == 0 && pipes++)
            return FAILED(error, "stdin can be read only once; give - only once");
    if (s->split_s > 0 && !s->record)
        return FAILED(error, "--split divides a recording; add --record");
    if (generates && !s->device)
        return FAILED(error,
                      "--generate plays for a --device to hear; to analyse a signal itself, use --signal");
    if (!generates && (s->output_device || was_given(s, "generator-level")))
        return FAILED(error, "nothing is played without --generate; add it");
    return check_input(a, error);
}

static bool check_render(const arguments *a, error_text *error)
{
    const settings *s = &a->settings;
    if (!s->output)
        return FAILED(error, "render needs an output; add -o FILE.png, .npy or .csv");
    const bool png = has_extension(s->output, ".png");
    if (!png && !table_format_for(s->output))
        return FAILED(error, "cannot tell what to write to %s; end the name with .png, .npy or .csv",
                      s->output);
    if (was_given(s, "a4") && (!s->pitch || s->bare))
        return FAILED(error, "--a4 names the notes on the axis of --pitch; add that, without --bare");
    return check_purpose(s, png ? FOR_PNG : FOR_TABLE, error) && check_batch(a, "render", error) &&
           (s->bare || check_size(s, REPORT_MIN_WIDTH, REPORT_MIN_HEIGHT, ", or add --bare", error));
}

static bool is_channel_in_mix(wf_mix mix, uint32_t channel)
{
    if (mix.kind == WF_MIX_CHANNEL)
        return channel == mix.channel + 1;
    return wf_mix_keeps_channels(mix) || channel <= 2;
}

static bool check_measure(const arguments *a, error_text *error)
{
    for (uint32_t channel = 1; channel <= WF_MAX_CHANNELS; channel++)
        if (is_calibration_given(&a->settings, channel) && !is_channel_in_mix(a->settings.mix, channel))
            return FAILED(error,
                          "--channel leaves out channel %u, so its calibration does nothing; leave that out",
                          channel);
    if (a->settings.mix.kind == WF_MIX_MAX)
        return FAILED(error, "measure reads each channel; leave out --channel max");
    if (a->settings.bands == 0)
        return FAILED(error, "measure always gives bands; choose --bands 1, 3, 6, 12, 24 or 48");
    return check_purpose(&a->settings, FOR_MEASURE, error) && check_batch(a, "measure", error);
}

bool parse_arguments(int argc, char **argv, arguments *a, error_text *error)
{
    *a = (arguments){.settings = default_settings()};
    if (!read_options(argc, argv, a, error))
        return false;
    if (a->command != COMMAND_WINDOW)
        return true;
    suggest_preset(&a->settings);

    const char *word = a->file_count ? a->files[0] : "";
    a->command = strcmp(word, "render") == 0    ? COMMAND_RENDER
                 : strcmp(word, "measure") == 0 ? COMMAND_MEASURE
                 : strcmp(word, "devices") == 0 ? COMMAND_DEVICES
                                                : COMMAND_WINDOW;
    if (a->command == COMMAND_WINDOW)
        return check_window(a, error);
    a->files++;
    a->file_count--;
    if (a->command != COMMAND_DEVICES)
        return (a->command == COMMAND_RENDER ? check_render : check_measure)(a, error);
    return a->file_count == 0 ? check_purpose(&a->settings, FOR_DEVICES, error)
                              : FAILED(error, "devices takes no input; leave out %s", a->files[0]);
}
