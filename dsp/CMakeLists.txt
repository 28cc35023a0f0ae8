pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f)
pkg_check_modules(OPENCL REQUIRED IMPORTED_TARGET OpenCL)
pkg_check_modules(EBUR128 REQUIRED IMPORTED_TARGET libebur128)

file(GLOB sources CONFIGURE_DEPENDS *.c measure/*.c backend/*.c)
list(FILTER sources EXCLUDE REGEX "/(cuda|cuda_absent|list_shapes)\\.c$")
add_library(dsp STATIC ${sources})
target_include_directories(dsp PUBLIC include PRIVATE .)
target_link_libraries(dsp PUBLIC base PRIVATE kernels PkgConfig::EBUR128 PkgConfig::FFTW PkgConfig::OPENCL)

if(HAVE_CUDA)
  target_sources(dsp PRIVATE backend/cuda.c)
  target_include_directories(dsp SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(dsp PRIVATE ${CMAKE_DL_LIBS})
else()
  target_sources(dsp PRIVATE backend/cuda_absent.c)
  if(NO_CUDA_REASON)
    set_source_files_properties(backend/cuda_absent.c PROPERTIES COMPILE_DEFINITIONS "NO_CUDA_REASON=\"${NO_CUDA_REASON}\"")
  endif()
endif()

# The program links this code statically. The same objects make libwavefall, which exports only what WF_API marks.
set_target_properties(dsp kernels PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_options(dsp PRIVATE -fno-semantic-interposition)

add_library(library SHARED $<TARGET_OBJECTS:dsp>)
target_link_libraries(library PRIVATE dsp)
# The SOVERSION counts changes to the binary interface, and is not the project's version. Raise it in each release
# that adds a field to a public struct. Release 0.1 had libwavefall.so.0.1, whose files this one must not replace.
set_target_properties(library PROPERTIES OUTPUT_NAME wavefall EXPORT_NAME wavefall SOVERSION 1)
