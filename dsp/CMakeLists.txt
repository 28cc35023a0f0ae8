pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f)
pkg_check_modules(OPENCL REQUIRED IMPORTED_TARGET OpenCL)
pkg_check_modules(EBUR128 REQUIRED IMPORTED_TARGET libebur128)

add_library(dsp STATIC
  arguments.c audio.c curve.c curve_header.c curve_text.c failure.c fft.c grid.c history.c meter.c mix.c multires.c
  pitch.c pool.c real_fft.c scale.c scope.c stft.c stft_params.c text_number.c text_row.c window.c
  measure/average.c measure/bands.c measure/bandwidth.c measure/calibration.c measure/checks.c measure/ends.c
  measure/fir.c measure/levels.c measure/loudness.c measure/measure.c measure/median_pitch.c measure/onset.c
  measure/sound_level.c measure/split.c measure/sums.c measure/time_domain.c measure/tone.c measure/trace.c
  measure/weighting.c
  backend/binding.c backend/device_search.c backend/engine.c
  backend/cpu_fft.c backend/cpu_interpolate.c backend/cpu_loops.c backend/cpu_scatter.c backend/cpu_stft.c
  backend/cpu_transform.c
  backend/gpu.c backend/gpu_fft.c backend/gpu_kernels.c backend/gpu_mirror.c backend/gpu_self_test.c backend/gpu_stft.c
  backend/gpu_transfer.c backend/gpu_transform.c backend/opencl.c backend/shape.c)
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
