/* Keeps a spectrogram's automatic FFT size and frequency axis suited to the audio. The axis is chosen once
 * for each file. The size follows what is in view. */
#ifndef WF_VIEWS_AUTOFOCUS_H
#define WF_VIEWS_AUTOFOCUS_H

#include "focus_task.h"
#include "view.h"

typedef struct {
    task *task;
    uint32_t store;
    bool has_axis;   /* Nothing may move the frequency axis any more. */
    bool has_scale;  /* That axis has a scale that was chosen from the audio, or has to do without one. */
    bool is_checked; /* The file's first picture has been checked for being empty. */
    int64_t looked_frame; /* A live input ended here when it was last looked at. */
} autofocus;

/* Makes a first guess if the input is another one, and returns whether it is. */
bool autofocus_follow_input(autofocus *f, view *v);

/* Returns whether the columns have to wait for the first focus. A later one waits until `is_drawn`, so that
 * it never delays a picture. */
bool autofocus_update(autofocus *f, view *v, extent picture, bool is_drawn);
void autofocus_receive(autofocus *f, view *v);

/* If a file's first picture shows next to nothing, the remembered settings give way to automatic ones.
 * `shown_db` is the picture's highest level as it is shown, and `true_db` as it is. */
void autofocus_check_picture(autofocus *f, view *v, double shown_db, double true_db);

#endif
