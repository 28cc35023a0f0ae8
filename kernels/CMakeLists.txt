# The GPU code as data: source for OpenCL and, with the toolkit, compiled images for CUDA.
add_library(kernels OBJECT)
target_include_directories(kernels PUBLIC .)
embed(kernels wf_transform_source dialect.h butterfly.h levels.h passes.h transform.cl)
embed(kernels wf_picture_source dialect.h butterfly.h levels.h reassign.h histogram.h picture.cl)
if(HAVE_CUDA)
  include(${PROJECT_SOURCE_DIR}/cmake/CudaKernels.cmake)
  embed_cuda_kernels(kernels)
endif()
