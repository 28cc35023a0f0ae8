#include "libav.h"

#include "dynamic_library.h"
#include "thread.h"

libav_functions libav;

static error_text load_error;
static _Thread_local uint64_t logged_errors;

static void count_errors(void *context, int level, const char *format, va_list arguments)
{
    (void)context, (void)format, (void)arguments;
    logged_errors += level <= AV_LOG_ERROR;
}

/* The other libraries are found as dependencies of this one. */
static void load(void)
{
#define LIST_FUNCTION(function) {.name = AV_STRINGIFY(function), .pointer = &libav.function},
    static const library_function functions[] = {LIBAV_FUNCTIONS(LIST_FUNCTION)};
    if (dynamic_library_load("libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR), functions,
                             COUNT(functions), &load_error))
        libav.av_log_set_callback(count_errors);
    else
        error_set(&load_error,
                  "it is not a plain WAV, and FFmpeg's libraries do not load (%s); install ffmpeg",
                  load_error.text);
}

bool libav_load(error_text *error)
{
    static once_state once = ONCE_INITIALIZER;
    run_once(&once, load);
    if (has_error(&load_error))
        return FAILED(error, "%s", load_error.text);
    return true;
}

uint64_t libav_logged_errors(void)
{
    return logged_errors;
}

libav_message libav_describe(int code)
{
    libav_message message;
    libav.av_strerror(code, message.text, sizeof message.text);
    return message;
}

bool libav_is_lossy(const AVStream *stream)
{
    const AVCodecDescriptor *codec = libav.avcodec_descriptor_get(stream->codecpar->codec_id);
    return codec && codec->props & AV_CODEC_PROP_LOSSY;
}

int libav_open_decoder(const AVStream *stream, AVCodecContext **decoder)
{
    const AVCodec *codec = libav.avcodec_find_decoder(stream->codecpar->codec_id);
    *decoder = NULL;
    if (!codec)
        return AVERROR_DECODER_NOT_FOUND;
    *decoder = libav.avcodec_alloc_context3(codec);
    if (!*decoder)
        return AVERROR(ENOMEM);
    int code = libav.avcodec_parameters_to_context(*decoder, stream->codecpar);
    (*decoder)->pkt_timebase = stream->time_base;
    if (!libav_is_lossy(stream))
        (*decoder)->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
    if (code >= 0)
        code = libav.avcodec_open2(*decoder, codec, NULL);
    if (code < 0)
        libav.avcodec_free_context(decoder);
    return code;
}

/* The resampler needs a speaker for every channel, so unknown ones are taken in order. */
static uint64_t complete_mask(channel_set channels)
{
    return channels.mask ? channels.mask : UINT64_MAX >> (64 - channels.count);
}

#if HAS_CHANNEL_LAYOUTS

channel_set libav_channels_of(const AVFrame *block)
{
    const AVChannelLayout *layout = &block->ch_layout;
    channel_set channels = {.count = (uint32_t)layout->nb_channels};
    if (layout->order == AV_CHANNEL_ORDER_NATIVE)
        channels.mask = layout->u.mask;
    return channels;
}

static AVChannelLayout layout_of(channel_set channels)
{
    return (AVChannelLayout){.order = AV_CHANNEL_ORDER_NATIVE,
                             .nb_channels = (int)channels.count,
                             .u.mask = complete_mask(channels)};
}

SwrContext *libav_create_resampler(const AVFrame *from, channel_set from_channels, uint32_t rate,
                                   channel_set channels)
{
    AVChannelLayout from_layout = layout_of(from_channels), layout = layout_of(channels);
    SwrContext *resampler = NULL;
    libav.SWR_CREATE(&resampler, &layout, AV_SAMPLE_FMT_FLT, (int)rate, &from_layout, from->format,
                     from->sample_rate, 0, NULL);
    return resampler;
}

#else

channel_set libav_channels_of(const AVFrame *block)
{
    return (channel_set){.count = (uint32_t)block->channels, .mask = block->channel_layout};
}

SwrContext *libav_create_resampler(const AVFrame *from, channel_set from_channels, uint32_t rate,
                                   channel_set channels)
{
    return libav.SWR_CREATE(NULL, (int64_t)complete_mask(channels), AV_SAMPLE_FMT_FLT, (int)rate,
                            (int64_t)complete_mask(from_channels), from->format, from->sample_rate, 0, NULL);
}

#endif
