/* Saves a range of a store as a WAV, as fast as the disk takes it and without waiting for the disk. */
#ifndef WF_ANALYSIS_AUDIO_SAVER_H
#define WF_ANALYSIS_AUDIO_SAVER_H

#include "output/recorder.h"
#include "store_list.h"
#include "task_type.h"

typedef struct {
    uint32_t serial;
    audio_range range;
    path name;
} save_request;

typedef struct {
    uint32_t serial; /* This request was the last to be completed. */
    double seconds;  /* It saved this much. */
    error_text error;
    double done; /* This share of the next request is saved. */
} save_report;

/* A zeroed saver is idle. */
typedef struct {
    uint32_t serial;
    audio_range range;
    int64_t position;
    store_reader reader;
    recorder *recorder;
    save_report report;
} audio_saver;

/* It takes up a new request when the last is complete, and holds nothing unless it is busy. */
progress audio_saver_advance(audio_saver *saver, const save_request *request, const store_list *stores);

#endif
