#include "reference.h"

#include <fftw3.h>
#include <math.h>

#include "seeded.h"

/* I0(x) is the mean of exp(x cos t) over a turn, which the trapezium rule gets to full precision. */
static double bessel(double x)
{
    static double cosines[33];
    double sum = 0.0;
    for (int32_t i = 0; i <= 32; i++) {
        if (cosines[i] == 0.0)
            cosines[i] = cos(M_PI * i / 32);
        sum += exp(x * cosines[i]) * (i % 32 ? 1.0 : 0.5);
    }
    return sum;
}

static double window_at(wf_window window, double x)
{
    const double c1 = cos(2 * M_PI * x), c2 = 2 * c1 * c1 - 1, c3 = 2 * c1 * c2 - c1, c4 = 2 * c2 * c2 - 1;
    switch (window.kind) {
    case WF_WINDOW_HANN:
        return .5 - .5 * c1;
    case WF_WINDOW_HAMMING:
        return .54 - .46 * c1;
    case WF_WINDOW_BLACKMAN:
        return .42 - .5 * c1 + .08 * c2;
    case WF_WINDOW_BLACKMAN_HARRIS:
        return .35875 - .48829 * c1 + .14128 * c2 - .01168 * c3;
    case WF_WINDOW_NUTTALL:
        return .3635819 - .4891775 * c1 + .1365995 * c2 - .0106411 * c3;
    case WF_WINDOW_FLAT_TOP:
        return .21557895 - .41663158 * c1 + .277263158 * c2 - .083578947 * c3 + .006947368 * c4;
    case WF_WINDOW_KAISER:
        return bessel(2 * window.beta * sqrt(x - x * x));
    default:
        return 1.0;
    }
}

/* These are the scales as their authors publish them. */
static double on_scale(wf_scale scale, double hz)
{
    switch (scale) {
    case WF_SCALE_LOG:
        return log10(hz);
    case WF_SCALE_MEL:
        return 2595 * log10(1 + hz / 700);
    case WF_SCALE_BARK:
        return 26.81 * hz / (1960 + hz) - 0.53;
    case WF_SCALE_ERB:
        return 21.4 * log10(1 + 0.00437 * hz);
    default:
        return hz;
    }
}

/* Returns where a bin lies, in rows from the bottom of the picture. */
static double height_of(const wf_stft_spec *spec, double bin)
{
    const wf_axis *axis = &spec->axis;
    const double low = on_scale(axis->scale, axis->low_hz), high = on_scale(axis->scale, axis->high_hz);
    return (on_scale(axis->scale, bin * spec->rate / spec->size) - low) / (high - low) * spec->rows;
}

static double bin_at(const wf_stft_spec *spec, double height)
{
    double low = 0.0, high = spec->size / 2.0;
    for (int32_t i = 0; i < 60; i++) {
        const double middle = (low + high) / 2;
        if (height_of(spec, middle) < height)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static double sample(const wf_audio *audio, int64_t time, uint32_t channel)
{
    if (time < audio->first || time >= audio->end)
        return 0.0;
    const double value = (double)audio->samples[time % audio->capacity * audio->channels + channel];
    return isfinite(value) ? value : 0.0;
}

static double mixed(const wf_audio *audio, wf_mix mix, int64_t time, uint32_t signal)
{
    if (mix.kind == WF_MIX_MID || mix.kind == WF_MIX_SIDE)
        return (sample(audio, time, 0) + (mix.kind == WF_MIX_MID ? 1 : -1) * sample(audio, time, 1)) / 2;
    return sample(audio, time, mix.kind == WF_MIX_CHANNEL ? mix.channel : signal);
}

typedef struct {
    const wf_stft_spec *spec;
    double *window, window_sum;
    double *frame;
    fftw_complex *spectrum;
    fftw_plan plan;
    double *powers;
} workspace;

static workspace open_workspace(const wf_stft_spec *spec)
{
    const uint32_t size = spec->size;
    workspace w = {.spec = spec,
                   .window = allocate(size, sizeof(double)),
                   .frame = allocate(size, sizeof(double)),
                   .spectrum = allocate(size, sizeof(fftw_complex)),
                   .powers = allocate(size, sizeof(double))};
    w.plan = fftw_plan_dft_r2c_1d((int)size, w.frame, w.spectrum, FFTW_ESTIMATE);
    for (uint32_t i = 0; i < size; i++) {
        w.window[i] = window_at(spec->window, (double)i / size);
        w.window_sum += w.window[i];
    }
    return w;
}

static void close_workspace(workspace *w)
{
    fftw_destroy_plan(w->plan);
    free(w->window);
    free(w->frame);
    free(w->spectrum);
    free(w->powers);
}

static void pool_column(workspace *w, const wf_audio *audio, const wf_grid *grid, int64_t column,
                        uint32_t signal)
{
    const uint32_t half = w->spec->size / 2;
    for (uint32_t f = 0; f < grid->frames; f++) {
        const int64_t tick = grid->origin + (column * grid->frames + f) * grid->hop;
        const int64_t centre = (int64_t)floorl((long double)tick / WF_TICKS_PER_SAMPLE);
        for (uint32_t i = 0; i < 2 * half; i++)
            w->frame[i] = w->window[i] * mixed(audio, w->spec->mix, centre - half + i, signal);
        fftw_execute(w->plan);
        for (uint32_t k = 0; k <= half; k++) {
            const double amplitude =
                hypot(w->spectrum[k][0], w->spectrum[k][1]) * (k == 0 || k == half ? 1 : 2) / w->window_sum;
            const double before = f ? w->powers[k] : 0.0, power = amplitude * amplitude;
            w->powers[k] =
                w->spec->pool == WF_POOL_MEAN ? before + power / grid->frames : fmax(before, power);
        }
    }
}

static double row_power(const workspace *w, uint32_t row)
{
    const wf_stft_spec *spec = w->spec;
    if (spec->rows == 0)
        return w->powers[row];
    const uint32_t first = (uint32_t)ceil(bin_at(spec, row) - 1e-6);
    const double top = bin_at(spec, row + 1) + (row + 1 == spec->rows ? 1e-6 : -1e-6);
    double sum = 0.0, largest = 0.0;
    uint32_t k = first;
    for (; k < top; k++) {
        sum += w->powers[k];
        largest = fmax(largest, w->powers[k]);
    }
    if (k > first)
        return spec->pool == WF_POOL_MEAN ? sum / (k - first) : largest;
    double below;
    const double fraction = modf(bin_at(spec, row + 0.5), &below);
    const double *pair = w->powers + (size_t)below;
    return pow(fmax(pair[0], 1e-20), 1 - fraction) * pow(fmax(pair[1], 1e-20), fraction);
}

static double power_of_level(const wf_stft_spec *spec, float level)
{
    return spec->unit == WF_UNIT_POWER ? (double)level : pow(10, (double)level / 10);
}

double stft_error(const wf_stft_spec *spec, const wf_audio *audio, const wf_grid *grid, int64_t first,
                  size_t count, const float *levels)
{
    const uint32_t size = spec->size, height = spec->rows ? spec->rows : size / 2 + 1;
    const uint32_t lanes = spec->mix.kind == WF_MIX_ALL ? spec->channels : 1;
    const uint32_t merged = spec->mix.kind == WF_MIX_MAX ? spec->channels : 1;
    workspace w = open_workspace(spec);
    double *lane = allocate(height, sizeof *lane);

    double error = 0.0, norm = 0.0;
    for (size_t i = 0; i < count * lanes; i++) {
        for (uint32_t m = 0; m < merged; m++) {
            pool_column(&w, audio, grid, first + (int64_t)(i / lanes), (uint32_t)(i % lanes) + m);
            for (uint32_t row = 0; row < height; row++)
                lane[row] = fmax(m ? lane[row] : 1e-20, row_power(&w, row));
        }
        for (uint32_t row = 0; row < height; row++) {
            const double miss = sqrt(power_of_level(spec, levels[i * height + row])) - sqrt(lane[row]);
            error += miss * miss;
            norm += lane[row];
        }
    }
    close_workspace(&w);
    free(lane);
    return sqrt(error / norm);
}

typedef struct {
    uint32_t column;
    double bin, db;
} histogram_point;

/* Lists the bins on the axis, and the middles of the columns that have none. Returns how many. */
static size_t list_points(const wf_stft_spec *spec, histogram_point *points)
{
    size_t count = 0;
    for (uint32_t column = 0; column < spec->rows; column++) {
        const size_t before = count;
        const double top = bin_at(spec, column + 1);
        for (uint32_t k = (uint32_t)ceil(bin_at(spec, column)); k < top; k++)
            points[count++] = (histogram_point){.column = column, .bin = k};
        if (count == before)
            points[count++] = (histogram_point){.column = column, .bin = bin_at(spec, column + 0.5)};
    }
    return count;
}

static void read_points(const workspace *w, histogram_point *points, size_t count, bool keeps_louder)
{
    for (histogram_point *point = points; point < points + count; point++) {
        const double *pair = w->powers + (size_t)point->bin, fraction = point->bin - floor(point->bin);
        const double db = 10 * log10(pow(pair[0], 1 - fraction) * pow(pair[1], fraction));
        point->db = keeps_louder ? fmax(point->db, db) : db;
    }
}

/* Each of a lane's cells has two counts: of the points that are surely in it, and of those that may be. */
static void count_points(const wf_histogram_spec *spec, const histogram_point *points, size_t count,
                         uint32_t (*bounds)[2])
{
    const double rows_per_db = spec->rows / (spec->high_db - spec->low_db);
    for (const histogram_point *point = points; point < points + count; point++) {
        const int64_t lowest = (int64_t)floor((point->db - 0.01 - spec->low_db) * rows_per_db);
        const int64_t highest = (int64_t)floor((point->db + 0.01 - spec->low_db) * rows_per_db);
        for (int64_t row = lowest < 0 ? 0 : lowest; row <= highest && row < spec->rows; row++) {
            bounds[row * spec->columns + point->column][0] += lowest == highest;
            bounds[row * spec->columns + point->column][1]++;
        }
    }
}

size_t histogram_mismatches(const wf_histogram_spec *spec, const wf_audio *audio, const wf_grid *grid,
                            int64_t first, size_t count, const uint32_t *counts)
{
    const wf_stft_spec spectrum = {.size = spec->size,
                                   .window = spec->window,
                                   .mix = spec->mix,
                                   .rows = spec->columns,
                                   .axis = spec->axis,
                                   .rate = spec->rate};
    const uint32_t lanes = spec->mix.kind == WF_MIX_ALL ? spec->channels : 1;
    const uint32_t merged = spec->mix.kind == WF_MIX_MAX ? spec->channels : 1;
    const size_t lane_cells = (size_t)spec->rows * spec->columns;
    histogram_point *points = allocate(spec->size + spec->columns, sizeof *points);
    uint32_t(*bounds)[2] = allocate(lanes * lane_cells, sizeof *bounds);
    const size_t point_count = list_points(&spectrum, points);
    workspace w = open_workspace(&spectrum);
    for (size_t i = 0; i < count * lanes; i++) {
        for (uint32_t m = 0; m < merged; m++) {
            pool_column(&w, audio, grid, first + (int64_t)(i / lanes), (uint32_t)(i % lanes) + m);
            read_points(&w, points, point_count, m > 0);
        }
        count_points(spec, points, point_count, bounds + i % lanes * lane_cells);
    }
    size_t mismatches = 0;
    for (size_t i = 0; i < lanes * lane_cells; i++)
        mismatches += counts[i] < bounds[i][0] || counts[i] > bounds[i][1];
    close_workspace(&w);
    free(points);
    free(bounds);
    return mismatches;
}

/* Computes one bin of an FFT frame by the definition, with the window moved by `late` samples. */
static void transform_bin(const wf_stft_spec *spec, const double *frame, double bin, double late, double z[2])
{
    z[0] = z[1] = 0;
    for (uint32_t i = 0; i < spec->size; i++) {
        const double value = frame[i] * window_at(spec->window, (i - late) / spec->size);
        const double angle = 2 * M_PI * bin * ((double)i / spec->size - 0.5);
        z[0] += value * cos(angle);
        z[1] -= value * sin(angle);
    }
}

static double turn_between(const double from[2], const double to[2])
{
    return atan2(to[1] * from[0] - to[0] * from[1], to[0] * from[0] + to[1] * from[1]) / (2 * M_PI);
}

/* Frequency and time are how fast the phase turns with time and with frequency. */
static void reassign_frame(const wf_stft_spec *spec, const double *frame, double column, double hop,
                           size_t count, double *powers)
{
    const double nudge = 1e-5, size = spec->size;
    double squares = 0;
    for (uint32_t i = 0; i < spec->size; i++)
        squares += pow(window_at(spec->window, i / size), 2);
    for (uint32_t k = 0; k <= spec->size / 2; k++) {
        double here[2], later[2], higher[2];
        transform_bin(spec, frame, k, 0, here);
        transform_bin(spec, frame, k, nudge, later);
        transform_bin(spec, frame, k + nudge, 0, higher);
        const double delay = -turn_between(here, higher) / nudge * size, x = floor(column + delay / hop);
        const double y = floor(height_of(spec, k + turn_between(here, later) / nudge * size));
        if (fabs(delay) <= size / 2 && x >= 0 && x < (double)count && y >= 0 && y < spec->rows)
            powers[(size_t)(x * spec->rows + y)] += (k == 0 || 2 * k == spec->size ? 2 : 4) *
                                                    (here[0] * here[0] + here[1] * here[1]) /
                                                    (size * squares);
    }
}

double reassignment_error(const wf_stft_spec *spec, const wf_audio *audio, const wf_grid *grid, size_t count,
                          const float *levels)
{
    const double hop = (double)grid->hop / WF_TICKS_PER_SAMPLE,
                 origin = (double)grid->origin / WF_TICKS_PER_SAMPLE;
    const int64_t margin = (int64_t)(spec->size / hop);
    double *powers = allocate(count * spec->rows, sizeof *powers),
           *frame = allocate(spec->size, sizeof *frame);
    for (int64_t f = -margin; f < (int64_t)count + margin; f++) {
        const double centre = floor(origin + (double)f * hop);
        for (uint32_t i = 0; i < spec->size; i++)
            frame[i] = mixed(audio, spec->mix, (int64_t)centre - spec->size / 2 + i, 0);
        reassign_frame(spec, frame, (centre + 0.5 - origin) / hop + 0.5, hop, count, powers);
    }
    double error = 0, total = 0;
    for (size_t i = 0; i < count * spec->rows; i++) {
        error += fabs(power_of_level(spec, levels[i]) - powers[i]) / 2;
        total += powers[i];
    }
    free(powers);
    free(frame);
    return error / total;
}

double fft_error(uint32_t size, wf_direction direction, const wf_complex *in, const wf_complex *out,
                 size_t count)
{
    fftw_complex *points = allocate(size, sizeof *points);
    fftw_plan plan =
        fftw_plan_dft_1d((int)size, points, points, direction == WF_FORWARD ? -1 : 1, FFTW_ESTIMATE);
    const double gain = direction == WF_FORWARD ? 1.0 : 1.0 / size;
    double error = 0.0, norm = 0.0;
    for (size_t t = 0; t < count; t++, in += size, out += size) {
        for (uint32_t i = 0; i < size; i++) {
            points[i][0] = gain * (double)in[i].re;
            points[i][1] = gain * (double)in[i].im;
        }
        fftw_execute(plan);
        for (uint32_t i = 0; i < size; i++) {
            error += pow(points[i][0] - (double)out[i].re, 2) + pow(points[i][1] - (double)out[i].im, 2);
            norm += pow(points[i][0], 2) + pow(points[i][1], 2);
        }
    }
    fftw_destroy_plan(plan);
    free(points);
    return sqrt(error / norm);
}
