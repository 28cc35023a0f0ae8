#include "stored_calibrations.h"

#include <string.h>

#include "devices/device_list.h"

bool stored_calibration_is_used(const stored_calibration *c)
{
    return *c->spl_offset.text || *c->file.text;
}

/* A name that comes without an id, as it does when it was typed, stands for the device that has it. */
static bool is_of_device(const stored_calibration *c, const device_identity *device)
{
    return device_has_same_id(&c->input, device) ||
           (!*c->input.host_api && device_has_same_name(&c->input, device));
}

stored_calibration *stored_calibration_find(stored_calibrations *list, const device_identity *device,
                                            uint32_t channel)
{
    stored_calibration *of_same_model = NULL;
    for (stored_calibration *c = list->at; c < list->at + COUNT(list->at); c++) {
        if (!stored_calibration_is_used(c) || c->channel != channel)
            continue;
        if (is_of_device(c, device))
            return c;
        if (device_has_same_model(&c->input, device))
            of_same_model = c;
    }
    return of_same_model;
}

stored_calibration *stored_calibration_add(stored_calibrations *list, const device_identity *device,
                                           uint32_t channel)
{
    for (stored_calibration *c = list->at; c < list->at + COUNT(list->at); c++) {
        if (!stored_calibration_is_used(c)) {
            *c = (stored_calibration){.input = *device, .channel = channel};
            return c;
        }
    }
    return NULL;
}

stored_calibration *stored_calibration_unassigned(stored_calibrations *list, const device_identity *device,
                                                  bool is_monitor)
{
    stored_calibration *own = stored_calibration_find(list, device, UNKNOWN_CHANNEL);
    if (own)
        return own;
    for (stored_calibration *c = list->at; c < list->at + COUNT(list->at); c++) {
        const char *name = c->input.name;
        const bool could_be_it =
            is_monitor ? strcmp(name, WHAT_IS_PLAYING) == 0 : device_name_means_default(name);
        if (stored_calibration_is_used(c) && could_be_it)
            return c;
    }
    return NULL;
}

static bool have_same_owner(const stored_calibration *a, const stored_calibration *b)
{
    return device_is_same_entry(&a->input, &b->input) && a->channel == b->channel;
}

static bool contains(const stored_calibrations *list, const stored_calibration *wanted)
{
    for (const stored_calibration *c = list->at; c < list->at + COUNT(list->at); c++)
        if (have_same_owner(c, wanted) && strcmp(c->spl_offset.text, wanted->spl_offset.text) == 0 &&
            strcmp(c->file.text, wanted->file.text) == 0)
            return true;
    return false;
}

static void remove_owner(stored_calibrations *list, const stored_calibration *owner)
{
    for (stored_calibration *c = list->at; c < list->at + COUNT(list->at); c++)
        if (have_same_owner(c, owner))
            *c = (stored_calibration){0};
}

bool stored_calibrations_merge(stored_calibrations *list, const stored_calibrations *before,
                               const stored_calibrations *after, error_text *error)
{
    for (const stored_calibration *c = before->at; c < before->at + COUNT(before->at); c++)
        if (stored_calibration_is_used(c) && !contains(after, c))
            remove_owner(list, c);
    for (const stored_calibration *c = after->at; c < after->at + COUNT(after->at); c++) {
        if (!stored_calibration_is_used(c) || contains(before, c))
            continue;
        remove_owner(list, c);
        stored_calibration *place = stored_calibration_add(list, &c->input, c->channel);
        if (!place)
            return FAILED(error, "%d calibrations is the limit; forget one first", MAX_STORED_CALIBRATIONS);
        *place = *c;
    }
    return true;
}
