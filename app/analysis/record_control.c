#include "record_control.h"

static void note_status(record_control *control, recorder_status status)
{
    control->report.status = status;
    if (has_error(&status.error))
        control->report.last_error = status.error;
}

static void collect(record_control *control, size_t slot)
{
    note_status(control, recorder_close(control->closing[slot]));
    control->closing[slot] = NULL;
}

void record_control_end_file(record_control *control, input *in)
{
    if (!control->recorder)
        return;
    if (in)
        input_set_tap(in, (audio_tap){0});
    const size_t slot = control->files_ended % MAX_CLOSING_RECORDERS;
    control->files_ended++;
    if (control->closing[slot])
        collect(control, slot);
    recorder_stop(control->recorder);
    control->wanted.part = MAX(recorder_status_of(control->recorder).recording.part, 1);
    control->closing[slot] = control->recorder;
    control->recorder = NULL;
}

/* Returns whether any recorder is still completing its file. */
static bool collect_finished(record_control *control, bool should_wait)
{
    bool is_any_left = false;
    for (size_t age = 0; age < MAX_CLOSING_RECORDERS; age++) {
        const size_t slot = (control->files_ended + age) % MAX_CLOSING_RECORDERS;
        if (control->closing[slot] && (should_wait || recorder_status_of(control->closing[slot]).finished))
            collect(control, slot);
        is_any_left |= control->closing[slot] != NULL;
    }
    return is_any_left;
}

static void begin_file(record_control *control, const input_format *format)
{
    control->recorder = recorder_start(&control->wanted, format);
    control->report.status = (recorder_status){0};
    if (!control->recorder) {
        error_set(&control->report.last_error, NO_MEMORY_TEXT);
        *control->wanted.name.text = '\0';
    }
}

void record_control_advance(record_control *control, const record_request *request, input *in,
                            input_state state, const input_format *format)
{
    if (request->serial != control->report.serial) {
        record_control_end_file(control, in);
        control->report.serial = request->serial;
        control->wanted = request->recording;
    }
    if (control->recorder)
        note_status(control, recorder_status_of(control->recorder));

    const bool is_over = state == INPUT_ENDED || (control->recorder && control->report.status.finished);
    if (is_over || state == INPUT_FAILED)
        record_control_end_file(control, in);
    if (is_over)
        *control->wanted.name.text = '\0';
    if (*control->wanted.name.text && !control->recorder && state == INPUT_RUNNING)
        begin_file(control, format);
    if (control->recorder && state == INPUT_RUNNING)
        input_set_tap(in, recorder_tap(control->recorder));

    const bool is_completing = collect_finished(control, false);
    control->report.is_active = is_completing || *control->wanted.name.text;
}

void record_control_close(record_control *control, input *in)
{
    record_control_end_file(control, in);
    collect_finished(control, true);
}
