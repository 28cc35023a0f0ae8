/* The window's state: turns news and the user's requests into a scene to draw and wishes for the analyser. */
#ifndef WF_APP_SESSION_H
#define WF_APP_SESSION_H

#include "analyser.h"
#include "input/sound.h"
#include "screen.h"

typedef struct {
    settings settings;
    wishes wishes;
    scene scene;
    screen screen;
    bool stale;   /* menus, layout and view have to be worked out again */
    bool repaint; /* more has changed than what moves with the audio */
    bool finished;

    intake_news intake;
    wf_device device;
    problem analysis_trouble;
    sound_list devices;
    const setting *menu_rows[MAX_MENUS];
    input_spec launch_input; /* it stays in the input list, if it is not a device */
    bool may_use_demo;       /* no input was named and none has opened yet */
    problem demo_reason;

    int64_t paused_at;
    double heard_s, clipped_s; /* when there last was any signal, and a clipped sample */
    problem flash;             /* a passing message */
    double flash_until_s;
} session;

/* session.c */
void session_begin(session *s, const settings *chosen, const input_spec *launch_input);
void session_absorb(session *s, const news *n, double now);
void session_request(session *s, ui_request request, double now);
/* Brings the scene and the wishes up to date. Call it before drawing. */
void session_update(session *s, double now);
void session_end(session *s);

/* For the files below. */
void switch_to(session *s, input_spec spec);
void flash(session *s, double now, const char *format, ...) PRINTF_LIKE(3, 4);

/* menus.c */
void build_menus(session *s);
void choose(session *s, uint32_t menu_index, uint32_t choice, double now);

/* status.c: the status line and the notice. */
void write_status(session *s, double now);

/* viewport.c */
void update_view(session *s, double now);
void absorb_columns(session *s, const column_news *n);

#endif
