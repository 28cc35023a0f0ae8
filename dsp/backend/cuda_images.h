/* These are the kernels as nvcc compiled them. cmake/CudaKernels.cmake generates the table. */
#ifndef WF_CUDA_IMAGES_H
#define WF_CUDA_IMAGES_H

#include <stddef.h>

#include "shape.h"

typedef struct {
    const char *options;
    const unsigned char *fatbin;
} cuda_image;

/* The table ends with an entry that is all zeros. */
extern const cuda_image wf_cuda_images[];

/* There is an image for every shape that is chosen under these limits. The largest limits come first. */
static const group_limits cuda_tiers[] = {
    {.threads = 512, .local_bytes = 160 * 1024},
    {.threads = 512, .local_bytes = 96 * 1024},
    {.threads = 512, .local_bytes = 64 * 1024},
};

#endif
