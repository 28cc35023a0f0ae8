cmake_minimum_required(VERSION 3.22)
project(names C)

find_package(wavefall 0.1 REQUIRED)
add_executable(names names.c)
target_link_libraries(names PRIVATE wavefall::wavefall m)
