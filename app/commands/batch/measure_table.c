#include "measure_table.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "units.h"

enum { NAME_WIDTH = 26, CELL_WIDTH = 12 };

static double number_in(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(object, key);
    return cJSON_IsRaw(item) && *item->valuestring != 'n' ? strtod(item->valuestring, NULL) : (double)NAN;
}

/* A negative count of decimals gives that many significant digits. */
static void print_cell(FILE *out, double value, int decimals)
{
    if (isnan(value))
        fprintf(out, "%*s", CELL_WIDTH, "-");
    else if (decimals < 0)
        fprintf(out, "%#*.*g", CELL_WIDTH, -decimals, value);
    else if (fabs(value) < 0.5 * pow(10, -decimals)) /* A zero gets no minus sign. */
        fprintf(out, "%*.*f", CELL_WIDTH, decimals, 0.0);
    else
        fprintf(out, "%*.*f", CELL_WIDTH, decimals, value);
}

static bool is_spl(const cJSON *channel)
{
    return !isnan(number_in(channel, "spl_offset_db"));
}

static bool have_one_unit(const cJSON *channels)
{
    for (const cJSON *channel = channels->child; channel; channel = channel->next)
        if (is_spl(channel) != is_spl(channels->child))
            return false;
    return true;
}

static void print_units(FILE *out, const cJSON *channels, const char *weighting)
{
    fprintf(out, "\n  %-*s", NAME_WIDTH, "Unit of level and bands");
    for (const cJSON *channel = channels->child; channel; channel = channel->next)
        fprintf(out, "%*s", CELL_WIDTH, level_unit(is_spl(channel), weighting).text);
}

static void print_channels(FILE *out, const cJSON *channels, const char *level_name)
{
    const struct {
        const char *name, *key;
        int decimals;
        bool of_tone;
    } rows[] = {
        {"Peak, dBFS", "peak_dbfs", 2, false},
        {"True peak, dBTP", "true_peak_dbtp", 2, false},
        {"RMS, dBFS", "rms_dbfs", 2, false},
        {level_name, "level_db", 2, false},
        {"DC", "dc", 6, false},
        {"Clipped samples", "clipped_samples", 0, false},
        {"Pitch, Hz", "pitch_hz", 2, false},
        {"Bandwidth, Hz", "bandwidth_hz", 0, false},
        {"  falling there by, dB", "cutoff_drop_db", 0, false},
        {"Tone, Hz", "hz", 3, true},
        {"  level, dBFS", "dbfs", 2, true},
        {"  THD, %", "thd_percent", -3, true},
        {"  THD+N, %", "thd_n_percent", -3, true},
        {"  SNR, dB", "snr_db", 1, true},
        {"  measured from, Hz", "low_hz", 0, true},
        {"  up to, Hz", "high_hz", 0, true},
    };
    fprintf(out, "\n\n  %-*s", NAME_WIDTH, "Channel");
    for (const cJSON *channel = channels->child; channel; channel = channel->next)
        fprintf(out, "%*s", CELL_WIDTH, cJSON_GetStringValue(cJSON_GetObjectItem(channel, "channel")));
    for (size_t r = 0; r < COUNT(rows); r++) {
        fprintf(out, "\n  %-*s", NAME_WIDTH, rows[r].name);
        for (const cJSON *channel = channels->child; channel; channel = channel->next)
            print_cell(
                out, number_in(rows[r].of_tone ? cJSON_GetObjectItem(channel, "tone") : channel, rows[r].key),
                rows[r].decimals);
    }
}

static void print_bands(FILE *out, const cJSON *channels, const char *unit)
{
    const cJSON *first = cJSON_GetObjectItem(channels->child, "bands");
    fprintf(out, "\n\n  Bands, %s", unit);
    for (int b = 0; b < cJSON_GetArraySize(first); b++) {
        fprintf(out, "\n  %9.1f Hz%*s", number_in(cJSON_GetArrayItem(first, b), "hz"),
                NAME_WIDTH - CELL_WIDTH, "");
        for (const cJSON *channel = channels->child; channel; channel = channel->next)
            print_cell(out, number_in(cJSON_GetArrayItem(cJSON_GetObjectItem(channel, "bands"), b), "db"), 1);
    }
}

static void print_text(FILE *out, const cJSON *findings, const char *key)
{
    for (const char *c = cJSON_GetStringValue(cJSON_GetObjectItem(findings, key)); c && *c; c++)
        fputc(iscntrl((unsigned char)*c) ? '?' : *c, out);
}

static void print_responses(FILE *out, const cJSON *channels)
{
    for (const cJSON *channel = channels->child; channel; channel = channel->next) {
        if (!cJSON_IsString(cJSON_GetObjectItem(channel, "calibration")))
            continue;
        fputs("Level and bands of channel ", out);
        print_text(out, channel, "channel");
        fputs(" are calibrated with ", out);
        print_text(out, channel, "calibration");
        fputc('\n', out);
    }
}

static void print_table(FILE *out, const cJSON *findings, const cJSON *channels)
{
    static const char *const loudness[][2] = {{"Loudness, LUFS", "integrated_lufs"},
                                              {"  range, LU", "range_lu"},
                                              {"  highest momentary", "max_momentary_lufs"},
                                              {"  highest short-term", "max_short_term_lufs"}};
    const double rate = number_in(findings, "sample_rate");
    const char *weighting = cJSON_GetStringValue(cJSON_GetObjectItem(findings, "weighting"));
    const label unit =
        have_one_unit(channels) ? level_unit(is_spl(channels->child), weighting) : label_of("dB");
    print_text(out, findings, "input");
    fprintf(out, ": %s, %s\n", hz_label(rate).text,
            exact_duration_label(number_in(findings, "frames") / rate).text);
    if (number_in(findings, "lost_frames") > 0)
        fprintf(out, "Of that, %s was lost and counts in no reading\n",
                exact_duration_label(number_in(findings, "lost_frames") / rate).text);
    print_responses(out, channels);
    for (size_t i = 0; i < COUNT(loudness); i++) {
        fprintf(out, "\n  %-*s", NAME_WIDTH, loudness[i][0]);
        print_cell(out, number_in(cJSON_GetObjectItem(findings, "loudness"), loudness[i][1]), 1);
    }
    print_channels(out, channels, label_of("Level (Leq), %s", unit.text).text);
    if (!have_one_unit(channels))
        print_units(out, channels, weighting);
    print_bands(out, channels, unit.text);
    fputc('\n', out);
}

char *measure_table(cJSON *findings)
{
    char *text = NULL;
    size_t length;
    const cJSON *channels = cJSON_GetObjectItem(findings, "channels");
    FILE *out = channels && channels->child ? open_memstream(&text, &length) : NULL;
    if (out) {
        print_table(out, findings, channels);
        fclose(out);
    }
    cJSON_Delete(findings);
    return text;
}
