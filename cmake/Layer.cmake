# layer(NAME [LIBRARY...]) makes a static library of the C files in the current folder and its subfolders, apart from
# those that have a CMakeLists.txt of their own. It sees only its own headers and those of the libraries that it
# names, so an include from a layer above does not compile.
function(layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  file(GLOB other_layers */CMakeLists.txt)
  foreach(other IN LISTS other_layers)
    cmake_path(GET other PARENT_PATH folder)
    file(GLOB_RECURSE others ${folder}/*.c)
    list(REMOVE_ITEM sources ${others})
  endforeach()
  list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC .)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()
