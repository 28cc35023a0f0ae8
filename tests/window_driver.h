/* Drives the window's session and its real analysis thread, with memory in place of a display. */
#ifndef WF_TESTS_PILOT_H
#define WF_TESTS_PILOT_H

#include "window/session.h"

typedef struct {
    session session;
    analyser *analyser;
    char line[1024];
} pilot;

/* `arguments` are the command line's, apart by spaces. One pilot at a time. It aborts if it cannot start. */
pilot *pilot_start(const char *arguments);
void pilot_stop(pilot *p);

void pilot_resize(pilot *p, int32_t width, int32_t height, float scale);
void pilot_send(pilot *p, ui_event event);
void pilot_request(pilot *p, ui_request request);
void pilot_set(pilot *p, const char *name, const char *text);

/* Ends with zero. */
void pilot_type(pilot *p, const int32_t *keys);
#define TYPE_KEYS(p, ...) pilot_type(p, (const int32_t[]){__VA_ARGS__, 0})

/* Waits for news and takes it in. */
void pilot_step(pilot *p);

/* Steps until the input has ended and nothing is left to analyse, measure or save. It aborts after a minute.
 */
void pilot_settle(pilot *p);

/* A float WAV that loops these frames up to a length. */
void write_wav(const char *name, uint32_t rate, uint32_t channels, const float *samples, int64_t frames,
               int64_t length);

#endif
