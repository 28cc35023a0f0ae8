/* Levels, loudness and pitch work on samples and not on spectra. They share nothing, so they run side by
 * side. */
#include <stdlib.h>

#include "state.h"

enum { PLANE_SAMPLES = 1 << 14, SAMPLES_WORTH_THREADS = 1 << 16 };
enum { ITEM_LOUDNESS, ITEM_PITCH, FIRST_CHANNEL_ITEM };

typedef struct {
    wf_measure *measure;
    const float *block;
    size_t frames;
    bool is_counted; /* Otherwise it only primes the filters. */
} block_job;

wf_status wf_time_domain_open(wf_measure *m, wf_engine *engine)
{
    m->workers = wf_engine_workers(engine);
    m->planes = malloc((size_t)workers_count(m->workers) * PLANE_SAMPLES * sizeof *m->planes);
    return m->planes ? WF_OK : OUT_OF_MEMORY();
}

static void filter_channel(const block_job *job, size_t channel, float *plane)
{
    wf_measure *m = job->measure;
    lane_state *lane = &m->lane[channel];
    for (size_t done = 0; has_sound_level(m) && done < job->frames; done += PLANE_SAMPLES) {
        const size_t count = MIN(job->frames - done, PLANE_SAMPLES);
        for (size_t i = 0; i < count; i++)
            plane[i] = job->block[(done + i) * m->channels + channel];
        if (!job->is_counted) {
            wf_sound_level_prime(&lane->sound_level, plane, count);
            continue;
        }
        if (m->spec.parts & WF_MEASURE_LEVELS)
            wf_levels_add(m, lane, plane, count);
        wf_sound_level_add(&lane->sound_level, plane, count, m->spec.memory_s * m->spec.rate);
    }
}

static void run_item(void *context, size_t item, uint32_t worker)
{
    const block_job *job = context;
    wf_measure *m = job->measure;
    const wf_audio audio = wf_history_audio(m->history);
    if (item >= FIRST_CHANNEL_ITEM)
        filter_channel(job, item - FIRST_CHANNEL_ITEM, m->planes + (size_t)worker * PLANE_SAMPLES);
    else if (item == ITEM_LOUDNESS && job->is_counted)
        wf_loudness_add(&m->loudness, job->block, job->frames);
    else if (item == ITEM_PITCH && job->is_counted)
        wf_median_pitch_advance(m, &audio, false);
}

static void run_items(block_job job)
{
    const wf_measure *m = job.measure;
    const size_t items = FIRST_CHANNEL_ITEM + m->channels;
    if (job.frames * m->channels >= SAMPLES_WORTH_THREADS)
        workers_run(m->workers, items, run_item, &job);
    else
        for (size_t item = 0; item < items; item++)
            run_item(&job, item, 0);
}

void wf_time_domain_add(wf_measure *m, const float *block, size_t frames)
{
    run_items((block_job){.measure = m, .block = block, .frames = frames, .is_counted = true});
}

void wf_time_domain_prime(wf_measure *m, const float *block, size_t frames)
{
    run_items((block_job){.measure = m, .block = block, .frames = frames});
}
