pkg_check_modules(DISPLAY REQUIRED IMPORTED_TARGET dbus-1 wayland-client x11)
layer(display ui PkgConfig::DISPLAY)
