/* The plans on one GPU share its buffers, kernels and transfer pipeline, whichever driver it has. */
#ifndef WF_GPU_H
#define WF_GPU_H

#include "backend.h"
#include "driver.h"

/* One transfer carries at most this many bytes, which is the largest complex transform. */
#define STAGE_BYTES ((size_t)8 << 20)

typedef enum {
    BUFFER_TWIDDLES,
    BUFFER_RESIDENT_AUDIO, /* This and the next are the two mirrors. */
    BUFFER_TRANSIENT_AUDIO,
    BUFFER_SIGNALS, /* This is a batch's input. */
    BUFFER_BETWEEN, /* This holds complex points between two launches. */
    BUFFER_FRAMES,  /* This holds windowed FFT frames for reassignment. */
    BUFFER_PACKED,  /* This holds their transforms. */
    BUFFER_SPECTRA,
    BUFFER_COLUMNS,
    BUFFER_RESULT, /* There are SLOTS buffers of each of these three kinds. */
    PINNED_IN = BUFFER_RESULT + SLOTS,
    PINNED_OUT = PINNED_IN + SLOTS,
    BUFFERS = PINNED_OUT + SLOTS,
} buffer_name;

typedef struct loaded_kernel loaded_kernel;

/* A mirror is a ring of interleaved audio on the GPU. It holds sample frames `first` up to `end`. */
typedef struct {
    gpu_buffer *buffer;
    uint64_t identity;
    int64_t first, end;
} gpu_mirror;

typedef struct {
    backend backend;
    const gpu_driver *driver;
    gpu_device *device;
    uint64_t memory_limit, memory_used;
    gpu_buffer buffers[BUFFERS]; /* They grow to suit the largest plan. */
    loaded_kernel *kernels;

    uint32_t in_slot, out_slot;
    struct {
        void *to;
        size_t bytes;
    } results[SLOTS]; /* These are being computed or downloaded. */

    /* There are two mirrors, so that other work does not evict a history that plans keep resident. */
    gpu_mirror resident, transient;
} gpu;

/* A transform takes one or two launches. */
typedef struct {
    uint32_t count;
    shape shapes[MAX_LAUNCHES];
    const gpu_kernel *kernels[MAX_LAUNCHES];
} gpu_transform;

/* gpu.c manages memory. A function that returns no status leaves it in g->device->status. */

wf_status wf_gpu_open(const gpu_driver *driver, const wf_device *device, uint64_t memory_limit,
                      workers *threads, gpu **g);
void wf_gpu_close(gpu *g);

/* Makes a buffer at least this large. If it has to grow, it loses its contents. */
void wf_gpu_reserve(gpu *g, gpu_buffer *buffer, size_t bytes);
void wf_gpu_release(gpu *g, gpu_buffer *buffer);

/* Reserves a buffer, fills it and waits. */
void wf_gpu_store(gpu *g, gpu_buffer *buffer, const void *data, size_t bytes);

/* Reserves the shared buffers for transfers of up to these sizes. */
void wf_gpu_reserve_transfers(gpu *g, size_t upload_bytes, size_t result_bytes);

/* gpu_kernels.c loads a kernel once for the life of the GPU. These two return NULL if that fails. A kernel of
 * transform.cl has the given shape, which the driver may not allow. One of picture.cl has a group that the
 * driver allows. */
const gpu_kernel *wf_gpu_transform_kernel(gpu *g, const shape *s, const char *name);
const gpu_kernel *wf_gpu_picture_kernel(gpu *g, const char *name);
void wf_gpu_unload_kernels(gpu *g);

/* Ends the making of a plan. Lack of memory is returned once and then forgotten, so that a smaller plan can
 * work. */
wf_status wf_gpu_end_planning(gpu *g, uint32_t size);

/* gpu_transfer.c uploads the next batch and downloads the last one while a batch is computed. */

/* Queues an upload through pinned memory. Kernels launched later see it. */
void wf_gpu_upload(gpu *g, const gpu_buffer *to, size_t offset, const void *from, size_t bytes);

/* Waits until only the last batch can still be running, and returns where the next one puts its result. */
gpu_buffer *wf_gpu_begin_batch(gpu *g);

/* Holds back further uploads until the last batch has been computed. */
void wf_gpu_hold_uploads(gpu *g);

/* The result reaches `to` by the end of wf_gpu_finish. */
void wf_gpu_end_batch(gpu *g, void *to, size_t bytes);
wf_status wf_gpu_finish(gpu *g);

/* gpu_mirror.c keeps the GPU's copies of audio. Its frames are sample frames. */

/* Returns the mirror for a plan, with room for `least_frames`. A plan that would keep `wanted_frames` gets
 * the resident mirror, with as many of them as the GPU can afford. */
gpu_mirror *wf_gpu_reserve_mirror(gpu *g, uint32_t channels, size_t least_frames, size_t wanted_frames);
int64_t wf_gpu_mirror_capacity(const gpu_mirror *m, const wf_audio *audio);

/* Uploads frames `from` up to `to`. `in_use` is the first frame that the last batch reads. */
void wf_gpu_mirror(gpu *g, gpu_mirror *m, const wf_audio *audio, int64_t from, int64_t to, int64_t in_use);

/* gpu_transform.c launches kernels/transform.cl. */

/* Loads kernel `name` for `size` complex points, and the twiddles that it needs. */
void wf_gpu_plan_transform(gpu *g, gpu_transform *transform, uint32_t size, const char *name);

/* These are the arguments of the kernel transform_frames. */
typedef struct {
    gpu_buffer *signals, *window, *spectra;
    uint64_t start, hop;
    uint32_t signal_count, pitch, count, in_db;
} frame_batch;

void wf_gpu_transform_frames(gpu *g, const gpu_transform *transform, frame_batch batch);
void wf_gpu_transform_points(gpu *g, const gpu_transform *transform, gpu_buffer *in, gpu_buffer *out,
                             uint32_t count, uint32_t inverse);

/* gpu_stft.c does the slow part of making a plan of this size ahead of time. */
wf_status wf_gpu_preload(gpu *g, uint32_t size);

/* These two let another plan use an STFT's spectra on the device. The first comes once for each job. The
 * second begins a batch, transforms as many of the job's FFT frames after the first `done` as fit, leaves
 * their levels in BUFFER_SPECTRA, and returns how many those are. */
void wf_gpu_stft_begin(void *made, const stft_job *job);
size_t wf_gpu_stft_spectra(void *made, const stft_job *job, size_t done);

/* gpu_self_test.c transforms one FFT frame of `size` samples and checks the result. It uses none of the
 * workers, so it may run while another thread does. */
wf_status wf_gpu_self_test(gpu *g, uint32_t size);

/* These make the arguments of a launch. */
#define VALUE(type, x) ((gpu_argument){.value = &(type){x}, .bytes = sizeof(type)})
#define U32(x) VALUE(uint32_t, (uint32_t)(x))
#define BUFFER(buffer) ((gpu_argument){.value = &(buffer)->handle, .bytes = sizeof(buffer)->handle})
#define LAUNCH(g, kernel, groups, ...)                                                             \
    do {                                                                                           \
        const gpu_argument arguments[] = {__VA_ARGS__};                                            \
        (g)->driver->launch((g)->device, kernel, (uint32_t)(groups), arguments, COUNT(arguments)); \
    } while (0)
/* Launches a kernel of picture.cl with a thread for each item. */
#define LAUNCH_ITEMS(g, kernel, items, ...) LAUNCH(g, kernel, CEIL_DIV(items, (kernel)->threads), __VA_ARGS__)

#endif
