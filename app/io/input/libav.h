/* Gives access to FFmpeg's libraries. They take 30 ms to load, so that happens only when a file needs them.
 */
#ifndef WF_IO_LIBAV_H
#define WF_IO_LIBAV_H

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>

#include "error_text.h"

/* FFmpeg 5.1 replaced channel masks by layouts. */
#define HAS_CHANNEL_LAYOUTS (LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(57, 28, 100))
#if HAS_CHANNEL_LAYOUTS
#define SWR_CREATE swr_alloc_set_opts2
#else
#define SWR_CREATE swr_alloc_set_opts
#endif

/* clang-format off */
#define LIBAV_FUNCTIONS(X) \
    X(av_dict_free) X(av_dict_set) X(av_frame_alloc) X(av_frame_free) X(av_frame_move_ref) \
    X(av_free) X(av_log_set_callback) \
    X(av_malloc) X(av_packet_alloc) X(av_packet_free) X(av_packet_unref) X(av_probe_input_buffer) \
    X(av_read_frame) X(av_seek_frame) \
    X(av_strerror) X(avcodec_alloc_context3) X(avcodec_descriptor_get) X(avcodec_find_decoder) \
    X(avcodec_flush_buffers) X(avcodec_free_context) X(avcodec_get_name) X(avcodec_open2) \
    X(avcodec_parameters_to_context) X(avcodec_receive_frame) X(avcodec_send_packet) \
    X(avformat_alloc_context) X(avformat_close_input) X(avformat_find_stream_info) X(avformat_open_input) \
    X(avio_alloc_context) X(avio_context_free) X(SWR_CREATE) X(swr_convert) X(swr_free) \
    X(swr_get_out_samples) X(swr_init) X(swr_set_matrix)
/* clang-format on */

typedef struct {
#define DECLARE_FUNCTION(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
    LIBAV_FUNCTIONS(DECLARE_FUNCTION)
#undef DECLARE_FUNCTION
} libav_functions;

/* These can be called once libav_load has succeeded. */
extern libav_functions libav;

/* Any thread may call this. */
bool libav_load(error_text *error);

/* Returns how many errors the libraries have logged on this thread. Some damage is reported in no other way.
 */
uint64_t libav_logged_errors(void);

typedef struct {
    char text[AV_ERROR_MAX_STRING_SIZE];
} libav_message;

libav_message libav_describe(int code);

bool libav_is_lossy(const AVStream *stream);

/* Returns a negative code, and no decoder, on failure. */
int libav_open_decoder(const AVStream *stream, AVCodecContext **decoder);

typedef struct {
    uint32_t count;
    uint64_t mask; /* It has WAV's bit for each speaker, or is zero if they are unknown. */
} channel_set;

channel_set libav_channels_of(const AVFrame *block);

/* The resampler gives interleaved floats, and is not yet initialised. Returns NULL without memory. */
SwrContext *libav_create_resampler(const AVFrame *from, channel_set from_channels, uint32_t rate,
                                   channel_set channels);

#endif
