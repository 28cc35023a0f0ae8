#include "task.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "engine.h"

/* What the owner wants, apart from the request itself. */
typedef struct {
    uint32_t run;      /* It changes when the task starts or stops. */
    uint32_t revision; /* It changes with that, and with any adjustment. */
    audio_range range, whole;
    bool is_running, is_shown, is_closed;
} task_order;

typedef struct {
    uint32_t run, revision;
    bool has_result, is_settled;
    task_status status;
} task_report;

struct task {
    const task_type *type;
    task_list *list;
    task *next;

    /* The owner writes these under the list's lock. */
    task_order asked;
    void *asked_request;

    /* These are the runner's. */
    task_order order;
    void *request, *state;
    bool must_restart, is_created, has_unpublished;
    progress last_progress;
    store_reader reader;
    task_context context;

    /* The runner writes these when it publishes, and the owner then reads them. */
    task_report published;
    void *result;

    task_report collected; /* This is the owner's copy. */
};

bool task_check(task_context *context, wf_status status)
{
    if (status)
        engine_failed(status, &context->status.error);
    return status == WF_OK;
}

bool task_check_reader(task_context *context)
{
    if (has_error(&context->reader->error))
        context->status.error = context->reader->error;
    return !has_error(&context->status.error);
}

static void destroy_state(task *t)
{
    if (t->is_created && t->type->destroy)
        t->type->destroy(t->state);
    t->is_created = false;
}

static void free_task(task *t)
{
    destroy_state(t);
    store_reader_close(&t->reader);
    if (t->result && t->type->free_result)
        t->type->free_result(t->result);
    free(t->asked_request);
    free(t->request);
    free(t->state);
    free(t->result);
    free(t);
}

void task_list_init(task_list *list)
{
    *list = (task_list){0};
    mutex_init(&list->lock);
}

void task_list_destroy(task_list *list)
{
    while (list->first) {
        task *t = list->first;
        list->first = t->next;
        free_task(t);
    }
    mutex_destroy(&list->lock);
}

task *task_open(task_list *list, const task_type *type)
{
    task *t = malloc(sizeof *t);
    if (!t)
        return NULL;
    *t = (task){.type = type,
                .list = list,
                .asked.is_shown = true,
                .asked_request = calloc(1, type->request_size),
                .request = calloc(1, type->request_size),
                .state = calloc(1, type->state_size),
                .result = calloc(1, type->result_size)};
    if (!t->asked_request || !t->request || !t->state || !t->result) {
        free_task(t);
        return NULL;
    }
    mutex_lock(&list->lock);
    t->next = list->first;
    list->first = t;
    mutex_unlock(&list->lock);
    return t;
}

/* A NULL request stays as it is. */
static void ask(task *t, task_order order, const void *request)
{
    assert(!t->asked.is_closed);
    task_list *list = t->list;
    order.revision++;
    list->has_new_requests = true;
    mutex_lock(&list->lock);
    t->asked = order;
    if (request)
        memcpy(t->asked_request, request, t->type->request_size);
    mutex_unlock(&list->lock);
}

void task_close(task *t)
{
    if (t)
        ask(t, (task_order){.is_closed = true}, NULL);
}

void task_start_part(task *t, audio_range part, audio_range whole, const void *request)
{
    assert(part.store == whole.store && whole.from <= part.from && part.to <= whole.to);
    task_order order = t->asked;
    order.run++;
    order.range = part;
    order.whole = whole;
    order.is_running = true;
    ask(t, order, request);
}

void task_start(task *t, audio_range range, const void *request)
{
    task_start_part(t, range, range, request);
}

void task_adjust(task *t, const void *request)
{
    assert(t->asked.is_running);
    ask(t, t->asked, request);
}

void task_stop(task *t)
{
    if (t->asked.is_running)
        ask(t,
            (task_order){
                .run = t->asked.run + 1, .revision = t->asked.revision, .is_shown = t->asked.is_shown},
            NULL);
}

void task_set_shown(task *t, bool is_shown)
{
    if (is_shown == t->asked.is_shown)
        return;
    task_order order = t->asked;
    order.is_shown = is_shown;
    ask(t, order, NULL);
}

const void *task_request(const task *t)
{
    return t->asked_request;
}

audio_range task_range(const task *t)
{
    return t->asked.range;
}

void task_list_collect(task_list *list)
{
    mutex_lock(&list->lock);
    for (task *t = list->first; t; t = t->next)
        t->collected = t->published;
    mutex_unlock(&list->lock);
}

void *task_result(task *t)
{
    const bool is_fresh = t->collected.has_result && t->collected.run == t->asked.run;
    return is_fresh ? t->result : NULL;
}

bool task_is_answered(const task *t)
{
    return t->collected.revision == t->asked.revision;
}

bool task_is_caught_up(const task *t)
{
    return t->collected.status.done == 1;
}

task_summary task_list_summary(task_list *list)
{
    task_summary summary = {.status.done = 1, .is_settled = true};
    mutex_lock(&list->lock);
    for (const task *t = list->first; t; t = t->next) {
        if (!t->asked.is_running || !t->asked.is_shown)
            continue;
        summary.is_settled &= task_is_answered(t) && t->collected.is_settled;
        if (t->collected.run != t->asked.run) {
            summary.status.done = 0;
            continue;
        }
        const task_status *status = &t->collected.status;
        summary.status.done = fmin(summary.status.done, status->done);
        summary.status.is_thinned |= status->is_thinned;
        if (has_error(&status->error))
            summary.status.error = status->error;
    }
    mutex_unlock(&list->lock);
    return summary;
}

int64_t task_list_reader_frames(task_list *list, const store_info *store)
{
    int64_t frames = 0;
    mutex_lock(&list->lock);
    for (const task *t = list->first; t; t = t->next) {
        const int64_t needed = t->asked.is_running ? t->type->reader_frames(t->asked_request, store) : 0;
        frames = MAX(frames, needed);
    }
    mutex_unlock(&list->lock);
    return frames;
}

/* Copies what is asked of each task. Closed ones move to `closed`. Returns the first of the others. */
static task *take_orders(task_list *list, task **closed)
{
    mutex_lock(&list->lock);
    for (task **link = &list->first; *link;) {
        task *t = *link;
        if (t->asked.is_closed) {
            *link = t->next;
            t->next = *closed;
            *closed = t;
            continue;
        }
        if (t->asked.revision != t->order.revision) {
            t->must_restart |= t->asked.run != t->order.run;
            t->has_unpublished = true;
            t->order = t->asked;
            memcpy(t->request, t->asked_request, t->type->request_size);
        }
        link = &t->next;
    }
    task *first = list->first;
    mutex_unlock(&list->lock);
    return first;
}

/* A reader that still suits is kept, since it may hold minutes of a file that would be read again. */
static void restart(task *t, wf_engine *engine, const store_list *stores)
{
    destroy_state(t);
    t->must_restart = false;
    t->last_progress = 0;
    t->context = (task_context){.engine = engine,
                                .reader = &t->reader,
                                .range = t->order.range,
                                .whole = t->order.whole,
                                .status.done = 1};
    audio_store *store = t->order.is_running ? store_list_find(stores, t->order.range.store) : NULL;
    if (!store) {
        store_reader_close(&t->reader);
        return;
    }
    const int64_t frames = t->type->reader_frames(t->request, &store->info);
    if (t->reader.store != store || t->reader.capacity < frames || has_error(&t->reader.error)) {
        store_reader_close(&t->reader);
        t->reader = store_reader_of(store, frames);
    }
    memset(t->state, 0, t->type->state_size);
    t->is_created = true;
    if (t->type->create)
        t->type->create(t->state, t->request, &t->context);
    t->last_progress = PROGRESS_BUSY;
}

static void advance(task *t, double deadline)
{
    t->last_progress = 0;
    if (!t->is_created || has_error(&t->context.status.error))
        return;
    t->context.is_shown = t->order.is_shown;
    t->context.deadline = deadline;
    t->last_progress = t->type->advance(t->state, t->request, &t->context);
    if (has_error(&t->context.status.error))
        t->last_progress = PROGRESS_CHANGED;
    t->has_unpublished |= t->last_progress & PROGRESS_CHANGED;
}

progress task_list_advance(task_list *list, wf_engine *engine, const store_list *stores, double deadline)
{
    task *closed = NULL;
    task *first = take_orders(list, &closed);
    while (closed) {
        task *t = closed;
        closed = t->next;
        free_task(t);
    }

    uint32_t busy = 0;
    for (task *t = first; t; t = t->next) {
        if (t->must_restart)
            restart(t, engine, stores);
        busy += (t->last_progress & PROGRESS_BUSY) != 0;
    }

    progress made = 0;
    for (task *t = first; t; t = t->next) {
        busy -= (t->last_progress & PROGRESS_BUSY) != 0;
        const double now = seconds_now();
        advance(t, now + (deadline - now) / (1 + busy));
        made |= t->last_progress & PROGRESS_BUSY;
        if (t->has_unpublished)
            made |= PROGRESS_CHANGED;
    }
    return made;
}

/* The owner adds tasks only at the front, so the runner can follow the rest without the lock. */
static task *first_task(task_list *list)
{
    mutex_lock(&list->lock);
    task *first = list->first;
    mutex_unlock(&list->lock);
    return first;
}

bool task_list_check(task_list *list, error_text *error)
{
    for (const task *t = first_task(list); t; t = t->next)
        if (has_error(&t->context.status.error))
            return FAILED(error, "%s", t->context.status.error.text);
    return true;
}

void task_list_publish(task_list *list)
{
    task *first = first_task(list);

    for (task *t = first; t; t = t->next) {
        task_status *status = &t->context.status;
        const bool has_result =
            t->has_unpublished && t->is_created && t->order.is_shown && !has_error(&status->error);
        if (has_result)
            t->type->result(t->state, t->request, &t->context, t->result);
        t->published = (task_report){.run = t->order.run,
                                     .revision = t->order.revision,
                                     .has_result = has_result,
                                     .is_settled = !(t->last_progress & (PROGRESS_BUSY | PROGRESS_DEFERRED)),
                                     .status = *status};
        t->has_unpublished = false;
        status->is_thinned = false;
    }
}

void task_list_stop(task_list *list)
{
    for (task *t = list->first; t; t = t->next) {
        destroy_state(t);
        store_reader_close(&t->reader);
    }
}

void task_merge(task *t, const task *earlier)
{
    assert(t->type == earlier->type && t->type->merge && t->is_created && earlier->is_created);
    assert(earlier->order.range.to == t->order.range.from);
    t->type->merge(t->state, earlier->state, &t->context);
    t->has_unpublished = true;
}
