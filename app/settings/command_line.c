#include "command_line.h"

#include "long_options.h"
#include "presets.h"

enum { FIRST_ROW = 256 }; /* This is getopt's code for the table's first row. */

static int argument_need(const setting *row)
{
    if (row->placeholder)
        return required_argument;
    return row->names ? optional_argument : no_argument;
}

static bool refuse_option(int code, const char *written, error_text *error)
{
    if (code == ':')
        return FAILED(error, "%s needs a value; see wavefall --help", written);
    if (optopt == 0)
        return FAILED(error, "unknown option %s; see wavefall --help", written);
    if (optopt < 0 || optopt >= FIRST_ROW)
        return FAILED(error, "%s takes no value; see wavefall --help", written);
    return FAILED(
        error, "unknown option -%c; see wavefall --help, and put -- before a file whose name starts with -",
        optopt);
}

bool command_line_read(int argc, char **argv, command_line *line, error_text *error)
{
    struct option options[MAX_SETTINGS + 3] = {{.name = "help", .val = 'h'}, {.name = "version", .val = 'V'}};
    for (int i = 0; setting_table[i].name; i++)
        options[i + 2] = (struct option){
            .name = setting_table[i].name, .has_arg = argument_need(&setting_table[i]), .val = FIRST_ROW + i};

    *line = (command_line){.settings = default_settings()};
    optind = 0;
    for (;;) {
        const int code = getopt_long(argc, argv, ":ho:", options, NULL);
        if (code == -1)
            break;
        line->asks_for_help |= code == 'h';
        line->asks_for_version |= code == 'V';
        if (line->asks_for_help || line->asks_for_version)
            continue;
        if (code == ':' || code == '?')
            return refuse_option(code, argv[optind - 1], error);
        const setting_id id = code == 'o' ? SETTING(output) : setting_table[code - FIRST_ROW].id;
        if (!setting_set(&line->settings, id, optarg ? optarg : "on", error))
            return false;
        line->settings.given[setting_index(id)] = true;
    }
    line->words = argv + optind;
    line->word_count = (uint32_t)(argc - optind);
    suggest_preset(&line->settings);
    return true;
}

bool check_option_groups(const settings *s, option_groups groups, const char *use, error_text *error)
{
    for (const setting *row = setting_table; row->name; row++)
        if (setting_was_given(s, row->id) && !(row->group & groups))
            return FAILED(error, "--%s does nothing for %s; leave it out", row->name, use);
    return true;
}

bool check_input_options(const command_line *line, error_text *error)
{
    const settings *s = &line->settings;
    const bool has_file = line->word_count > 0;
    if (has_file + setting_was_given(s, SETTING(signal)) + (s->device != NULL) > 1)
        return FAILED(error, "a file, --device and --signal are three kinds of input; give only one");
    if (s->raw && !has_file)
        return FAILED(error, "--raw needs a file, or - for stdin");
    if (s->track && (!has_file || s->raw))
        return FAILED(error, "--track picks among the audio tracks of a file; leave it out");
    if (s->raw && (!s->rate || !s->channels))
        return FAILED(error, "raw PCM does not say what it holds; give --rate and --channels");
    if (!s->raw && has_file && (s->rate || s->channels))
        return FAILED(
            error,
            "a file has its own rate and channels; leave out --rate and --channels (--channel picks one)");
    if (s->duration_s > 0 && s->duration_s <= s->time.low)
        return FAILED(error, "--duration counts from the input's start, so it ends before --time begins; "
                             "give --time an end instead");
    if (s->record && setting_was_given(s, SETTING(time)))
        return FAILED(error, "a recording takes the input whole; leave out --time, or use --duration");
    if (s->hop && setting_was_given(s, SETTING(overlap)))
        return FAILED(error, "--hop and --overlap say the same thing; give only one");
    return true;
}

bool check_least_size(const settings *s, extent least, const char *remedy, error_text *error)
{
    if (s->size.width > 0 && (s->size.width < least.width || s->size.height < least.height))
        return FAILED(error, "that needs at least %ux%u pixels; raise --size%s", least.width, least.height,
                      remedy);
    return true;
}
