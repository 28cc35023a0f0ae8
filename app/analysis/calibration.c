#include "calibration.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "curve_file.h"

typedef enum { SETS_OFFSET, SETS_RESPONSE } entry_kind;

struct calibration_entry {
    entry_kind kind;
    uint64_t source_key;
    uint32_t channel;
    double offset_db;
    char *file;
    wf_curve response;
    calibration_entry *older;
};

static void free_contents(calibration_entry *entry)
{
    wf_curve_free(&entry->response);
    free(entry->file);
}

static bool add_entry(calibration_list *list, calibration_entry entry, error_text *error)
{
    assert(entry.channel <= WF_MAX_CHANNELS);
    calibration_entry *added = malloc(sizeof *added);
    if (!added) {
        free_contents(&entry);
        return NO_MEMORY(error);
    }
    *added = entry;
    added->older = list->newest;
    list->newest = added;
    return true;
}

bool calibration_set_offset(calibration_list *list, uint64_t source_key, uint32_t channel, double offset_db,
                            error_text *error)
{
    const calibration_entry entry = {
        .kind = SETS_OFFSET, .source_key = source_key, .channel = channel, .offset_db = offset_db};
    return add_entry(list, entry, error);
}

bool calibration_set_response(calibration_list *list, uint64_t source_key, uint32_t channel, const char *file,
                              error_text *error)
{
    calibration_entry entry = {.kind = SETS_RESPONSE, .source_key = source_key, .channel = channel};
    if (!file)
        return add_entry(list, entry, error);
    if (!load_curve(file, LARGEST_CALIBRATION_MB, &entry.response, NULL, error))
        return false;
    entry.file = strdup(file);
    if (entry.file)
        return add_entry(list, entry, error);
    free_contents(&entry);
    return NO_MEMORY(error);
}

bool calibration_is_known(const calibration_list *list, uint64_t source_key)
{
    const calibration_entry *entry = list->newest;
    while (entry && entry->source_key != source_key)
        entry = entry->older;
    return entry != NULL;
}

static const calibration_entry *find_entry(const calibration_list *list, entry_kind kind, uint64_t source_key,
                                           uint32_t channel)
{
    static const calibration_entry none = {.offset_db = (double)NAN};
    for (const calibration_entry *entry = list->newest; entry; entry = entry->older)
        if (entry->kind == kind && entry->source_key == source_key &&
            (entry->channel == channel || entry->channel == EVERY_CHANNEL))
            return entry;
    return &none;
}

static bool are_alike(const lane_calibrations *lanes, uint32_t a, uint32_t b)
{
    const char *file_a = lanes->files[a], *file_b = lanes->files[b];
    const bool has_same_file = file_a && file_b ? strcmp(file_a, file_b) == 0 : file_a == file_b;
    return has_same_file && lanes->is_spl[a] == lanes->is_spl[b] &&
           lanes->corrections[a].offset_db == lanes->corrections[b].offset_db;
}

bool calibration_of_lanes(const calibration_list *list, uint64_t source_key, wf_mix mix, uint32_t channels,
                          lane_calibrations *lanes)
{
    const uint32_t first = mix.kind == WF_MIX_CHANNEL ? mix.channel + 1 : 1;
    uint32_t count = channels;
    if (!wf_mix_keeps_channels(mix))
        count = mix.kind == WF_MIX_CHANNEL ? 1 : 2;
    *lanes = (lane_calibrations){0};
    for (uint32_t i = 0; i < count; i++) {
        const double offset_db = find_entry(list, SETS_OFFSET, source_key, first + i)->offset_db;
        const calibration_entry *response = find_entry(list, SETS_RESPONSE, source_key, first + i);
        lanes->is_spl[i] = !isnan(offset_db);
        lanes->corrections[i] =
            (wf_calibration){.response = response->response, .offset_db = lanes->is_spl[i] ? offset_db : 0};
        lanes->files[i] = response->file;
        if (mix.kind != WF_MIX_ALL && !are_alike(lanes, 0, i)) {
            *lanes = (lane_calibrations){0};
            return false;
        }
    }
    return true;
}

/* A list never changes a response, so one at the same address is the same. */
bool calibration_lanes_are_same(const lane_calibrations *a, const lane_calibrations *b)
{
    for (size_t lane = 0; lane < WF_MAX_CHANNELS; lane++) {
        const wf_calibration *x = &a->corrections[lane], *y = &b->corrections[lane];
        if (a->is_spl[lane] != b->is_spl[lane] || x->offset_db != y->offset_db ||
            x->response.hz != y->response.hz)
            return false;
    }
    return true;
}

void calibration_list_free(calibration_list *list)
{
    while (list->newest) {
        calibration_entry *entry = list->newest;
        list->newest = entry->older;
        free_contents(entry);
        free(entry);
    }
}
