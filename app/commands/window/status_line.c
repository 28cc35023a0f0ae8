#include <math.h>

#include "engine.h"
#include "status_text.h"

static status_field field_of(severity level_of_concern, label text)
{
    return (status_field){.text = text, .severity = level_of_concern};
}

static status_field state_field(const status_sources *sources)
{
    const input_report *in = &sources->input->report;
    const output_control *output = sources->output;
    const recorder_status *recorder_now = &output->recorded.status;
    const timeline *t = sources->focused->context->timeline;
    const char *listening = t->is_paused && in->state == INPUT_RUNNING ? ", still listening" : "";
    if (output->is_recording && (in->is_lost || in->state == INPUT_FAILED))
        return field_of(SEVERITY_ALARM, label_of("The recording waits for input"));
    if (in->is_lost)
        return field_of(SEVERITY_ALARM, label_of("Waiting for the input"));
    if (output->is_recording && *recorder_now->file)
        return field_of(SEVERITY_ALARM,
                        label_of("Recording %s to %.40s, %s free", clock_label(recorder_now->seconds, 0).text,
                                 recorder_now->file, bytes_label(recorder_now->free_bytes).text));
    if (output_control_is_saving_audio(output))
        return field_of(SEVERITY_GOOD, label_of("Saving, %.0f%%", 100 * output->saved.done));
    if (t->selection.is_made)
        return field_of(SEVERITY_GOOD,
                        label_of("%s selected%s",
                                 duration_label(t->selection.to_s - t->selection.from_s).text, listening));
    if (in->state == INPUT_ENDED && t->is_stream && !in->is_over)
        return field_of(SEVERITY_CAUTION,
                        label_of(in->spec.kind == INPUT_NONE ? "Not listening" : "The input has ended"));
    if (t->is_paused)
        return field_of(SEVERITY_GOOD, label_of("Paused%s", listening));
    if (in->spec.kind == INPUT_SIGNAL)
        return field_of(SEVERITY_CAUTION, label_of("Test signal, not a microphone"));
    return (status_field){0};
}

static status_field generator_field(const settings *chosen)
{
    if (chosen->generator.kind == SIGNAL_OFF)
        return (status_field){0};
    return field_of(SEVERITY_CAUTION, label_of("Playing %s at %s dBFS; Esc stops",
                                               setting_label(chosen, SETTING(generator)).text,
                                               fixed(generator_for(chosen).dbfs, 0).text));
}

static status_field format_field(const input_format *format)
{
    label text = label_of("%s, %u ch", hz_label(format->rate).text, format->channels);
    if (format->resampled_band_hz > 0)
        text = label_of("%s, resampled: real up to %s", text.text, hz_label(format->resampled_band_hz).text);
    return field_of(SEVERITY_PLAIN, text);
}

static status_field graph_rate_field(const input_report *in)
{
    if (!in->format.forces_graph_rate || in->state != INPUT_RUNNING || in->is_lost)
        return (status_field){0};
    return field_of(SEVERITY_CAUTION, label_of("PipeWire held at %s", hz_label(in->format.graph_rate).text));
}

static status_field view_field(const view *v)
{
    error_text text = {0};
    if (v->type->describe)
        v->type->describe(v, false, &text);
    return field_of(SEVERITY_PLAIN, label_of("%.90s", text.text));
}

static status_field engine_field(const analysis_health *health)
{
    const engine_report *engine = &health->engine;
    if (health->is_slow)
        return field_of(SEVERITY_GOOD, label_of("Analysing, %.0f%%", floor(100 * health->tasks.status.done)));
    const label name = label_of("%s: %.40s", backend_titles[engine->device.backend], engine->device.name);
    if (has_error(&engine->failure))
        return field_of(SEVERITY_CAUTION, label_of("%s, since the GPU failed", name.text));
    if (has_error(&engine->skipped))
        return field_of(SEVERITY_CAUTION, label_of("%s, since a GPU does not start", name.text));
    return field_of(SEVERITY_PLAIN, name);
}

static status_field dropped_field(const input_report *in)
{
    const int64_t dropped = in->totals.dropped_frames;
    if (!in->store.format.stream)
        return (status_field){0};
    return field_of(dropped > 0 ? SEVERITY_ALARM : SEVERITY_PLAIN,
                    label_of("%lld frames dropped", (long long)dropped));
}

static status_field length_field(const store_info *store)
{
    const double seconds = (double)(store_info_end(store) - store->first) / store->format.rate;
    if (store->format.stream)
        return field_of(SEVERITY_PLAIN, label_of("%s of history", clock_label(floor(seconds), 0).text));
    return field_of(SEVERITY_PLAIN, duration_label(seconds));
}

void write_status_line(status_field fields[STATUS_FIELDS], const status_sources *sources)
{
    const input_report *in = &sources->input->report;
    size_t count = 0;
    fields[count++] = state_field(sources);
    fields[count++] = generator_field(sources->focused->settings);
    if (in->store.id != 0) {
        fields[count++] = format_field(&in->store.format);
        fields[count++] = graph_rate_field(in);
        fields[count++] = view_field(sources->focused);
        fields[count++] = engine_field(sources->health);
        fields[count++] = dropped_field(in);
        fields[count++] = length_field(&in->store);
    }
    if (in->totals.unusable_samples > 0)
        fields[count++] = field_of(
            SEVERITY_CAUTION, label_of(UNUSABLE_SAMPLES, (unsigned long long)in->totals.unusable_samples));
    while (count < STATUS_FIELDS)
        fields[count++] = (status_field){0};
}
