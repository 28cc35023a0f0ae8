/* Pitch: its track over the spectrogram, a keyboard for an axis, and a tuner. */
#ifndef WF_UI_NOTES_H
#define WF_UI_NOTES_H

#include "waterfall.h"

void draw_pitch_track(const painter *p, box plot, int32_t gap, const waterfall *w,
                      const theme_colours *colours);

/* `b` is to the left of a lane and as tall. */
void draw_keyboard(const painter *p, box b, const wf_axis *axis, double a4_hz);

/* It goes at the top of `b`. A pitch of zero is none. */
void draw_tuner(const painter *p, box b, double hz, double a4_hz);

#endif
