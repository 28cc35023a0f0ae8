/* One way through one input, in bounded memory: audio goes into a short history, and columns are taken from
 * that as they become final. Sample positions count from the first frame that the input delivers. */
#ifndef WF_COMMANDS_PASS_H
#define WF_COMMANDS_PASS_H

#include "input_feed.h"
#include "options/derive.h"
#include "output/recorder.h"
#include "painter.h"

/* What a thread keeps from one input to the next. */
typedef struct {
    wf_engine *engine;
    bool may_accelerate;
    painter painter;
    atomic_bool is_on_stream; /* Its input cannot be read again. */
} desk;

typedef struct {
    const settings *settings;
    desk *desk;
    input_spec input;
    input_format format;
    wf_stft_spec spec; /* the renderer adds the rows */
    input_feed feed;
    recorder *recorder;
    audio_buffer store;
    wf_stft *stft;

    wf_audio audio;
    bool ended, recorded, lost;
    int64_t start;
    int64_t expected_end; /* of the part to show, or -1; once it has ended, the true one */
    uint32_t reach;
    int64_t stride; /* the most frames that one pull brings */

    error_text warning;
    error_text failure; /* of a device or a recording: what came before is still written */
    double began_s, busy_s, progress;
} pass;

/* For a pass whose first three fields are set. Whatever happens, pass_close must follow. */
bool pass_open(pass *ps, error_text *error);

/* Starts any recording, and keeps `kept` frames of history besides a stride and a window. The second also
 * plans for ps->spec. */
bool pass_begin(pass *ps, int64_t kept, error_text *error);
bool pass_plan(pass *ps, int64_t kept, error_text *error);

/* Waits for more audio or for the end. */
bool pass_pull(pass *ps, error_text *error);

bool pass_analyse(pass *ps, const wf_grid *grid, int64_t first, size_t count, float *levels_db,
                  error_text *error);

/* How many of the first `total` columns can be analysed now. */
int64_t pass_ready(const pass *ps, const wf_grid *grid, int64_t total);

void pass_close(pass *ps);

/* The renderers. They read an open pass to its end. */
bool render_table(pass *ps, const char *output, error_text *error);
bool render_picture(pass *ps, const char *output, error_text *error);

#endif
