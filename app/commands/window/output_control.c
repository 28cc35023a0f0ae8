#include "output_control.h"

#include <stdlib.h>
#include <string.h>

#include "png_writer.h"

void output_control_record(output_control *control, path name)
{
    control->record.serial++;
    control->record.recording = (recording){.name = name, .split_s = control->split_s};
    control->is_recording = *name.text != '\0';
    if (control->is_recording)
        control->saver.is_failure_shown = false;
}

void output_control_toggle_recording(output_control *control, const input_report *in)
{
    if (control->is_recording)
        output_control_record(control, (path){""});
    else if (in->state == INPUT_RUNNING && in->format.stream)
        output_control_record(control, dated_name(control->saver.folder, ".wav"));
    else
        notices_post(control->saver.notices, SEVERITY_PLAIN,
                     "There is nothing to record. Press D to choose an input.");
}

bool output_control_is_saving_audio(const output_control *control)
{
    return control->saved.serial != control->save.serial;
}

void output_control_save_audio(output_control *control, audio_range range)
{
    notices *messages = control->saver.notices;
    if (output_control_is_saving_audio(control))
        notices_post(messages, SEVERITY_CAUTION,
                     "The last audio is still being saved. Try again in a moment.");
    else if (range.store == 0 || range.from >= range.to)
        notices_post(messages, SEVERITY_PLAIN, "There is no audio to save.");
    else
        control->save = (save_request){.serial = control->save.serial + 1,
                                       .range = range,
                                       .name = dated_name(control->saver.folder, ".wav")};
}

bool save_png(const char *name, const canvas *picture, error_text *error)
{
    atomic_file file;
    if (!atomic_file_open(&file, name, 0, error))
        return false;
    const bool ok = write_png(&file, picture, NULL, error);
    return atomic_file_close(&file, ok, error);
}

typedef struct {
    path name;
    canvas canvas;
    colour pixels[];
} picture_file;

static bool write_picture(void *context, error_text *error)
{
    const picture_file *picture = context;
    return save_png(picture->name.text, &picture->canvas, error);
}

void output_control_save_picture(output_control *control, extent size, picture_painter *paint, void *context)
{
    if (!file_saver_prepare(&control->saver, ".png"))
        return;
    picture_file *picture = malloc(sizeof *picture + sizeof(colour) * size.width * size.height);
    if (picture) {
        picture->name = control->saver.name;
        const canvas whole = {.pixels = picture->pixels,
                              .stride = size.width,
                              .clip = {0, 0, (int32_t)size.width, (int32_t)size.height}};
        const box part = paint(context, &whole);
        picture->canvas = (canvas){.pixels = pixel_at(&whole, part.x, part.y),
                                   .stride = whole.stride,
                                   .clip = {0, 0, part.w, part.h}};
    }
    file_saver_start(&control->saver, write_picture, picture);
}

static void announce_saved(const output_control *control, const path *name, double seconds)
{
    notices_post(control->saver.notices, SEVERITY_GOOD, "Saved %s (%s).", name->text,
                 duration_label(seconds).text);
}

static void absorb_recording(output_control *control, const record_report *report)
{
    const recorder_status *status = &report->status;
    if (strcmp(report->last_error.text, control->recorded.last_error.text) != 0)
        file_saver_report_failure(&control->saver, &report->last_error);
    if (report->serial != control->record.serial)
        return;
    control->is_recording &= report->is_active;
    const bool has_ended = control->recorded.is_active && !report->is_active;
    if (!has_ended || !*status->file || has_error(&status->error))
        return;
    if (status->recording.part > 1)
        notices_post(control->saver.notices, SEVERITY_GOOD, "Saved %s and on to %s.",
                     status->recording.name.text, status->file);
    else
        announce_saved(control, &status->recording.name, status->seconds);
}

void output_control_absorb(output_control *control, const record_report *recorded, const save_report *saved)
{
    absorb_recording(control, recorded);
    control->recorded = *recorded;
    if (saved->serial != control->saved.serial) {
        control->saver.is_failure_shown = false;
        if (has_error(&saved->error))
            file_saver_report_failure(&control->saver, &saved->error);
        else
            announce_saved(control, &control->save.name, saved->seconds);
    }
    control->saved = *saved;
}
