#include "samples_task.h"

#include <assert.h>
#include <math.h>
#include <string.h>

typedef struct {
    samples_request request; /* The samples were taken for this one, with its true end. */
    samples_result taken;
} samples_state;

static wf_mix channel_mix(uint32_t channel)
{
    return (wf_mix){.kind = WF_MIX_CHANNEL, .channel = channel};
}

static uint32_t loudest_channel(const wf_audio *audio, int64_t from, int64_t to)
{
    uint32_t loudest = 0;
    float peak = 0;
    for (uint32_t channel = 0; channel < audio->channels; channel++) {
        for (int64_t frame = from; frame < to; frame++) {
            const float magnitude = fabsf(wf_mix_sample_at(channel_mix(channel), audio, frame));
            if (magnitude > peak) {
                peak = magnitude;
                loudest = channel;
            }
        }
    }
    return loudest;
}

static void take_samples(samples_result *out, const samples_request *request, const wf_audio *audio)
{
    wf_mix mixes[2] = {request->mix};
    out->lanes = 1;
    out->first = request->end - request->count;
    out->count = request->count;
    if (wf_mix_keeps_channels(request->mix)) {
        const bool has_choice = request->takes_loudest || audio->channels > 2;
        out->channel = has_choice ? loudest_channel(audio, out->first, request->end) : 0;
        if (!request->takes_loudest) {
            out->channel -= out->channel % 2;
            out->lanes = MIN(audio->channels - out->channel, 2);
        }
        mixes[0] = channel_mix(out->channel);
        mixes[1] = channel_mix(out->channel + 1);
    }
    for (uint32_t lane = 0; lane < out->lanes; lane++)
        for (uint32_t i = 0; i < out->count; i++)
            out->samples[lane][i] = wf_mix_sample_at(mixes[lane], audio, out->first + i);
}

static bool is_same_request(const samples_request *a, const samples_request *b)
{
    return a->end == b->end && a->count == b->count && a->mix.kind == b->mix.kind &&
           a->mix.channel == b->mix.channel && a->takes_loudest == b->takes_loudest;
}

void samples_task_ask(task *t, uint32_t store, const samples_request *request)
{
    if (task_range(t).store != store)
        task_start(t, (audio_range){.store = store, .to = INT64_MAX}, request);
    else if (!is_same_request(task_request(t), request))
        task_adjust(t, request);
}

static progress advance(void *state, const void *request, task_context *context)
{
    samples_state *s = state;
    samples_request wanted = *(const samples_request *)request;
    assert(wanted.count <= MOST_SAMPLES);
    wanted.end = MIN(wanted.end, task_store(context)->end);
    if (!context->is_shown || is_same_request(&wanted, &s->request))
        return 0;
    const wf_audio audio =
        store_reader_fetch(context->reader, wanted.end - wanted.count, wanted.end, context->deadline);
    if (!task_check_reader(context) || (audio.end < wanted.end && !context->reader->has_ended))
        return PROGRESS_BUSY;
    s->request = wanted;
    take_samples(&s->taken, &wanted, &audio);
    return PROGRESS_CHANGED;
}

static int64_t reader_frames(const void *request, const store_info *store)
{
    (void)request, (void)store;
    return MOST_SAMPLES;
}

static void copy_result(void *state, const void *request, task_context *context, void *result)
{
    (void)request, (void)context;
    *(samples_result *)result = ((const samples_state *)state)->taken;
}

const task_type samples_task = {
    .request_size = sizeof(samples_request),
    .state_size = sizeof(samples_state),
    .result_size = sizeof(samples_result),
    .reader_frames = reader_frames,
    .advance = advance,
    .result = copy_result,
};
