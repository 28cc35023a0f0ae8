/* What all panes share: the stretch of time in view, the selection, the playhead and the cursor. Positions
 * are in frames, or in seconds where their names say so, from the start of the stream or file. */
#ifndef WF_VIEWS_TIMELINE_H
#define WF_VIEWS_TIMELINE_H

#include "audio_store.h"

typedef struct {
    bool is_made;
    double from_s, to_s, low_hz, high_hz;
} selection;

typedef struct {
    store_info store;
    event_log log;
    store_overview overview;
    bool is_stream; /* There is something to pause and record. It is set before the input has opened. */

    bool is_paused;
    bool is_frozen; /* Nothing has been moved since the pause, so live readings stay on show. */
    int64_t paused_at;
    double span;           /* It is zero for the usual one: ten seconds of a stream, or all of a file. */
    double end;            /* The view ends here, unless it is live or shows a whole file. */
    double longest_window; /* The usual live view holds a few of these, or a long FFT would show one smear. */

    selection selection;
    uint32_t selection_serial; /* It changes whenever the selection does. */
    int64_t reset_frame;       /* Live readings leave out the audio before this. */

    double playhead_s;        /* It is NaN if there is none. */
    uint32_t playhead_serial; /* It changes whenever the user moves the playhead. */
    bool is_playing;          /* Whoever clears this stops the sound. */

    double cursor_s, cursor_hz; /* The pointer is here in some pane. Either may be NaN. */
} timeline;

void timeline_init(timeline *t);
void timeline_free(timeline *t);

/* Takes in what is known of the current store, and returns whether that is another one than before. */
bool timeline_follow_store(timeline *t, const store_info *store);
/* Forgets the events and the part of the selection that the history has let go of. Returns whether the whole
 * selection has gone. */
bool timeline_trim(timeline *t);

bool timeline_is_live(const timeline *t);
double timeline_span(const timeline *t);
double timeline_end(const timeline *t);
double timeline_rate(const timeline *t);
/* Returns the nearest frame that there is. */
int64_t timeline_frame_at(const timeline *t, double seconds);

void timeline_pause(timeline *t);
void timeline_go_live(timeline *t);

/* Shows this span up to this end, as nearly as the audio allows. A live view pauses. */
void timeline_show(timeline *t, double span, double end);
/* The anchor is the share of the view's width that stays put. If it is NaN, the selection, the playhead or
 * the middle does. */
void timeline_zoom(timeline *t, double doublings, double anchor);
/* Moves the view by this share of its width. */
void timeline_pan(timeline *t, double share);
void timeline_centre_on(timeline *t, double seconds);
void timeline_show_all(timeline *t);
void timeline_show_end(timeline *t);
void timeline_reset_view(timeline *t);

/* The corners may come in any order. It pauses a live view, and selects nothing if the times are the same. */
void timeline_select(timeline *t, double one_s, double other_s, double one_hz, double other_hz);
/* Also stops playing, and removes the playhead. */
void timeline_deselect(timeline *t);
/* Puts the playhead here, unless the view is live. If something is playing, it goes on from there. */
void timeline_point(timeline *t, double seconds);

/* Returns the one frame that the user is looking at: the cursor, the playhead, the selection's end or the
 * view. INT64_MAX stands for the newest. */
int64_t timeline_moment(const timeline *t);
/* Returns the selection, or else everything. */
audio_range timeline_selected_range(const timeline *t);
/* Returns what live readings cover: the present input, since the last reset. */
audio_range timeline_live_range(const timeline *t);
audio_range timeline_range_in_view(const timeline *t);
/* Returns the selection, or else what is in view. */
audio_range timeline_studied_range(const timeline *t);

#endif
