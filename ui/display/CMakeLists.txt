pkg_check_modules(DISPLAY REQUIRED IMPORTED_TARGET wayland-client x11)
layer(display ui PkgConfig::DISPLAY)
