# Looks for a CUDA Toolkit that works. If there is one, this sets HAVE_CUDA, CUDA_ARCHITECTURES and CUDA_FATBIN_COMMAND.
# If there is one that does not work, NO_CUDA_REASON is what the program will tell its user.
set(HAVE_CUDA OFF)

# Version 0.1.0 cached its default, which would pass for a choice. Its help text tells the two apart.
get_property(cached_help CACHE WAVEFALL_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
if(cached_help MATCHES "any other from sm_75 on" AND WAVEFALL_CUDA_ARCHITECTURES STREQUAL "80;90")
  unset(WAVEFALL_CUDA_ARCHITECTURES CACHE)
endif()
set(WAVEFALL_CUDA_ARCHITECTURES "" CACHE STRING
    "GPUs that get machine code; empty for 75, 80, 90 and the newest generation that nvcc knows")

# Machine code runs on the later minor versions of its generation, so the newest one needs only its lowest.
function(default_cuda_architectures result)
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE listing ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" known "${listing}")
  set(architectures 75 80 90)
  if(known)
    list(SORT known COMPARE NATURAL)
    list(GET known -1 newest)
    math(EXPR major "${newest} / 10")
    list(FILTER known INCLUDE REGEX "^${major}[0-9]$")
    list(GET known 0 lowest)
    list(APPEND architectures ${lowest})
    list(REMOVE_DUPLICATES architectures)
  endif()
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

# Compiles an empty kernel as the real ones will be compiled. The result is empty, or else says what went wrong.
function(find_cuda_fault result)
  set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/cuda_probe)
  file(WRITE ${probe}.cu "#include <cuda.h>\n__global__ void probe() {}\n")
  execute_process(COMMAND ${CUDA_FATBIN_COMMAND} ${probe}.cu -o ${probe}.fatbin
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  set(fault "")
  if(NOT status EQUAL 0)
    string(STRIP "${output}\n(result: ${status})" fault)
  elseif(NOT CUDAToolkit_FOUND)
    set(fault "The toolkit is older than version 12, or incomplete.")
  endif()
  set(${result} "${fault}" PARENT_SCOPE)
endfunction()

if(NOT WAVEFALL_CUDA)
  return()
endif()
find_package(CUDAToolkit 12)
if(NOT CUDAToolkit_NVCC_EXECUTABLE)
  return()
endif()

set(CUDA_ARCHITECTURES ${WAVEFALL_CUDA_ARCHITECTURES})
if(NOT CUDA_ARCHITECTURES)
  default_cuda_architectures(CUDA_ARCHITECTURES)
endif()
list(TRANSFORM CUDA_ARCHITECTURES PREPEND sm_ OUTPUT_VARIABLE cuda_codes)
list(JOIN cuda_codes , cuda_codes)
set(CUDA_FATBIN_COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -x cu -fatbin -ftz=true -arch=compute_75
    -code=${cuda_codes},compute_75 -Xfatbin=-compress-all)

find_cuda_fault(cuda_fault)
if(cuda_fault STREQUAL "")
  set(HAVE_CUDA ON)
  message(STATUS "CUDA kernels get machine code for ${cuda_codes}")
else()
  set(NO_CUDA_REASON "this copy was built without CUDA, because the CUDA Toolkit could not compile its kernels")
  string(REPLACE "\n" "\n  " cuda_fault "  ${cuda_fault}")
  message(WARNING "Building without CUDA, because ${CUDAToolkit_NVCC_EXECUTABLE} cannot compile the kernels:\n"
                  "${cuda_fault}\n"
                  "NVIDIA GPUs can still run through OpenCL. nvcc needs a g++ that it supports, which "
                  "NVCC_APPEND_FLAGS=-ccbin=g++-N in the environment chooses. -DWAVEFALL_CUDA=OFF silences this warning.")
endif()
