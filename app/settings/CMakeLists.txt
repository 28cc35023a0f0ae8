pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
layer(settings analysis ui PkgConfig::INIH)
