pkg_check_modules(IO REQUIRED IMPORTED_TARGET portaudio-2.0 alsa libpulse sndfile>=1.0.31 libcjson soxr)
layer(io dsp PkgConfig::IO)

# These are loaded at run time, so only their headers are used here.
pkg_check_modules(LIBAV REQUIRED libavformat>=58.76 libavcodec libavutil libswresample)
target_include_directories(io SYSTEM PRIVATE ${LIBAV_INCLUDE_DIRS})

# ALSA's pulse plug-in has to find these in the program. devices/pulse_stream.h says why.
target_link_options(io INTERFACE LINKER:--export-dynamic-symbol=pa_stream_new LINKER:--export-dynamic-symbol=snd_pcm_prepare
                                 LINKER:--export-dynamic-symbol=pa_stream_connect_record)
