/* The audio and the pictures that the window puts on the disk. Other threads do the writing. */
#ifndef WF_COMMANDS_OUTPUT_CONTROL_H
#define WF_COMMANDS_OUTPUT_CONTROL_H

#include "audio_saver.h"
#include "canvas.h"
#include "file_saver.h"
#include "input_manager.h"

/* One is idle if all but its first two fields are zero. */
typedef struct {
    file_saver saver;
    double split_s;

    bool is_recording;
    record_request record;
    record_report recorded;
    save_request save;
    save_report saved;
} output_control;

void output_control_record(output_control *control, path name);
void output_control_toggle_recording(output_control *control, const input_report *in);

void output_control_save_audio(output_control *control, audio_range range);
bool output_control_is_saving_audio(const output_control *control);

/* It returns the part of the canvas that is the picture. */
typedef box picture_painter(void *context, const canvas *target);

/* Has a picture painted now, on a canvas of this size, and saves it in the background. */
void output_control_save_picture(output_control *control, extent size, picture_painter *paint, void *context);

void output_control_absorb(output_control *control, const record_report *recorded, const save_report *saved);

bool save_png(const char *name, const canvas *picture, error_text *error);

#endif
