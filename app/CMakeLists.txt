add_subdirectory(io)
add_subdirectory(analysis)
add_subdirectory(commands)
