/* FFTW's measured plans take up to seconds to make, and its estimated ones are only good while the data fits
 * the first-level cache. So a large transform is done as a matrix of small estimated ones: it transforms
 * along the rows, multiplies by twiddles, and transforms across the rows. */
#include "cpu_transform.h"

#include <stdlib.h>

#include "thread.h"

enum {
    BATCH_POINTS = 256,
    LARGEST_BATCHED = 32,
    LARGEST_WHOLE = 8192,
    ROW = 1024,
    ROW_PITCH = ROW + 8, /* A power of two would put a whole column in one cache set. */
    ALIGNMENT = 64,
};

static mutex planner = MUTEX_INITIALIZER;

void wf_lock_planner(void)
{
    mutex_lock(&planner);
}

void wf_unlock_planner(void)
{
    mutex_unlock(&planner);
}

void *wf_cpu_allocate(size_t bytes)
{
    return aligned_alloc(ALIGNMENT, CEIL_DIV(bytes, ALIGNMENT) * ALIGNMENT);
}

static fftwf_plan plan(uint32_t size, uint32_t count, uint32_t stride, uint32_t distance, float2 *in,
                       float2 *out)
{
    const fftwf_iodim points = {.n = (int)size, .is = (int)stride, .os = (int)stride};
    const fftwf_iodim runs = {.n = (int)count, .is = (int)distance, .os = (int)distance};
    wf_lock_planner();
    fftwf_plan made = fftwf_plan_guru_dft(1, &points, 1, &runs, (fftwf_complex *)in, (fftwf_complex *)out,
                                          FFTW_FORWARD, FFTW_ESTIMATE);
    wf_unlock_planner();
    return made;
}

static void execute(fftwf_plan made, float2 *in, float2 *out)
{
    fftwf_execute_dft(made, (fftwf_complex *)in, (fftwf_complex *)out);
}

wf_status wf_cpu_transform_create(cpu_transform *transform, uint32_t size, uint32_t threads)
{
    const uint32_t batch = size <= LARGEST_BATCHED ? BATCH_POINTS / size : 1;
    const uint32_t rows = size > LARGEST_WHOLE ? size / ROW : 1;
    const size_t half = rows > 1 ? (size_t)rows * ROW_PITCH : (size_t)batch * size + 8;
    *transform = (cpu_transform){.size = size,
                                 .batch = batch,
                                 .rows = rows,
                                 .half = half,
                                 .pitch = 2 * half + THREAD_GAP_BYTES / sizeof(float2)};
    transform->workspace = wf_cpu_allocate(transform->pitch * threads * sizeof(float2));
    float2 *in = transform->workspace;
    if (!in)
        return OUT_OF_MEMORY();
    float2 *out = in + half;
    if (rows == 1) {
        transform->along = plan(size, batch, 1, size, in, out);
        return WF_OK;
    }

    transform->along = plan(ROW, 1, 1, ROW, out, in);
    transform->across = plan(rows, ROW, ROW_PITCH, 1, out, out);
    transform->twiddles = wf_cpu_allocate(size * sizeof(float2));
    if (!transform->twiddles)
        return OUT_OF_MEMORY();
    for (uint32_t row = 0; row < rows; row++)
        fill_twiddles(transform->twiddles + (size_t)row * ROW, ROW, 2.0 * row / size);
    return WF_OK;
}

float2 *wf_cpu_transform_input(const cpu_transform *transform, uint32_t worker)
{
    return transform->workspace + worker * transform->pitch;
}

/* Row r gets points r, r + rows, r + 2 rows, ..., a cache line at a time. */
VECTORISED static void split_into_rows(float2 *restrict matrix, const float2 *restrict points, size_t rows)
{
    for (size_t n = 0; n < ROW; n += 8)
        for (size_t row = 0; row < rows; row++)
            for (size_t i = n; i < n + 8; i++)
                matrix[row * ROW_PITCH + i] = points[i * rows + row];
}

VECTORISED static void twiddle(float2 *restrict row, const float2 *restrict bins,
                               const float2 *restrict twiddles)
{
    for (size_t k = 0; k < ROW; k++)
        row[k] = product(bins[k], twiddles[k]);
}

float2 *wf_cpu_transform_run(const cpu_transform *transform, uint32_t worker)
{
    float2 *in = wf_cpu_transform_input(transform, worker), *out = in + transform->half;
    const size_t rows = transform->rows;
    if (rows == 1) {
        execute(transform->along, in, out);
        return out;
    }
    split_into_rows(out, in, rows);
    for (size_t row = 0; row < rows; row++) {
        execute(transform->along, out + row * ROW_PITCH, in);
        twiddle(out + row * ROW_PITCH, in, transform->twiddles + row * ROW);
    }
    execute(transform->across, out, out);
    for (size_t row = 1; row < rows; row++)
        memmove(out + row * ROW, out + row * ROW_PITCH, ROW * sizeof *out);
    return out;
}

void wf_cpu_transform_destroy(cpu_transform *transform)
{
    wf_lock_planner();
    fftwf_destroy_plan(transform->along);
    fftwf_destroy_plan(transform->across);
    wf_unlock_planner();
    free(transform->twiddles);
    free(transform->workspace);
}
