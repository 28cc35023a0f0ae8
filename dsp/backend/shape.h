/* A shape says how a transform is laid out on a GPU. kernels/passes.h explains the terms. */
#ifndef WF_SHAPE_H
#define WF_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

/* One group of threads may use this much. Any OpenCL GPU offers 256 threads and 32 KB. */
typedef struct {
    uint32_t threads;
    uint32_t local_bytes;
} group_limits;

typedef struct {
    uint32_t size, length, before, points, columns;
    bool halved;
} shape;

enum { MAX_LAUNCHES = 2, MAX_OPTIONS = 128 };

/* A group of kernels/picture.cl has this many threads, unless a driver allows fewer. The options that compile
 * it for a number of threads have this format. */
#define PICTURE_THREADS 64u
#define PICTURE_OPTIONS "-DTHREADS=%u"

/* Writes the launches that transform `size` complex points. Returns how many, or zero if the limits are too
 * tight. */
uint32_t wf_choose_shapes(uint32_t size, group_limits limits, shape launches[MAX_LAUNCHES]);

uint32_t wf_shape_threads(const shape *s);
uint32_t wf_shape_local_bytes(const shape *s);

/* Writes the options that compile kernels/transform.cl for this shape. */
void wf_shape_options(const shape *s, char options[MAX_OPTIONS]);

#endif
