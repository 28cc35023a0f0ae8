#include "values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "output/player.h"
#include "text.h"

#define SHORTEST_WINDOW_MS 0.1
#define LONGEST_WINDOW_MS 1000.0
#define KAISER_BETA 8.6 /* This is about as selective as Blackman. */

/* Reads a number, perhaps in thousands as "44.1k", and moves past it. */
static bool take_number(const char **text, double low, double high, double *number)
{
    char *end;
    *number = strtod(*text, &end);
    if (end == *text)
        return false;
    if (tolower((unsigned char)*end) == 'k') {
        *number = round(*number * 1e9) / 1e6;
        end++;
    }
    *text = end;
    return *number >= low && *number <= high;
}

static bool take_whole(const char **text, double low, double high, uint32_t *whole)
{
    double number;
    if (!take_number(text, low, high, &number) || number != floor(number))
        return false;
    *whole = (uint32_t)number;
    return true;
}

static bool take_char(const char **text, char wanted)
{
    const bool found = tolower((unsigned char)**text) == wanted;
    *text += found;
    return found;
}

/* Reads one of the row's names, in any letter case, up to a colon. */
static bool take_name(const char **text, const setting *row, uint32_t *index)
{
    const size_t length = strcspn(*text, ":");
    for (*index = 0; *index < row->name_count; ++*index) {
        const char *name = row->names[*index];
        if (name && strlen(name) == length && text_starts_any_case(*text, name, length)) {
            *text += length;
            return true;
        }
    }
    return false;
}

static void list_names(const setting *row, error_text *phrase)
{
    for (uint32_t i = 0; i < row->name_count; i++) {
        if (!row->names[i])
            continue;
        if (*phrase->text)
            error_set(phrase, "%s%s", phrase->text, i + 1 < row->name_count ? ", " : " or ");
        error_set(phrase, "%s%s", phrase->text, row->names[i]);
    }
}

/* A value type is a parser, and a phrase for what it takes. */
#define PARSER(name) static bool parse_##name(const setting *row, const char *text, void *value)
#define TYPE(name, shower, ...)                                        \
    static void explain_##name(const setting *row, error_text *phrase) \
    {                                                                  \
        list_names(row, phrase);                                       \
        error_set(phrase, __VA_ARGS__);                                \
    }                                                                  \
    const value_type name##_type = {.parse = parse_##name, .explain = explain_##name, .show = shower}

PARSER(switch)
{
    (void)row, (void)text;
    *(bool *)value = true;
    return true;
}
TYPE(switch, NULL, "given alone");

PARSER(any_text)
{
    (void)row;
    *(const char **)value = text;
    return true;
}
TYPE(any_text, NULL, "text");

PARSER(text)
{
    return parse_any_text(row, text, value) && *text;
}
TYPE(text, NULL, "a name");

PARSER(choice)
{
    return take_name(&text, row, value) && !*text;
}
TYPE(choice, NULL, "%s", phrase->text);

PARSER(whole)
{
    return take_whole(&text, row->low, row->high, value) && !*text;
}
TYPE(whole, NULL, "a whole number from %.0f to %.0f", row->low, row->high);

/* A duration gets its size once the rate is known. */
PARSER(fft)
{
    fft_length *length = value;
    const char *unit = text;
    double milliseconds;
    if (take_number(&unit, SHORTEST_WINDOW_MS, LONGEST_WINDOW_MS, &milliseconds) &&
        text_equal_any_case(unit, "ms")) {
        *length = (fft_length){.size = (uint32_t)row->low, .seconds = milliseconds / 1000};
        return true;
    }
    *length = (fft_length){0};
    return parse_whole(row, text, &length->size) && (length->size & (length->size - 1)) == 0;
}

static label show_fft(const char *text)
{
    const int digits = (int)strcspn(text, "mM");
    return label_of("%.*s%s", digits, text, text[digits] ? " ms" : "");
}
TYPE(fft, show_fft, "a power of two from %.0f to %.0f, or a duration from %gms to %gms", row->low, row->high,
     SHORTEST_WINDOW_MS, LONGEST_WINDOW_MS);

static label show_rate(const char *text)
{
    double hz = 0;
    take_number(&text, 0, MAX_RATE, &hz);
    return hz_label(hz);
}
#define parse_rate parse_whole
TYPE(rate, show_rate, "a whole number of Hz from %.0f to %.0f", row->low, row->high);

static label show_channels(const char *text)
{
    return label_of("%s channel%s", text, strcmp(text, "1") == 0 ? "" : "s");
}
#define parse_channels parse_whole
TYPE(channels, show_channels, "a whole number from %.0f to %.0f", row->low, row->high);

PARSER(real)
{
    return take_number(&text, row->low, row->high, value) && !*text;
}
TYPE(real, NULL, "a number from %g to %.0f, with a point for decimals", row->low, row->high);

static label show_hertz(const char *text)
{
    return label_of("%s Hz", text);
}
#define parse_hertz parse_real
TYPE(hertz, show_hertz, "a number of Hz from %g to %g", row->low, row->high);

static label show_fade(const char *text)
{
    return strtod(text, NULL) > 0 ? label_of("%s s", text) : (label){"Never"};
}
#define parse_fade parse_real
TYPE(fade, show_fade, "a number of seconds from %g to %g", row->low, row->high);

static label show_tilt(const char *text)
{
    return label_of("%s%s dB an octave", *text == '-' ? "−" : "", text + (*text == '-'));
}
#define parse_tilt parse_real
TYPE(tilt, show_tilt, "a number of dB from %g to %g", row->low, row->high);

PARSER(percent)
{
    return take_number(&text, row->low, row->high, value) && (!*text || strcmp(text, "%") == 0);
}
TYPE(percent, NULL, "a percentage from %g to %g", row->low, row->high);

PARSER(interval)
{
    const double narrowest = 1e-4;
    interval *range = value;
    *range = WHOLE_INTERVAL;
    if (*text != ':' && !take_number(&text, row->low, row->high, &range->low))
        return false;
    if (!take_char(&text, ':'))
        return false;
    if (*text && !take_number(&text, row->low + narrowest, row->high, &range->high))
        return false;
    const bool is_too_narrow = range->high - range->low < narrowest;
    return !*text && !is_too_narrow;
}
TYPE(interval, NULL, "%s, rising, from %.0f to %.0f; either may be left out", row->placeholder, row->low,
     row->high);

static label show_frequencies(const char *text)
{
    interval hz;
    parse_interval(&(setting){.high = MAX_RATE}, text, &hz);
    if (isnan(hz.high))
        return isnan(hz.low) ? label_of("Full band") : label_of("From %s", hz_label(hz.low).text);
    if (isnan(hz.low))
        return label_of("Up to %s", hz_label(hz.high).text);
    return label_of("%s to %s", hz_label(hz.low).text, hz_label(hz.high).text);
}
const value_type frequencies_type = {
    .parse = parse_interval, .explain = explain_interval, .show = show_frequencies};

PARSER(levels)
{
    const interval *range = value;
    return parse_interval(row, text, value) && range->high - range->low >= 1;
}

static label show_levels(const char *text)
{
    char *colon;
    const double low = strtod(text, &colon), high = strtod(colon + 1, NULL);
    return label_of("%s to %s dB", fixed(low, low != round(low)).text, fixed(high, high != round(high)).text);
}
TYPE(levels, show_levels, "LOW:HIGH, at least 1 dB apart, from %.0f to %.0f", row->low, row->high);

PARSER(extent)
{
    extent *size = value;
    return take_whole(&text, row->low, row->high, &size->width) && take_char(&text, 'x') &&
           take_whole(&text, row->low, row->high, &size->height) && !*text;
}
TYPE(extent, NULL, "WIDTHxHEIGHT, each from %.0f to %.0f pixels", row->low, row->high);

PARSER(backend)
{
    wf_engine_spec *engine = value;
    uint32_t kind;
    if (!take_name(&text, row, &kind))
        return false;
    *engine = (wf_engine_spec){.backend = kind};
    if (kind == WF_BACKEND_CUDA || kind == WF_BACKEND_OPENCL)
        engine->indexed = take_char(&text, ':');
    if (engine->indexed && !take_whole(&text, 0, 999, &engine->index))
        return false;
    return !*text;
}
TYPE(backend, NULL, "%s; cuda:N and opencl:N pick a device", phrase->text);

PARSER(window)
{
    wf_window *window = value;
    uint32_t kind;
    if (!take_name(&text, row, &kind))
        return false;
    *window = (wf_window){kind, kind == WF_WINDOW_KAISER ? KAISER_BETA : 0};
    if (kind == WF_WINDOW_KAISER && take_char(&text, ':') &&
        !take_number(&text, 0, WF_MAX_KAISER_BETA, &window->beta))
        return false;
    return !*text;
}
TYPE(window, NULL, "%s; kaiser:BETA takes 0 to %d", phrase->text, WF_MAX_KAISER_BETA);

PARSER(mix)
{
    uint32_t number;
    if (take_name(&text, row, &number))
        *(wf_mix *)value = (wf_mix){.kind = number};
    else if (take_whole(&text, 1, WF_MAX_CHANNELS, &number))
        *(wf_mix *)value = (wf_mix){WF_MIX_CHANNEL, number - 1};
    else
        return false;
    return !*text;
}

static label show_mix(const char *text)
{
    static const char *const titles[][2] = {
        {"all", "All channels"}, {"max", "Loudest"}, {"mid", "Mid"}, {"side", "Side"}};
    for (size_t i = 0; i < COUNT(titles); i++)
        if (text_equal_any_case(text, titles[i][0]))
            return label_of("%s", titles[i][1]);
    return label_of("Channel %s", text);
}
TYPE(mix, show_mix, "%s, or a number from 1 to %d", phrase->text, WF_MAX_CHANNELS);

/* The row's `low` is the level when none is given. */
PARSER(signal)
{
    signal_spec *signal = value;
    uint32_t kind;
    if (!take_name(&text, row, &kind))
        return false;
    *signal = (signal_spec){.kind = kind, .dbfs = row->low};
    if (kind == SIGNAL_SINE &&
        !(take_char(&text, ':') && take_number(&text, 0.001, MAX_RATE / 2.0, &signal->hz)))
        return false;
    return (kind >= SIGNAL_DEMO || !take_char(&text, ':') || take_number(&text, -200, 20, &signal->dbfs)) &&
           !*text;
}
TYPE(signal, NULL, "%s; a sine is sine:HZ, and :DBFS from -200 to 20 may follow all but demo", phrase->text);

PARSER(generator)
{
    const signal_spec *signal = value;
    return parse_signal(row, text, value) && signal->hz < GENERATOR_RATE / 2.0 && !(signal->dbfs > 0);
}

static label show_generator(const char *text)
{
    if (text_starts_any_case(text, "sine:", 5))
        return label_of("Sine %s", show_rate(text + 5).text);
    return label_of("%c%.*s", toupper((unsigned char)*text), (int)strcspn(text + 1, ":"), text + 1);
}
TYPE(generator, show_generator, "%s; a sine is sine:HZ, below 24k, and :DBFS up to 0 may follow",
     phrase->text);

static label show_dbfs(const char *text)
{
    const double db = strtod(text, NULL);
    return label_of("%s dBFS", fixed(db, db != round(db)).text);
}
#define parse_dbfs parse_real
TYPE(dbfs, show_dbfs, "a level from %g to %g", row->low, row->high);

/* The value is zero for off. */
PARSER(fraction)
{
    (void)row;
    uint32_t *n = value;
    *n = 0;
    text += strncmp(text, "1/", 2) == 0 ? 2 : 0;
    return text_equal_any_case(text, "off") ||
           (take_whole(&text, 1, WF_MAX_BANDS_PER_OCTAVE, n) && !*text &&
            (*n == 1 || (*n % 3 == 0 && WF_MAX_BANDS_PER_OCTAVE % *n == 0)));
}

static label show_fraction(const char *text)
{
    const char *n = strchr(text, '/') ? text + 2 : text;
    return isdigit((unsigned char)*n) ? label_of("1/%s octave bands", n) : (label){"Bins"};
}
TYPE(fraction, show_fraction, "1, 3, 6, 12, 24, 48 or off");

static label show_smoothing(const char *text)
{
    const char *n = strchr(text, '/') ? text + 2 : text;
    return isdigit((unsigned char)*n) ? label_of("1/%s smooth", n) : (label){"Unsmoothed"};
}
#define parse_smoothing parse_fraction
TYPE(smoothing, show_smoothing, "1, 3, 6, 12, 24, 48 or off");

static label show_weighting(const char *text)
{
    return label_of("%c-weighted", toupper((unsigned char)*text));
}
#define parse_weighting parse_choice
TYPE(weighting, show_weighting, "%s", phrase->text);

/* Reads any "N=", and gives that channel or else zero. Returns false if there can be no such channel. */
static bool take_channel(const char **text, uint32_t *channel)
{
    const size_t digits = strspn(*text, "0123456789");
    *channel = 0;
    if (digits == 0 || (*text)[digits] != '=')
        return true;
    if (!take_whole(text, 1, WF_MAX_CHANNELS, channel))
        return false;
    return take_char(text, '=');
}

PARSER(response)
{
    const char **files = value;
    uint32_t channel;
    if (!take_channel(&text, &channel))
        return false;
    return parse_text(row, text, &files[channel]);
}
TYPE(response, NULL, "a file, or N=FILE for a channel from 1 to %d", WF_MAX_CHANNELS);

PARSER(spl_offset)
{
    spl_offset *offsets = value;
    uint32_t channel;
    if (!take_channel(&text, &channel))
        return false;
    offsets[channel].is_given = true;
    return parse_real(row, text, &offsets[channel].db);
}
TYPE(spl_offset, NULL,
     "a number from %g to %g, with a point for decimals, or N=DB for a channel from 1 to %d", row->low,
     row->high, WF_MAX_CHANNELS);
