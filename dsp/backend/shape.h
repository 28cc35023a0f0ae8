/* How a transform is laid out on a GPU. kernels/passes.h explains the terms. */
#ifndef WF_SHAPE_H
#define WF_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

/* What one group of threads may use. Any OpenCL GPU offers 256 threads and 32 KB. */
typedef struct {
    uint32_t threads;
    uint32_t local_bytes;
} group_limits;

typedef struct {
    uint32_t size, length, before, points, columns;
    bool halved;
} shape;

enum { MAX_LAUNCHES = 2, MAX_OPTIONS = 128 };

/* The threads in a group of kernels/picture.cl, unless a driver allows fewer, and the format of the options
 * that compile it for a number of threads. */
#define PICTURE_THREADS 64u
#define PICTURE_OPTIONS "-DTHREADS=%u"

/* The launches that transform `size` complex points. Returns how many, or zero if the limits are too tight.
 */
uint32_t wf_choose_shapes(uint32_t size, group_limits limits, shape launches[MAX_LAUNCHES]);

uint32_t wf_shape_threads(const shape *s);
uint32_t wf_shape_local_bytes(const shape *s);

/* The options that compile kernels/transform.cl for this shape. */
void wf_shape_options(const shape *s, char options[MAX_OPTIONS]);

#endif
