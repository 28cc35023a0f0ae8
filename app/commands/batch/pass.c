#include "pass.h"

#include "clock.h"
#include "devices/capture_format.h"
#include "engine.h"
#include "interrupt.h"
#include "pages.h"
#include "progress.h"

enum { STRIDE_SAMPLES = 1 << 19 };

/* A GPU takes about 0.4 s to start and stop, so it is only worth it with more analysis than that to come.
 */
#define WORTH_A_GPU_S 0.5

static void remark_on_device(const pass *ps)
{
    error_text remark;
    if (capture_format_remark(&ps->format, &remark))
        print_message("note: %s", remark.text);
    if (ps->input.wants_ultrasound && capture_format_lacks_ultrasound(&ps->format, &remark))
        print_message("warning: %s", remark.text);
}

bool pass_open(pass *ps, error_text *error)
{
    const settings *s = ps->settings;
    ps->feed = (input_feed){.input = input_start(&ps->input)};
    if (!ps->feed.input)
        return NO_MEMORY(error);
    if (!input_await(ps->feed.input, error))
        return false;
    ps->format = *input_format_of(ps->feed.input);
    if (ps->input.kind == INPUT_DEVICE)
        remark_on_device(ps);
    ps->ended = false;
    ps->audio = (wf_audio){0};
    ps->start = start_for(s, &ps->format);
    ps->expected_end = ps->format.frames < 0 ? -1 : end_for(s, &ps->format, ps->format.frames);

    ps->began_s = seconds_now();
    ps->busy_s = 0;
    if (!stft_spec_for(s, &ps->format, &ps->spec, error))
        return false;
    ps->reach = reach_for(&ps->spec, s->pitch);
    ps->stride = MAX(STRIDE_SAMPLES / ps->format.channels, 4 * (int64_t)ps->reach);
    if (ps->format.urgent) /* The analysis of one stride must not take longer than the input can wait. */
        ps->stride = MIN(ps->stride, MAX(ps->format.rate, ps->spec.size));
    ps->desk->is_on_stream = ps->format.stream;
    return true;
}

bool pass_begin(pass *ps, int64_t kept, error_text *error)
{
    const settings *s = ps->settings;
    const int64_t capacity = kept + ps->stride + ps->reach + 2;
    if (!fits_in_memory((double)capacity * ps->format.channels * sizeof(float), error))
        return false;
    if (!audio_buffer_open(&ps->store, ps->format.channels, capacity, error))
        return false;
    ps->feed.store = &ps->store;
    if (!s->record || ps->recorded)
        return true;
    ps->recorded = true;
    ps->recorder = recorder_start(&(recording){path_of("%s", s->record), .split_s = s->split_s}, &ps->format);
    if (!ps->recorder)
        return NO_MEMORY(error);
    input_set_tap(ps->feed.input, recorder_tap(ps->recorder));
    return true;
}

bool pass_plan(pass *ps, int64_t kept, error_text *error)
{
    /* A plan can take seconds to make, so the recording starts first. */
    if (!pass_begin(ps, kept, error))
        return false;
    const wf_status status = wf_stft_create(ps->desk->engine, &ps->spec, &ps->stft);
    return !status || engine_failed(status, error);
}

static void finish_recording(pass *ps)
{
    if (ps->recorder) {
        input_set_tap(ps->feed.input, (audio_tap){0});
        const recorder_status status = recorder_close(ps->recorder);
        if (*status.error.text)
            ps->failure = status.error;
    }
    ps->recorder = NULL;
}

static bool conclude(pass *ps, error_text *error)
{
    input *in = ps->feed.input;
    const bool failed = input_state_of(in) == INPUT_FAILED;
    ps->ended = true;
    ps->expected_end = end_for(ps->settings, &ps->format, ps->audio.end);
    error_set(failed ? &ps->failure : &ps->warning, "%s", input_error(in));
    if (ps->lost)
        error_set(&ps->failure, STILL_LOST, ps->format.name);
    finish_recording(ps);
    if (failed && (!ps->format.stream || ps->expected_end <= ps->start))
        return FAILED(error, "%s", input_error(in));
    return ps->expected_end > ps->start || nothing_to_show(&ps->format, ps->audio.end, error);
}

static void notice_loss(pass *ps)
{
    error_text loss;
    const bool lost = input_is_lost(ps->feed.input, &loss);
    if (lost && !ps->lost)
        print_message("warning: %s", loss.text);
    ps->lost = lost;
}

bool pass_pull(pass *ps, error_text *error)
{
    input *in = ps->feed.input;
    for (int64_t moved = 0; moved < ps->stride && input_state_of(in) == INPUT_RUNNING;) {
        if (interrupted() && !ps->format.stream)
            return engine_failed(WF_CANCELLED, error);
        const int64_t more = input_feed_pull(&ps->feed, ps->stride - moved);
        moved += more;
        notice_loss(ps);
        if (interrupted() || (ps->format.stream && ps->recorder && recorder_status_of(ps->recorder).finished))
            input_end_after(in, 0);
        else if (more == 0)
            input_wait(in);

        ps->audio = wf_history_audio(ps->store.history);
        const double done = ps->format.frames > 0 ? (double)ps->audio.end / (double)ps->format.frames : 0;
        progress_add(CLAMP(done, ps->progress, 1) - ps->progress, (double)ps->audio.end / ps->format.rate);
        ps->progress = CLAMP(done, ps->progress, 1);
    }
    return input_state_of(in) == INPUT_RUNNING || conclude(ps, error);
}

int64_t pass_ready(const pass *ps, const wf_grid *grid, int64_t total)
{
    return ps->ended ? total : MIN(wf_grid_ready(grid, ps->reach, ps->audio.end), total);
}

bool pass_analyse(pass *ps, const wf_grid *grid, int64_t first, size_t count, float *levels_db,
                  error_text *error)
{
    const double before = seconds_now();
    const wf_status status = wf_stft_run(ps->stft, &ps->audio, grid, first, count, levels_db);
    const double now = seconds_now();
    ps->busy_s += now - before;

    /* Of an unknown length, expect as much again. If decoding or the disk sets the pace, a GPU would not
     * help. */
    const double done = (double)(first + (int64_t)count) * wf_grid_span(grid);
    const double left = ps->expected_end < 0 ? done : (double)(ps->expected_end - ps->start) - done;
    if (ps->desk->may_accelerate && ps->busy_s > MAX(0.03, 0.5 * (now - ps->began_s)) &&
        ps->busy_s * left / done > WORTH_A_GPU_S)
        wf_engine_accelerate(ps->desk->engine);
    return !status || engine_failed(status, error);
}

void pass_close(pass *ps)
{
    finish_recording(ps);
    input_close(ps->feed.input);
    audio_buffer_close(&ps->store);
    wf_stft_destroy(ps->stft);
    ps->feed = (input_feed){.totals = ps->feed.totals};
    ps->stft = NULL;
}
