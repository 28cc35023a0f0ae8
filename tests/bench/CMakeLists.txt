add_library(harness STATIC harness.c)
target_link_libraries(harness PUBLIC reference)

pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f)
add_executable(bench-cpu cpu.c)
target_link_libraries(bench-cpu PRIVATE harness PkgConfig::FFTW)

add_executable(bench-jobs jobs.c)
target_link_libraries(bench-jobs PRIVATE harness)

add_executable(bench-window window.c)
target_link_libraries(bench-window PRIVATE harness window-driver)

if(NOT HAVE_CUDA)
  return()
endif()

set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
set(CMAKE_CUDA_ARCHITECTURES 75-virtual ${CUDA_ARCHITECTURES})
enable_language(CUDA)
add_executable(bench-gpu gpu.c peers.cu)
target_include_directories(bench-gpu PRIVATE ${PROJECT_SOURCE_DIR}/kernels)
set_source_files_properties(peers.cu PROPERTIES COMPILE_DEFINITIONS VKFFT_BACKEND=1)
target_link_libraries(bench-gpu PRIVATE harness CUDA::cufft CUDA::nvrtc CUDA::cuda_driver)

set(callbacks ${CMAKE_CURRENT_BINARY_DIR}/peer_callbacks.fatbin)
add_custom_command(
  OUTPUT ${callbacks}
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -dc -fatbin -gencode=arch=compute_75,code=lto_75
          ${CMAKE_CURRENT_SOURCE_DIR}/peer_callbacks.cu -o ${callbacks}
  DEPENDS peer_callbacks.cu peer_job.cuh
  VERBATIM)
embed(bench-gpu peer_callbacks ${callbacks})
