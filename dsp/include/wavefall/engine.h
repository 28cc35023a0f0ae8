/* An engine is the hardware that plans run on. An engine and its plans are for one thread at a time;
 * separate engines are independent. */
#ifndef WAVEFALL_ENGINE_H
#define WAVEFALL_ENGINE_H

#include <stdbool.h>
#include <stdint.h>

#include <wavefall/status.h>

typedef enum {
    WF_BACKEND_AUTO,
    WF_BACKEND_CUDA,
    WF_BACKEND_OPENCL,
    WF_BACKEND_CPU,
    WF_BACKEND_COUNT
} wf_backend;

/* The names are "auto", "cuda", "opencl" and "cpu". */
WF_API extern const char *const wf_backend_names[WF_BACKEND_COUNT];

typedef struct {
    wf_backend backend;
    uint32_t index; /* Each back end numbers its devices from zero. */
    char name[128];
    bool is_gpu;
    uint64_t memory_bytes; /* This is zero for the CPU back end. */
} wf_device;

/* Describes up to `capacity` devices, CUDA's first and the CPU last, and returns how many. */
WF_API uint32_t wf_list_devices(wf_device *devices, uint32_t capacity);

/* Returns WF_OK if the back end lists any device. Otherwise wf_last_error gives the cause, and the status is
 * WF_DEVICE_FAILED for a driver that is installed but unusable, or else WF_NO_DEVICE. */
WF_API wf_status wf_check_backend(wf_backend kind);

/* Starts a device from wf_list_devices, runs a small transform on it and checks the result. This can take a
 * second or more. */
WF_API wf_status wf_check_device(const wf_device *device);

/* A spec that is all zeros is valid, and gives an automatic engine on every core. */
typedef struct {
    wf_backend backend;
    /* It takes CUDA or OpenCL device `index`. Otherwise it takes the first that works, GPUs before others. */
    bool indexed;
    uint32_t index;
    uint32_t threads;      /* It uses at most this many CPU threads, or one for each core if this is zero. */
    uint64_t memory_limit; /* It uses at most this many bytes of device memory, unless this is zero. */
    /* A named GPU that has worked and then fails gives way to the CPU, as an automatic one does. */
    bool falls_back;
} wf_engine_spec;

typedef struct wf_engine wf_engine;

/* Opens an engine, which the caller closes. A named back end that cannot start is an error. WF_BACKEND_AUTO
 * opens at once, on the CPU. */
WF_API wf_status wf_engine_open(const wf_engine_spec *spec, wf_engine **engine);

/* Has an automatic engine try each CUDA device and then each OpenCL GPU in the background, until one computes
 * a transform correctly. Its plans move over when that is ready, and back if it fails; a run that moves
 * allocates. Starting takes up to a second, so call this only for longer work. It does nothing on other
 * engines or a second time. */
WF_API void wf_engine_accelerate(wf_engine *engine);

/* The function is called often, from several threads at once, so it has to be quick and thread-safe. Once it
 * has returned true it must go on doing so until the call that it cancels has returned. */
typedef struct {
    bool (*is_requested)(void *context);
    void *context;
} wf_cancellation;

/* Lets spectra and measurements on this engine end early with WF_CANCELLED. Their levels are then undefined,
 * and a measurement can only be destroyed. All zeros removes it. */
WF_API void wf_engine_set_cancellation(wf_engine *engine, wf_cancellation cancellation);

/* Returns the device that ran last, or that will run first. NULL gives a device that is all zeros. */
WF_API const wf_device *wf_engine_device(const wf_engine *engine);

/* Returns why the engine left its GPU for the CPU. The text is empty if it has not, and for NULL. */
WF_API const char *wf_engine_failure(const wf_engine *engine);

/* Returns why GPUs that are present were passed over, as "NAME: cause", with "; " between several. The text
 * is empty if none was, if the machine has no GPU or driver, while an automatic engine is still searching,
 * and for NULL. It lasts as long as the engine. */
WF_API const char *wf_engine_skipped(const wf_engine *engine);

/* Closes an engine whose plans and measurements have been destroyed. It waits for a GPU that is still
 * starting. This accepts NULL. */
WF_API void wf_engine_close(wf_engine *engine);

#endif
