/* The analysis thread. It owns the input, the history, the recorder and the engine. The window tells it its
 * wishes and gets news back, and neither ever waits for the other. */
#ifndef WF_APP_ANALYSER_H
#define WF_APP_ANALYSER_H

#include "feed.h"
#include "options/settings.h"

/* The columns that the window shows. Sample positions count from the input's first frame. */
typedef struct {
    uint32_t serial; /* a new one has every column analysed again */
    uint32_t input;  /* the serial of the input that it is a view of */
    wf_stft_spec spec;
    wf_grid grid;
    uint32_t width; /* zero for no view */
    bool follows;   /* it ends at the newest sample, not at column `right` */
    int64_t right;
} view;

/* A serial that changes asks for the thing again. */
typedef struct {
    uint32_t input_serial;
    input_spec input;
    view view;
    uint32_t recording_serial;
    recording recording; /* no name stops it */
    double frame_s;      /* how often to report */
} wishes;

typedef struct {
    uint32_t serial;
    input_state state;
    input_format format; /* zero until it has opened */
    problem trouble;
    int64_t first, end, capacity; /* of the history */
    tally totals;                 /* of all inputs so far */
    bool overflowed;              /* a file is longer than the history */
    bool over;                    /* --duration has passed, or there was an interrupt */

    uint32_t recording_serial;
    bool recording;
    recorder_status recorder;
    problem lost_recording; /* the last failure */
} intake_news;

typedef struct {
    uint32_t serial;
    int64_t right;
    int64_t ready; /* columns from here on lack some of their audio */
    bool complete;
    problem trouble;

    bool has_newest;
    float *newest; /* the column that ends at the newest sample */
    size_t count;
    int64_t *numbers;
    float *levels;
    size_t capacity; /* bytes in the block that starts at `numbers` */
} column_news;

typedef struct {
    intake_news intake;
    wf_meter meters[WF_MAX_CHANNELS]; /* since the last news */
    column_news columns;
    wf_device device;
} news;

typedef struct analyser analyser;

/* Takes over the engine, and the input if the first wishes' one is already open. `notify` is called on the
 * analysis thread when there is news. NULL without memory. */
analyser *analyser_start(const settings *s, wf_engine *engine, input *opened, const wishes *first,
                         void (*notify)(void));

void analyser_wish(analyser *a, const wishes *w);

/* NULL if there is none. It stays valid, and no more comes, until it is returned. */
const news *analyser_news(analyser *a);
void analyser_return(analyser *a);

/* Completes any recording. `last` gets the final state, without columns. */
void analyser_stop(analyser *a, news *last);

#endif
