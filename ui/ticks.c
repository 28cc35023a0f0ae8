#include "ticks.h"

#include <math.h>
#include <stddef.h>

/* The first of 1, 2, 5, 10, ... times a power of ten that is at least `least`. */
static double round_step(double least)
{
    const double decade = pow(10, floor(log10(least))), ratio = least / decade;
    return decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

static int32_t decimals_for(double step)
{
    return MAX((int32_t)ceil(-log10(step) - 1e-9), 0);
}

/* The multiples of `step` in a range, without labels. */
static ticks multiples(double low, double high, double step)
{
    ticks t = {0};
    for (const double first = ceil(low / step - 1e-6); t.count < MAX_TICKS; t.count++) {
        const double value = (first + t.count) * step;
        if (value > high + 1e-6 * step)
            break;
        t.at[t.count].value = value;
        t.at[t.count].position = (value - low) / (high - low);
    }
    return t;
}

/* Short enough that a round step fits the range, and long enough that MAX_TICKS of them span it. */
static double least_step(double low, double high, double gap)
{
    return (high - low) * CLAMP(gap, 1.0 / (MAX_TICKS - 1), 0.4);
}

static label frequency_label(double hz, double step)
{
    return hz >= 1000 && step >= 100 ? label_of("%gk", hz / 1000) : fixed(hz, decimals_for(step));
}

static void offer(ticks *t, const wf_axis *axis, double hz, label name, double gap)
{
    if (hz < axis->low_hz || hz > axis->high_hz || t->count == MAX_TICKS)
        return;
    const double position = wf_axis_position(axis, hz);
    for (uint32_t i = 0; i < t->count; i++)
        if (fabs(t->at[i].position - position) < gap)
            return;
    uint32_t place = t->count++;
    for (; place > 0 && t->at[place - 1].value > hz; place--)
        t->at[place] = t->at[place - 1];
    t->at[place].value = hz;
    t->at[place].position = position;
    t->at[place].label = name;
}

ticks frequency_ticks(const wf_axis *axis, double gap)
{
    ticks t = {0};
    if (axis->scale == WF_SCALE_LINEAR || axis->high_hz < 5 * axis->low_hz) {
        const double step = round_step(least_step(axis->low_hz, axis->high_hz, 1.5 * gap));
        const ticks even = multiples(axis->low_hz, axis->high_hz, step);
        for (uint32_t i = 0; i < even.count; i++)
            offer(&t, axis, even.at[i].value, frequency_label(even.at[i].value, step), gap);
        return t;
    }

    /* The roundest numbers choose first, and the others need more room. */
    static const struct {
        double digits, room;
    } ranks[] = {{1, 1}, {2, 1}, {5, 1}, {3, 2}, {7, 2}, {1.5, 2}, {4, 2}};
    offer(&t, axis, 0, (label){"0"}, gap);
    for (size_t r = 0; r < COUNT(ranks); r++)
        for (int32_t exponent = 5; exponent >= -7; exponent--) {
            const double hz = ranks[r].digits * pow(10, exponent);
            if (hz >= axis->low_hz && hz <= axis->high_hz)
                offer(&t, axis, hz, frequency_label(hz, pow(10, exponent - (ranks[r].digits == 1.5))),
                      gap * ranks[r].room);
        }
    return t;
}

double note_hz(double note, double a4_hz)
{
    return a4_hz * exp2((note - 57) / 12);
}

bool is_black_key(int32_t note)
{
    return ".#.#..#.#.#."[note % 12] == '#';
}

ticks note_ticks(const wf_axis *axis, double a4_hz, double gap)
{
    static const int32_t ranked[] = {0, 7, 4, 9, 2, 5, 11, 1, 3, 6, 8, 10};
    ticks t = {0};
    for (size_t r = 0; r < COUNT(ranked); r++) {
        for (int32_t note = ranked[r]; note < NOTES; note += 12) {
            const wf_note name = wf_nearest_note(note_hz(note, a4_hz), a4_hz);
            offer(&t, axis, note_hz(note, a4_hz), label_of("%s%d", name.name, name.octave), gap);
        }
    }
    return t.count ? t : frequency_ticks(axis, gap);
}

static double time_step(double from_s, double to_s, double gap)
{
    static const double clock_steps[] = {15, 30, 60, 120, 300, 600, 900, 1800, 3600};
    const double least = least_step(from_s, to_s, gap);
    double step = least <= 10 ? round_step(least) : 3600 * round_step(least / 3600);
    for (size_t i = COUNT(clock_steps); least > 10 && i-- > 0;)
        step = clock_steps[i] >= least ? clock_steps[i] : step;
    return step;
}

ticks time_of_day_ticks(double from_s, double to_s, double gap)
{
    const double step = time_step(from_s, to_s, gap);
    ticks t = multiples(from_s, to_s, step);
    for (uint32_t i = 0; i < t.count; i++)
        t.at[i].label = time_of_day_label(t.at[i].value, decimals_for(step));
    return t;
}

ticks time_ticks(double from_s, double to_s, double gap)
{
    const double step = time_step(from_s, to_s, gap);
    ticks t = multiples(from_s, to_s, step);
    const double extent = fmax(-from_s, to_s);
    for (uint32_t i = 0; i < t.count; i++) {
        const double value = t.at[i].value;
        t.at[i].label = extent > 90 ? clock_label(value, decimals_for(step))
                        : extent < 0.5
                            ? label_of("%s ms", fixed(1000 * value, decimals_for(1000 * step)).text)
                            : label_of("%s s", fixed(value, decimals_for(step)).text);
    }
    return t;
}

ticks level_ticks(double low_db, double high_db, double gap)
{
    const double least = least_step(low_db, high_db, gap);
    const double step = least > 20 ? 20 * ceil(least / 20) : round_step(least);
    ticks t = multiples(low_db, high_db, step);
    for (uint32_t i = 0; i < t.count; i++)
        t.at[i].label = fixed(t.at[i].value, decimals_for(step));
    return t;
}

label note_label(double hz, double a4_hz)
{
    const wf_note note = wf_nearest_note(hz, a4_hz);
    return label_of("%s%d %s%.0f¢", note.name, note.octave, note.cents < -0.5 ? "−" : "+", fabs(note.cents));
}
