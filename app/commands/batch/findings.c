#include "findings.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "output/json.h"
#include "stats_file.h"

/* NaN becomes null. */
static void add_digits(cJSON *object, const char *key, double value, int digits)
{
    cJSON_AddRawToObject(object, key, isfinite(value) ? label_of("%.*g", digits, value).text : "null");
}

/* As many as were worked with. */
static void add(cJSON *object, const char *key, double value)
{
    add_digits(object, key, value, 7);
}

static void add_count(cJSON *object, const char *key, uint64_t count)
{
    cJSON_AddRawToObject(object, key, label_of("%llu", (unsigned long long)count).text);
}

static cJSON *tone_of(wf_tone t)
{
    if (isnan(t.hz))
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    add_digits(object, "hz", t.hz, 9);
    add(object, "dbfs", t.db);
    add(object, "thd_percent", 100 * t.thd);
    add(object, "thd_n_percent", 100 * t.thd_n);
    add(object, "snr_db", t.snr_db);
    add(object, "low_hz", t.low_hz);
    add(object, "high_hz", t.high_hz);
    return object;
}

static void add_calibration(cJSON *object, const char *file, bool is_spl, double offset_db)
{
    if (file)
        json_add_text(object, "calibration", file);
    else
        cJSON_AddNullToObject(object, "calibration");
    add(object, "spl_offset_db", is_spl ? offset_db : (double)NAN);
}

static cJSON *channel_of(const wf_measure *m, wf_mix chosen, const lane_calibrations *calibrations,
                         uint32_t lane)
{
    cJSON *object = cJSON_CreateObject();
    const wf_levels levels = wf_measure_levels(m, lane);
    const wf_bandwidth bandwidth = wf_measure_bandwidth(m, lane);
    cJSON_AddStringToObject(object, "channel", lane_name(chosen, lane).text);
    add_calibration(object, calibrations->files[lane], calibrations->is_spl[lane],
                    calibrations->corrections[lane].offset_db);
    add(object, "peak_dbfs", levels.peak_db);
    add(object, "true_peak_dbtp", levels.true_peak_db);
    add(object, "rms_dbfs", levels.rms_db);
    add(object, "dc", levels.dc);
    add_count(object, "clipped_samples", levels.clipped);
    add(object, "level_db", wf_measure_level(m, lane, WF_OVERALL));
    add(object, "pitch_hz", wf_measure_pitch(m, lane));
    add(object, "bandwidth_hz", bandwidth.hz);
    add(object, "cutoff_drop_db", bandwidth.drop_db);
    cJSON_AddItemToObject(object, "tone", tone_of(wf_measure_tone(m, lane, WF_OVERALL)));

    wf_curve bands;
    cJSON *array = cJSON_AddArrayToObject(object, "bands");
    wf_measure_bands(m, lane, WF_OVERALL, &bands);
    for (size_t i = 0; i < bands.count; i++) {
        cJSON *band = cJSON_CreateObject();
        add(band, "hz", (double)bands.hz[i]);
        add(band, "db", (double)bands.db[i]);
        cJSON_AddItemToArray(array, band);
    }
    wf_curve_free(&bands);
    return object;
}

cJSON *findings_of(const pass *ps, const measure_run *run, const lane_calibrations *calibrations)
{
    const wf_measure *m = run->measure;
    const settings *s = ps->settings;
    const wf_loudness loud = wf_measure_loudness(m);
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "input", input_title(&ps->input, &ps->format));
    add(object, "sample_rate", ps->format.rate);
    add_count(object, "frames", (uint64_t)(run->heard + run->lost));
    add_count(object, "lost_frames", (uint64_t)run->lost);
    cJSON_AddStringToObject(object, "weighting", wf_weighting_names[s->weighting]);
    const calibration_option *common = &s->calibrations[EVERY_CHANNEL];
    add_calibration(object, common->file, common->has_offset, common->offset_db);

    cJSON *loudness = cJSON_AddObjectToObject(object, "loudness"),
          *channels = cJSON_AddArrayToObject(object, "channels");
    add(loudness, "integrated_lufs", loud.integrated);
    add(loudness, "range_lu", loud.range);
    add(loudness, "max_momentary_lufs", loud.max_momentary);
    add(loudness, "max_short_term_lufs", loud.max_short_term);
    for (uint32_t lane = 0; lane < wf_mix_lanes(s->mix, ps->format.channels); lane++)
        cJSON_AddItemToArray(channels, channel_of(m, s->mix, calibrations, lane));
    return object;
}

enum { NAME_WIDTH = 26, CELL_WIDTH = 12 };

static double number_in(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(object, key);
    return cJSON_IsRaw(item) && *item->valuestring != 'n' ? strtod(item->valuestring, NULL) : (double)NAN;
}

/* Negative decimals are significant digits. */
static void print_cell(FILE *out, double value, int decimals)
{
    if (isnan(value))
        fprintf(out, "%*s", CELL_WIDTH, "-");
    else
        fprintf(out, decimals < 0 ? "%#*.*g" : "%*.*f", CELL_WIDTH, abs(decimals),
                decimals >= 0 && fabs(value) < 0.5 * pow(10, -decimals) ? 0 : value);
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

char *findings_table(cJSON *findings)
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
