add_library(base STATIC process.c text.c)
target_include_directories(base PUBLIC .)
