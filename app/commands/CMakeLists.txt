layer(commands views display)

add_executable(wavefall main.c)
target_compile_definitions(wavefall PRIVATE WAVEFALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(wavefall PRIVATE commands)
