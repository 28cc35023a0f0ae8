/* Synthesises the test signals. They are the same on every run. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "source.h"

const char *const signal_names[SIGNAL_KINDS] = {"sine", "white", "pink", "sweep", "demo"};

#define TURN (2 * M_PI)
#define SWEEP_S 10.0

enum { PINK_POLES = 10, BLOCKS_PER_SECOND = 200 };

typedef struct {
    double rate, began;
    int64_t frame;
    uint64_t seed;
    double phases[3]; /* These are the oscillators' phases, in turns. */
    double pink_gain, pink_poles[PINK_POLES], pink_zeros[PINK_POLES];
    double pink[WF_MAX_CHANNELS][PINK_POLES];
} synthesiser;

/* Returns uniform noise with the power of a full-scale sine. */
static double white(synthesiser *synth)
{
    synth->seed = synth->seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return ((double)(synth->seed >> 40) / (1 << 23) - 1.0) * sqrt(1.5);
}

/* This filter's poles and zeros alternate and are evenly spaced in pitch, so it falls by 3 dB an octave on
 * average. */
static double colour_pink(synthesiser *synth, double *memory, double x)
{
    for (size_t i = 0; i < PINK_POLES; i++) {
        const double next = x + synth->pink_poles[i] * memory[i];
        x = next - synth->pink_zeros[i] * memory[i];
        memory[i] = next;
    }
    return x;
}

static void design_pink(synthesiser *synth)
{
    /* The last pair is fitted to mend the slope towards Nyquist. */
    const double lowest = 5e-5, step = 4.525;
    for (size_t i = 0; i + 1 < PINK_POLES; i++) {
        synth->pink_poles[i] = exp(-TURN * lowest * pow(step, (double)i));
        synth->pink_zeros[i] = exp(-TURN * lowest * pow(step, (double)i + 0.5));
    }
    synth->pink_poles[PINK_POLES - 1] = -0.236;
    synth->pink_zeros[PINK_POLES - 1] = -0.329;
    double memory[PINK_POLES] = {0}, energy = 0.0;
    for (int32_t i = 0; i < 1 << 14; i++)
        energy += pow(colour_pink(synth, memory, i == 0), 2);
    synth->pink_gain = 1 / sqrt(energy);
}

/* Advances an oscillator and returns its angle. */
static double oscillate(synthesiser *synth, size_t which, double hz)
{
    const double phase = synth->phases[which];
    synth->phases[which] = fmod(phase + hz / synth->rate, 1.0);
    return TURN * phase;
}

/* Sums harmonics that fall off from a resonance, as a voice's do, and that stop short of Nyquist. */
static double voice(synthesiser *synth, size_t which, double hz, double resonance_hz, int32_t harmonics)
{
    const double angle = oscillate(synth, which, hz), twice_cosine = 2 * cos(angle);
    double sum = 0.0, previous = 0.0, current = sin(angle);
    for (int32_t h = 1; h <= harmonics && h * hz < 0.48 * synth->rate; h++) {
        const double off = (h * hz - resonance_hz) / (0.25 * resonance_hz),
                     next = twice_cosine * current - previous;
        sum += current * (1 + 5 / (1 + off * off)) / (h * h + 0.2 * h * h * h);
        previous = current;
        current = next;
    }
    return sum;
}

/* The result rises and falls smoothly while x goes from 0 to 1. */
static double swell(double x)
{
    return x < 1 ? pow(sin(M_PI * x), 2) : 0.0;
}

/* The demo is a sung tune over a bass line, with a bird and a cymbal. */
static double demo(synthesiser *synth, double t)
{
    static const double tune[] = {0, 3, 7, 10, 12, 7, 5, 3}, bass[] = {0, -4, -2, -5};
    const double beat = t / 1.25, within = fmod(beat, 1.0), glide = swell(fmin(within / 0.3, 0.5));
    const size_t note = (size_t)beat;

    const double from = tune[(note + COUNT(tune) - 1) % COUNT(tune)];
    const double semitones =
        from + (tune[note % COUNT(tune)] - from) * glide + 0.4 * within * sin(TURN * 5.5 * t);
    const double singer = 0.10 * (0.25 + 0.75 * swell(within)) *
                          voice(synth, 0, 220 * exp2(semitones / 12), 1500 + 900 * sin(0.9 * t), 24);

    const double pluck = fmod(beat / 2, 1.0), bass_hz = 55 * exp2(bass[note / 2 % COUNT(bass)] / 12);
    const double bass_line = 0.08 * swell(pow(pluck, 0.3)) * voice(synth, 1, bass_hz, 60, 3);

    const double call = fmod(t, 3.3) / 0.16, chirp = fmod(call, 1.0);
    const double bird_hz = 9500 - 4500 * chirp + 300 * floor(call);
    const double bird_level = call < 5 && bird_hz < 0.48 * synth->rate ? swell(chirp / 0.8) : 0;
    const double bird = 0.03 * bird_level * sin(oscillate(synth, 2, bird_hz));

    const double tap = fmod(beat * 2, 1.0);
    const double cymbal = (0.0002 + 0.003 * exp(-30 * tap)) * white(synth);
    return singer + bass_line + bird + cymbal;
}

static double next_tone(synthesiser *synth, const signal_spec *signal)
{
    const double t = (double)synth->frame / synth->rate;
    if (signal->kind == SIGNAL_DEMO)
        return demo(synth, t);
    if (signal->kind == SIGNAL_SINE)
        return sin(oscillate(synth, 0, signal->hz));
    const double top = fmin(20000, 0.45 * synth->rate);
    return sin(oscillate(synth, 0, top * pow(1000, fmod(t / SWEEP_S, 1.0) - 1)));
}

static double next_noise(synthesiser *synth, signal_kind kind, uint32_t channel)
{
    if (kind == SIGNAL_PINK)
        return synth->pink_gain * colour_pink(synth, synth->pink[channel], white(synth));
    return white(synth);
}

/* Waits until these frames would have been captured in real time. */
static void wait_until_due(source *s, int64_t frames)
{
    const synthesiser *synth = s->state;
    const double due = synth->began + (double)(synth->frame + frames) / synth->rate;
    while (!s->stopping && seconds_now() < due)
        thread_event_wait(&s->wake, due - seconds_now());
}

/* Every channel has the same tone, but noise of its own. */
static int64_t generate(source *s, float *samples, int64_t frames)
{
    synthesiser *synth = s->state;
    const signal_spec *signal = &s->spec.signal;
    const uint32_t channels = s->format.channels;
    if (s->spec.watched) {
        frames = MIN(frames, s->format.rate / BLOCKS_PER_SECOND + 1);
        wait_until_due(s, frames);
    }
    const bool is_noise = signal->kind == SIGNAL_WHITE || signal->kind == SIGNAL_PINK;
    const double gain = signal->kind == SIGNAL_DEMO ? 1 : pow(10, signal->dbfs / 20);
    for (int64_t i = 0; i < frames; i++, synth->frame++) {
        if (is_noise) {
            for (uint32_t channel = 0; channel < channels; channel++)
                *samples++ = (float)(gain * next_noise(synth, signal->kind, channel));
        } else {
            const float tone = (float)(gain * next_tone(synth, signal));
            for (uint32_t channel = 0; channel < channels; channel++)
                *samples++ = tone;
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
    const uint32_t rate = spec->rate ? spec->rate : DEFAULT_RATE;
    const uint32_t channels = spec->channels ? spec->channels : MAX(spec->fewest_channels, 1);
    if (!set_format(s, rate, channels))
        return false;
    if (sine && spec->signal.hz >= s->format.rate / 2.0)
        return FAILED(&s->error, "a sine of %g Hz needs a rate above %g; raise --rate", spec->signal.hz,
                      2 * spec->signal.hz);
    synthesiser *synth = calloc(1, sizeof *synth);
    if (!synth)
        return NO_MEMORY(&s->error);
    s->state = synth;
    s->ops = &ops;
    synth->rate = s->format.rate;
    synth->began = seconds_now();
    if (spec->signal.kind == SIGNAL_PINK)
        design_pink(synth);

    if (sine)
        snprintf(s->format.name, NAME_SIZE, "%s %g Hz", titles[SIGNAL_SINE], spec->signal.hz);
    else
        snprintf(s->format.name, NAME_SIZE, "%s", titles[spec->signal.kind]);
    s->format.stream = s->format.urgent = spec->watched;
    s->format.frames = spec->watched ? -1 : INT64_MAX;
    for (size_t from = 0, to = 0; common_rates[from]; from++)
        if (!sine || common_rates[from] > 2 * spec->signal.hz)
            s->format.rates[to++] = common_rates[from];
    return true;
}
