/* Test signals. They are the same on every run. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "source.h"

const char *const signal_names[SIGNAL_KINDS] = {"sine", "white", "pink", "sweep", "demo"};

#define TURN (2 * M_PI)
#define SWEEP_S 10.0

enum { PINK_POLES = 10 };

typedef struct {
    double rate, began;
    int64_t frame;
    uint64_t seed;
    double phases[3]; /* in turns */
    double pink_gain, pink_poles[PINK_POLES], pink_zeros[PINK_POLES];
    double pink[WF_MAX_CHANNELS][PINK_POLES];
} synthesiser;

/* Uniform, with the power of a full-scale sine. */
static double white(synthesiser *g)
{
    g->seed = g->seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return ((double)(g->seed >> 40) / (1 << 23) - 1.0) * sqrt(1.5);
}

/* A pole and a zero in turn, evenly spaced in pitch, fall by 3 dB an octave on average. */
static double colour_pink(synthesiser *g, double *memory, double x)
{
    for (size_t i = 0; i < PINK_POLES; i++) {
        const double next = x + g->pink_poles[i] * memory[i];
        x = next - g->pink_zeros[i] * memory[i];
        memory[i] = next;
    }
    return x;
}

static void design_pink(synthesiser *g)
{
    /* The last pair is fitted to mend the slope towards Nyquist. */
    const double lowest = 5e-5, step = 4.525;
    for (size_t i = 0; i + 1 < PINK_POLES; i++) {
        g->pink_poles[i] = exp(-TURN * lowest * pow(step, (double)i));
        g->pink_zeros[i] = exp(-TURN * lowest * pow(step, (double)i + 0.5));
    }
    g->pink_poles[PINK_POLES - 1] = -0.236;
    g->pink_zeros[PINK_POLES - 1] = -0.329;
    double memory[PINK_POLES] = {0}, energy = 0.0;
    for (int32_t i = 0; i < 1 << 14; i++)
        energy += pow(colour_pink(g, memory, i == 0), 2);
    g->pink_gain = 1 / sqrt(energy);
}

/* Advances an oscillator and returns its angle. */
static double oscillate(synthesiser *g, size_t which, double hz)
{
    const double phase = g->phases[which];
    g->phases[which] = fmod(phase + hz / g->rate, 1.0);
    return TURN * phase;
}

/* Harmonics that fall off from a resonance, as a voice's do, and stop short of Nyquist. */
static double voice(synthesiser *g, size_t which, double hz, double resonance_hz, int32_t harmonics)
{
    const double angle = oscillate(g, which, hz), twice_cosine = 2 * cos(angle);
    double sum = 0.0, previous = 0.0, current = sin(angle);
    for (int32_t h = 1; h <= harmonics && h * hz < 0.48 * g->rate; h++) {
        const double off = (h * hz - resonance_hz) / (0.25 * resonance_hz),
                     next = twice_cosine * current - previous;
        sum += current * (1 + 5 / (1 + off * off)) / (h * h + 0.2 * h * h * h);
        previous = current;
        current = next;
    }
    return sum;
}

/* Rises and falls smoothly while x goes from 0 to 1. */
static double swell(double x)
{
    return x < 1 ? pow(sin(M_PI * x), 2) : 0.0;
}

/* A sung tune over a bass line, with a bird and a cymbal. */
static double demo(synthesiser *g, double t)
{
    static const double tune[] = {0, 3, 7, 10, 12, 7, 5, 3}, bass[] = {0, -4, -2, -5};
    const double beat = t / 1.25, within = fmod(beat, 1.0), glide = swell(fmin(within / 0.3, 0.5));
    const size_t note = (size_t)beat;
    const double from = tune[(note + COUNT(tune) - 1) % COUNT(tune)];
    const double semitones =
        from + (tune[note % COUNT(tune)] - from) * glide + 0.4 * within * sin(TURN * 5.5 * t);
    const double pluck = fmod(beat / 2, 1.0), call = fmod(t, 3.3) / 0.16, chirp = fmod(call, 1.0),
                 tap = fmod(beat * 2, 1.0);
    const double bird_hz = 9500 - 4500 * chirp + 300 * floor(call);

    return 0.10 * (0.25 + 0.75 * swell(within)) *
               voice(g, 0, 220 * exp2(semitones / 12), 1500 + 900 * sin(0.9 * t), 24) +
           0.08 * swell(pow(pluck, 0.3)) * voice(g, 1, 55 * exp2(bass[note / 2 % COUNT(bass)] / 12), 60, 3) +
           0.03 * (call < 5 && bird_hz < 0.48 * g->rate ? swell(chirp / 0.8) : 0) *
               sin(oscillate(g, 2, bird_hz)) +
           (0.0002 + 0.003 * exp(-30 * tap)) * white(g);
}

static double next_tone(synthesiser *g, const signal_spec *signal)
{
    const double t = (double)g->frame / g->rate;
    if (signal->kind == SIGNAL_DEMO)
        return demo(g, t);
    if (signal->kind == SIGNAL_SINE)
        return sin(oscillate(g, 0, signal->hz));
    const double top = fmin(20000, 0.45 * g->rate);
    return sin(oscillate(g, 0, top * pow(1000, fmod(t / SWEEP_S, 1.0) - 1)));
}

static int64_t generate(source *s, float *samples, int64_t frames)
{
    synthesiser *g = s->state;
    const signal_spec *signal = &s->spec.signal;
    if (s->spec.watched) {
        frames = MIN(frames, s->format.rate / 200 + 1);
        const double due = g->began + (double)(g->frame + frames) / g->rate;
        while (!s->stopping && seconds_now() < due)
            thread_event_wait(&s->wake, due - seconds_now());
    }
    const bool noise = signal->kind == SIGNAL_WHITE || signal->kind == SIGNAL_PINK;
    const double gain = signal->kind == SIGNAL_DEMO ? 1 : pow(10, signal->dbfs / 20);
    for (int64_t i = 0; i < frames; i++, g->frame++) {
        const double tone = noise ? 0.0 : next_tone(g, signal);
        for (uint32_t c = 0; c < s->format.channels; c++) {
            const double x = noise ? white(g) : tone;
            *samples++ =
                (float)(gain *
                        (signal->kind == SIGNAL_PINK ? g->pink_gain * colour_pink(g, g->pink[c], x) : x));
        }
    }
    return frames;
}

static void close_signal(source *s)
{
    free(s->state);
}

bool open_signal(source *s)
{
    static const source_ops ops = {.read = generate, .close = close_signal};
    static const char *const titles[SIGNAL_KINDS] = {"Sine", "White noise", "Pink noise", "Sweep",
                                                     "Demo signal"};
    const input_spec *spec = &s->spec;
    const bool sine = spec->signal.kind == SIGNAL_SINE;
    if (!set_format(s, spec->rate ? spec->rate : DEFAULT_RATE,
                    spec->channels ? spec->channels : MAX(spec->fewest_channels, 1)))
        return false;
    if (sine && spec->signal.hz >= s->format.rate / 2.0)
        return FAILED(&s->error, "a sine of %g Hz needs a rate above %g; raise --rate", spec->signal.hz,
                      2 * spec->signal.hz);
    synthesiser *g = s->state = calloc(1, sizeof *g);
    if (!g)
        return NO_MEMORY(&s->error);
    s->ops = &ops;
    g->rate = s->format.rate;
    g->began = seconds_now();
    if (spec->signal.kind == SIGNAL_PINK)
        design_pink(g);

    snprintf(s->format.name, NAME_SIZE, sine ? "%s %g Hz" : "%s", titles[spec->signal.kind], spec->signal.hz);
    s->format.stream = s->format.urgent = spec->watched;
    s->format.frames = spec->watched ? -1 : INT64_MAX;
    for (size_t from = 0, to = 0; common_rates[from]; from++)
        if (!sine || common_rates[from] > 2 * spec->signal.hz)
            s->format.rates[to++] = common_rates[from];
    return true;
}
