/* The window's recording, which outlasts inputs and files. It goes on in a new file when the format changes,
 * and waits while an input does not open. */
#ifndef WF_ANALYSIS_RECORD_CONTROL_H
#define WF_ANALYSIS_RECORD_CONTROL_H

#include "output/recorder.h"

enum { MAX_CLOSING_RECORDERS = 16 };

typedef struct {
    uint32_t serial;
    recording recording; /* One without a name stops the recording. */
} record_request;

typedef struct {
    uint32_t serial; /* This request was the last to be taken up. */
    bool is_active;
    recorder_status status;
    error_text last_error;
} record_report;

/* A zeroed one is not recording. */
typedef struct {
    recording wanted; /* It has no name if there is none. */
    recorder *recorder;
    recorder *closing[MAX_CLOSING_RECORDERS]; /* These have stopped, and are completing their files. */
    size_t files_ended;
    record_report report;
} record_control;

/* In each of these the input is NULL if there is none. */

/* Starts and stops the recorder as the request and the input's state demand, and taps the input for it. */
void record_control_advance(record_control *control, const record_request *request, input *in,
                            input_state state, const input_format *format);

void record_control_end_file(record_control *control, input *in);

/* Waits until every file is complete. */
void record_control_close(record_control *control, input *in);

#endif
