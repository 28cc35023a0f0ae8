/* The kernels as nvcc compiled them. The build generates the table (cmake/CudaKernels.cmake). */
#ifndef WF_CUDA_IMAGES_H
#define WF_CUDA_IMAGES_H

#include <stddef.h>

#include "shape.h"

typedef struct {
    const char *options;
    const unsigned char *fatbin;
} cuda_image;

/* Ends with a null entry. */
extern const cuda_image wf_cuda_images[];

/* There is an image for every shape chosen under these limits, roomiest first. */
static const group_limits cuda_tiers[] = {{512, 160 * 1024}, {512, 96 * 1024}, {512, 64 * 1024}};

#endif
