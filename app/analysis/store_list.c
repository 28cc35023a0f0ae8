#include "store_list.h"

#include <math.h>

#include "pages.h"

#define DEFAULT_HISTORY_S 600.0

static double frame_bytes(const input_format *format)
{
    return (double)format->channels * sizeof(float);
}

static void release_oldest(store_list *list)
{
    list->earlier_count--;
    audio_store_release(list->earlier[list->earlier_count]);
}

static void keep_as_earlier(store_list *list, audio_store *store)
{
    if (!store || !store->info.format.stream || audio_store_bytes(store) == 0) {
        audio_store_release(store);
        return;
    }
    if (list->earlier_count == MAX_EARLIER_STORES)
        release_oldest(list);
    for (uint32_t i = list->earlier_count; i > 0; i--)
        list->earlier[i] = list->earlier[i - 1];
    list->earlier[0] = store;
    list->earlier_count++;
    audio_store_update(store, false);
}

bool store_list_add(store_list *list, const input_spec *source, const input_format *format, error_text *error)
{
    double frames = list->history_s * format->rate;
    if (list->history_s == 0)
        frames = fmin(DEFAULT_HISTORY_S * format->rate, DEFAULT_HISTORY_BYTES / frame_bytes(format));
    if (!fits_in_memory(frames * frame_bytes(format), error))
        return FAILED(error, "--history is too long: %s", error->text);

    list->last_id++;
    store_info info = store_info_of(list->last_id, source, format);
    info.capacity = (int64_t)frames;
    audio_store *added = audio_store_create(&info, source, list->events, error);
    if (!added)
        return false;
    keep_as_earlier(list, list->current);
    list->current = added;
    return true;
}

static double capacity_bytes(const audio_store *store)
{
    return (double)store->info.capacity * frame_bytes(&store->info.format);
}

void store_list_trim(store_list *list, double budget)
{
    if (!list->current)
        return;
    double used = audio_store_bytes(list->current);
    budget = fmax(budget, capacity_bytes(list->current));
    for (uint32_t i = 0; i < list->earlier_count; i++) {
        budget = fmax(budget, capacity_bytes(list->earlier[i]));
        used += audio_store_bytes(list->earlier[i]);
    }

    /* A store that is being saved is spared for that long. */
    while (used > budget && list->earlier_count > 0 && list->earlier[list->earlier_count - 1]->users == 1) {
        audio_store *oldest = list->earlier[list->earlier_count - 1];
        const double before = audio_store_bytes(oldest);
        wf_history_trim(oldest->buffer.history,
                        (int64_t)ceil((used - budget) / frame_bytes(&oldest->info.format)));
        audio_store_update(oldest, false);
        used -= before - audio_store_bytes(oldest);
        if (audio_store_bytes(oldest) == 0)
            release_oldest(list);
    }
}

audio_store *store_list_find(const store_list *list, uint32_t id)
{
    if (list->current && list->current->info.id == id)
        return list->current;
    for (uint32_t i = 0; i < list->earlier_count; i++)
        if (list->earlier[i]->info.id == id)
            return list->earlier[i];
    return NULL;
}

uint32_t store_list_summarise(const store_list *list, store_summary summaries[MAX_EARLIER_STORES])
{
    for (uint32_t i = 0; i < list->earlier_count; i++) {
        const store_info *info = &list->earlier[i]->info;
        summaries[i] = (store_summary){
            .id = info->id,
            .name = label_of("%.40s at %s", info->format.name, hz_label(info->format.rate).text),
            .seconds = (double)(info->end - info->first) / info->format.rate};
    }
    return list->earlier_count;
}

static void release_current(store_list *list)
{
    audio_store_release(list->current);
    list->current = NULL;
}

void store_list_forget_streams(store_list *list)
{
    while (list->earlier_count > 0)
        release_oldest(list);
    if (list->current && list->current->info.format.stream)
        release_current(list);
}

void store_list_free(store_list *list)
{
    store_list_forget_streams(list);
    release_current(list);
}
