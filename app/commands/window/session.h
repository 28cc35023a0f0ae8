/* The window's state: turns news and the user's requests into a scene to draw and wishes for the analyser. */
#ifndef WF_COMMANDS_SESSION_H
#define WF_COMMANDS_SESSION_H

#include "async_job.h"
#include "calibration.h"
#include "devices/device_monitor.h"
#include "live/analyser.h"
#include "options/preferences.h"
#include "screen.h"

/* The stretch of time in view, in frames. A live view's end is the newest frame. */
typedef struct {
    double span; /* zero for the usual: ten seconds of a stream, or all of a file */
    double end;
    interval freq; /* as it was before any zoom */
} camera;

/* What a gauge was last asked for. It starts again when the first part changes, and is retuned for the
 * second. */
typedef struct {
    struct {
        int64_t tape, from, to, parts, size, window, beta, bands, mix, channel, hold, smoothing, density,
            period;
    } measured;
    struct {
        int64_t weighting, average;
        uint64_t source_key;
        const calibration_entry *newest_calibration;
    } tuned;
} gauge_key;

typedef struct {
    settings settings;
    wishes wishes;
    scene scene;
    screen screen;
    double now, asked_s; /* the second is when the user last did something */
    bool stale;          /* menus, layout and colours have to be worked out again */
    bool repaint;        /* more has changed than what moves with the audio */
    bool status_changed;
    bool full_screen, hidden, finished;

    intake_news intake;
    wf_device device;
    bool gpu_failed, gpu_skipped;
    double thinned_s; /* when analysis last left frames out */
    error_text analysis_trouble;
    double analysed; /* the share of the view that is final */
    double whole_s;  /* when all of it last was, or the view changed */
    bool blanks;     /* some of it has not even been sketched */
    device_list devices;
    bool was_listing_inputs;
    const setting *menu_rows[MAX_MENUS];
    input_spec last_other;  /* the last file or test signal, which stays in the input list */
    uint32_t chosen_serial; /* of the last input taken from that list, which is remembered if it opens */
    bool clearing;          /* the input list is asking whether to clear the history */
    bool may_use_demo;      /* no input was named and none has opened yet */
    error_text demo_reason;

    camera camera;
    int64_t paused_at;
    bool unsurveyed; /* the selection or its analysis has changed */

    calibration_list calibrations;
    bool is_asking_for_channel; /* The input list is asking which channel a calibration belongs to. */
    path dropped_calibration;   /* That is this file, or without one the stored calibration on offer. */
    gauge_key gauge_keys[GAUGES];
    int64_t reset_frame; /* Live readings leave out the audio before this. */
    int64_t
        spectrum_start; /* Peak hold or an endless average was chosen here. It is negative without them. */
    uint32_t frozen_traces;
    bool frozen;   /* a pause has left the live readings on show */
    bool measured; /* the view's readings are of all that they should be */
    double measured_s, scope_span_s;

    save_news save;
    error_text output_failure; /* the last, to record or to save */
    bool failure_shown;        /* until Esc, or until something else is recorded or saved */
    async_job file_errand, preferences_errand;
    preferences preferences;
    preferences saved_preferences,
        saving_preferences; /* They were so at the last save, and at the current one. */
    bool preferences_changed;

    wf_meter file_meters[WF_MAX_CHANNELS];
    double heard_s, clipped_s; /* when there last was any signal, and a clipped sample */
    error_text flash;          /* a passing message */
    tone flash_tone;
    double flash_until_s;
} session;

/* For the window. Those that take `now` are the ways in; the others go by the last one. */

/* session.c. The session is zeroed but for its preferences. */
void session_begin(session *s, const settings *chosen, const input_spec *launch_input, double now);
void session_absorb(session *s, const news *n, double now);
void session_request(session *s, ui_request request, double now);
/* Brings the scene and the wishes up to date. Call it before drawing. */
void session_update(session *s, double now);
void session_end(session *s);

void switch_to(session *s, input_spec spec);
void open_dropped(session *s, const char *file);

/* status.c: the status line and the notice. */
void flash(session *s, tone t, const char *format, ...) PRINTF_LIKE(3, 4);
void write_status(session *s);
bool is_thinning(const session *s);

#define GPU_FAILED "the GPU has failed, so the CPU has taken over; %.200s"

/* menus.c */
void build_menus(session *s);
void change(session *s, const setting *row, const char *text);
void list_more_menu(session *s);
void fit_range(session *s);
void choose(session *s, uint32_t menu_index, uint32_t choice_index);

/* inputs.c: the input list. */
void build_input_menu(session *s, menu *m);
/* Opens the list with the channels in it, for calibrate_channel. */
void ask_for_channel(session *s);
void choose_input(session *s, uint32_t choice_index);
/* Takes in devices that have come or gone, and keeps an open list on the entry that it was on. */
void follow_devices(session *s);
/* Switches to an input that the user has picked, and remembers it if it opens. */
void take_up_input(session *s, const input_spec *spec);
/* A device or the demo is where the next launch begins. */
void remember_input(session *s, const input_spec *spec, const input_format *format);

/* input_format.c: the rate and channels of the input. */
void choose_rate(session *s, uint32_t rate);
void choose_channels(session *s, uint32_t channels);
/* Raises the rate as far as that helps, or says why the input holds no ultrasound. */
void reach_for_ultrasound(session *s);

/* input_notice.c: what the window says about its input. */
void announce_device(session *s);
/* A sentence that names the microphones that could be chosen instead. */
error_text other_microphones(const session *s);
label format_status(const input_format *format);

/* camera.c */
void move_camera(session *s, ui_request request);
void reset_camera(session *s);
void pause_view(session *s);
void keep_in_view(session *s, double frame);
double view_span(const session *s);
double view_end(const session *s);

/* viewport.c */
void update_view(session *s);
void absorb_columns(session *s, const column_news *n);

/* selecting.c: the selection and the playhead. */
void handle_selection(session *s, ui_request request);
void forget_selection(session *s);
void remeasure(session *s);
void update_survey(session *s);
void absorb_survey(session *s, const survey_news *n);
void absorb_playback(session *s, const play_news *n);
excerpt selected_part(const session *s); /* without a selection, everything */

/* measuring.c: the views other than the spectrogram. */
void update_instruments(session *s);
void absorb_instruments(session *s, const news *n);
void wish_generator(session *s);

/* tracing.c */
void handle_instruments(session *s, ui_request request);
/* Turns a zoom, pan or click into what it means in this view, and returns what is left for the camera. */
ui_request steer_instruments(session *s, ui_request request);
/* Such as ", channel 2, held peaks". It is empty if there is only one trace. */
label chosen_trace_name(const instruments *in);
bool load_trace(session *s, const char *file, error_text *error);

/* calibrating.c */
void recall_calibrations(session *s, const input_format *format);
/* The stored calibration that may be of a channel of this input, if the user says so. NULL if there is none.
 */
stored_calibration *adoptable_calibration(session *s);
/* Offers a file, or with NULL the adoptable calibration, and asks for its channel unless that is clear. */
void offer_calibration(session *s, const char *file);
/* Gives what was offered to this channel, which counts from 1. */
void calibrate_channel(session *s, uint32_t channel);
/* A level of zero forgets a calibration. */
void calibrate_level(session *s, uint32_t calibrator_db);

/* keeping.c: what goes to the disk. */
void start_recording(session *s, path name);
void toggle_recording(session *s);
void save_audio(session *s, excerpt part);
void save_picture(session *s);
void save_trace(session *s);
void remember(session *s, const char *name, const char *text);
void absorb_outputs(session *s, const news *n);
void tend_errands(session *s, bool finishing);

#endif
