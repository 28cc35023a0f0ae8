pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18)

add_library(ui STATIC
  canvas.c damage.c scrolling.c painter.c shades.c units.c ticks.c axes.c lanes.c notes.c waterfall.c report.c
  commands.c cursor.c gestures.c help.c layout.c messages.c meters.c overlays.c overview.c peaks.c popup.c
  screen.c spectrum.c timeline.c toolbar.c wave.c
  meters_view.c scope_view.c spectrogram_view.c spectrum_view.c)
target_include_directories(ui PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/assets)
target_link_libraries(ui PUBLIC dsp PkgConfig::SDL)

# Roboto's digits are all as wide as each other, so numbers do not jitter.
find_path(WAVEFALL_FONT_DIR Roboto-Medium.ttf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF truetype roboto
          DOC "The folder with Roboto-Regular.ttf and Roboto-Medium.ttf")
embed(ui regular_font ${WAVEFALL_FONT_DIR}/Roboto-Regular.ttf)
embed(ui medium_font ${WAVEFALL_FONT_DIR}/Roboto-Medium.ttf)
