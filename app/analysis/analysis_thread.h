/* The window's analysis thread. It owns the input, the stores, the recorder and the engine, and runs the
 * tasks. The window sends it requests and gets reports back, and neither ever waits for the other. */
#ifndef WF_ANALYSIS_ANALYSIS_THREAD_H
#define WF_ANALYSIS_ANALYSIS_THREAD_H

#include "audio_saver.h"
#include "generator.h"
#include "input_manager.h"
#include "playback.h"
#include "task.h"

typedef struct {
    input_request input;
    record_request recording;
    play_request play;
    save_request save;
    generator_request generator;
    double refresh_s; /* The display is refreshed this often, and wants a report each time. */
    bool is_resting;  /* Nobody is watching anything move, so a few reports a second will do. */
} analysis_request;

typedef struct {
    wf_device device;
    error_text failure; /* The GPU has failed for this reason, and the CPU has taken over. */
    error_text skipped; /* It says why any GPU did not start. */
} engine_report;

/* The tasks' results come with each report. */
typedef struct {
    input_report input;
    record_report recording;
    play_report play;
    save_report save;
    generator_report generator;
    engine_report engine;
    wf_meter meters[WF_MAX_CHANNELS]; /* These cover the audio since the last report. */
    bool has_overview;
    store_overview overview;
} analysis_report;

typedef struct {
    wf_engine *engine; /* The thread takes it over. */
    input *opened;     /* It takes this over too, if the first request's input is open already. */
    task_list *tasks;  /* The thread runs them. */
    event_queue *events;
    double duration_s, history_s; /* These are as the options give them. */
    const char *output_device;
} analysis_spec;

typedef struct analysis_thread analysis_thread;

/* Returns NULL without memory, and then takes over nothing. */
analysis_thread *analysis_thread_start(const analysis_spec *spec, const analysis_request *first);

void analysis_thread_request(analysis_thread *thread, const analysis_request *request);

/* Waits up to this many seconds for a report, and returns NULL if none comes. It stays valid, and no other
 * comes, until it is released. */
const analysis_report *analysis_thread_report(analysis_thread *thread, double seconds);
void analysis_thread_release_report(analysis_thread *thread);

/* Completes any recording and saving. `last` gets their final state and the input's. */
void analysis_thread_stop(analysis_thread *thread, analysis_report *last);

#endif
