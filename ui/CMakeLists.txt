pkg_check_modules(UI REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18 libpng libdeflate)
layer(ui dsp PkgConfig::UI)
target_include_directories(ui PRIVATE ${PROJECT_SOURCE_DIR}/assets)
add_subdirectory(display)

# Pango is loaded at run time, so only its headers are used here.
pkg_check_modules(PANGO REQUIRED pangoft2)
target_include_directories(ui SYSTEM PRIVATE ${PANGO_INCLUDE_DIRS})

# Roboto's digits are all as wide as each other, so numbers do not jitter.
find_path(WAVEFALL_FONT_DIR Roboto-Medium.ttf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF truetype roboto
          DOC "The folder with Roboto-Regular.ttf and Roboto-Medium.ttf")
embed(ui regular_font ${WAVEFALL_FONT_DIR}/Roboto-Regular.ttf)
embed(ui medium_font ${WAVEFALL_FONT_DIR}/Roboto-Medium.ttf)
