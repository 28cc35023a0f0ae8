pkg_check_modules(APP REQUIRED IMPORTED_TARGET portaudio-2.0 alsa libpulse sndfile>=1.0.31 libpng libdeflate libcjson inih soxr
                  wayland-client x11)
# These are loaded at run time, so only their headers are used here.
pkg_check_modules(LIBAV REQUIRED libavformat>=58.76 libavcodec libavutil libswresample)

# Everything but main, so that tests can link it.
add_library(app STATIC
  audio_store.c bell.c calibration.c curves.c devices.c engine.c envelope.c errand.c feed.c gaps.c interrupt.c
  measure_run.c problem.c ring.c
  display/desktop.c display/display.c display/keyboard.c display/present_renderer.c display/present_surface.c
  display/present_wayland.c display/wayland.c display/x11.c
  input/bytes.c input/converter.c input/decoder.c input/file.c input/file_version.c input/input.c input/libav.c
  input/ogg_pages.c input/packet_queue.c input/relay.c input/signal.c input/stream.c
  input/tags.c input/track.c input/wav.c
  io/alsa_cards.c io/capture.c io/capture_format.c io/capture_open.c io/device_identity.c io/device_list.c
  io/device_lookup.c io/device_monitor.c io/device_probe.c io/loss_detector.c io/pipewire_rate.c
  io/pulse_stream.c io/sound_server.c io/sound_stream.c io/sound_thread.c
  live/analyser.c live/closeup.c live/columns.c live/gauge.c live/generator.c live/intake.c live/logbook.c
  live/playback.c live/pooling.c live/probe.c live/reader.c live/saver.c live/shelf.c live/survey.c live/tape.c
  options/arguments.c options/derive.c options/help.c options/preferences.c options/presets.c
  options/settings.c options/stored_calibrations.c options/values.c
  output/claims.c output/csv.c output/draft.c output/image.c output/json.c output/npy.c output/paths.c
  output/player.c output/recorder.c output/stats.c output/table.c output/take.c
  batch/batch.c batch/findings.c batch/measure.c batch/numbers.c batch/pass.c batch/picture.c batch/progress.c
  batch/render.c batch/strips.c
  window/calibrating.c window/camera.c window/inputs.c window/keeping.c window/measuring.c
  window/input_format.c window/input_notice.c window/menus.c window/selecting.c window/session.c window/status.c window/tracing.c
  window/viewport.c window/window.c)
target_include_directories(app PUBLIC .)
target_include_directories(app SYSTEM PRIVATE ${LIBAV_INCLUDE_DIRS})
target_link_libraries(app PUBLIC base ui PkgConfig::APP ${CMAKE_DL_LIBS})
# ALSA's pulse plug-in has to find these in the program. io/pulse_stream.h says why.
target_link_options(app INTERFACE LINKER:--export-dynamic-symbol=pa_stream_new LINKER:--export-dynamic-symbol=snd_pcm_prepare
                                  LINKER:--export-dynamic-symbol=pa_stream_connect_record)

add_executable(wavefall main.c)
target_compile_definitions(wavefall PRIVATE WAVEFALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(wavefall PRIVATE app)
