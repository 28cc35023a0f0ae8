/* The analysis thread's input side. It opens and closes inputs as the window asks, and puts their audio in
 * stores. */
#ifndef WF_ANALYSIS_INPUT_MANAGER_H
#define WF_ANALYSIS_INPUT_MANAGER_H

#include "input_feed.h"
#include "record_control.h"
#include "store_list.h"
#include "task_type.h"

/* A serial that changes asks for its thing again. */
typedef struct {
    uint32_t serial;
    input_spec spec;
    uint32_t clear_serial; /* This one asks for the history to be cleared. */
} input_request;

typedef struct {
    uint32_t serial; /* This request was the last to be taken up or refused. */
    input_spec spec; /* This input is in use. */
    input_state state;
    input_format format; /* It is zeroed until the input has opened. */
    error_text error;

    bool is_lost; /* The device is away, though its input runs on. */
    bool is_waiting_for_card;
    error_text absence; /* It explains either of those two. */

    uint32_t refusals; /* This many files would not open, and left the input as it was. */
    error_text refusal;

    input_totals totals; /* These are of all inputs so far. */
    bool is_over;        /* --duration has passed, or there was an interrupt. */

    store_info store;
    uint32_t earlier_count;
    store_summary earlier[MAX_EARLIER_STORES];
} input_report;

typedef struct {
    double remaining_s; /* This much of --duration is left. It is infinite without that option. */
    uint32_t serial, clear_serial;
    input_kind last_kind;
    double pulled_s;
    input *opening_file; /* It takes over once it has opened. */
    input_feed feed;
    store_list stores;
    record_control recording;
    input_report report;
} input_manager;

/* `opened` is the first request's input if that is open already, or else NULL. */
void input_manager_init(input_manager *manager, const input_request *first, input *opened, double duration_s);

/* Follows the requests, and takes audio in until there is no more or the deadline passes. */
progress input_manager_advance(input_manager *manager, const input_request *request,
                               const record_request *record, wf_meter *meters, double deadline);

/* Closes the input and completes any recording. The stores stay. */
void input_manager_stop(input_manager *manager);

#endif
