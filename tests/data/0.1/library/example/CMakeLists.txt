cmake_minimum_required(VERSION 3.22)
project(loudest C)

find_package(wavefall 0.1 REQUIRED)
add_executable(loudest loudest.c)
target_link_libraries(loudest PRIVATE wavefall::wavefall m)
