#include "measure_json.h"

#include <math.h>

#include "output/json.h"

/* NaN becomes null. */
static void add_digits(cJSON *object, const char *key, double value, int digits)
{
    cJSON_AddRawToObject(object, key, isfinite(value) ? label_of("%.*g", digits, value).text : "null");
}

/* Seven digits are as many as a float holds. */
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

static cJSON *bands_of(const wf_curve *bands)
{
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < bands->count; i++) {
        cJSON *band = cJSON_CreateObject();
        add(band, "hz", (double)bands->hz[i]);
        add(band, "db", (double)bands->db[i]);
        cJSON_AddItemToArray(array, band);
    }
    return array;
}

static cJSON *channel_of(const measure_request *request, uint32_t lane, const lane_readings *found)
{
    const lane_calibrations *calibrations = &request->calibrations;
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "channel", lane_name(request->spec.mix, lane).text);
    add_calibration(object, calibrations->files[lane], calibrations->is_spl[lane],
                    calibrations->corrections[lane].offset_db);
    add(object, "peak_dbfs", found->levels.peak_db);
    add(object, "true_peak_dbtp", found->levels.true_peak_db);
    add(object, "rms_dbfs", found->levels.rms_db);
    add(object, "dc", found->levels.dc);
    add_count(object, "clipped_samples", found->levels.clipped);
    add(object, "level_db", found->level_db);
    add(object, "pitch_hz", found->pitch_hz);
    add(object, "bandwidth_hz", found->bandwidth.hz);
    add(object, "cutoff_drop_db", found->bandwidth.drop_db);
    cJSON_AddItemToObject(object, "tone", tone_of(found->tone));
    cJSON_AddItemToObject(object, "bands", bands_of(&found->curve));
    return object;
}

cJSON *measure_json(const batch_pass *pass, const measure_request *request, const readings *found)
{
    const settings *s = pass->settings;
    const spl_offset *common_offset = &s->spl_offsets[EVERY_CHANNEL];
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "input", input_title(&pass->input, &pass->format));
    add(object, "sample_rate", pass->format.rate);
    add_count(object, "frames", (uint64_t)(found->heard_frames + found->lost_frames));
    add_count(object, "lost_frames", (uint64_t)found->lost_frames);
    cJSON_AddStringToObject(object, "weighting", wf_weighting_names[s->weighting]);
    add_calibration(object, s->responses[EVERY_CHANNEL], common_offset->is_given, common_offset->db);

    cJSON *loudness = cJSON_AddObjectToObject(object, "loudness");
    add(loudness, "integrated_lufs", found->loudness.integrated);
    add(loudness, "range_lu", found->loudness.range);
    add(loudness, "max_momentary_lufs", found->loudness.max_momentary);
    add(loudness, "max_short_term_lufs", found->loudness.max_short_term);

    cJSON *channels = cJSON_AddArrayToObject(object, "channels");
    for (uint32_t lane = 0; lane < found->lanes; lane++)
        cJSON_AddItemToArray(channels, channel_of(request, lane, &found->of[lane]));
    return object;
}
