#include "kept_traces.h"

#include <stdlib.h>
#include <string.h>

#include "curve_file.h"
#include "spectrum_draw.h"
#include "text.h"

/* The oldest trace goes when there are too many. */
static void keep(spectrum *s, kept_trace added)
{
    if (s->kept_count == MAX_KEPT_TRACES) {
        wf_curve_free(&s->kept[0].curve);
        s->kept_count--;
        memmove(s->kept, s->kept + 1, s->kept_count * sizeof *s->kept);
    }
    s->kept[s->kept_count++] = added;
}

bool kept_traces_load(spectrum *s, const char *file, error_text *error)
{
    kept_trace loaded;
    if (!load_curve(file, LARGEST_TRACE_MB, &loaded.curve, &loaded.unit, error))
        return false;
    text_copy(loaded.name.text, sizeof loaded.name.text / 2, base_name(file));
    keep(s, loaded);
    return true;
}

/* Gives words such as ", channel 2, held peaks". There are none if there is only one trace. */
static label chosen_trace_name(const spectrum *s)
{
    const label channel =
        s->measurement.readings.lanes > 1 ? label_of(", channel %u", s->lane + 1) : (label){""};
    return label_of("%s%s", channel.text, trace_of_lane(s, s->lane).is_held ? ", held peaks" : "");
}

/* Says so and returns NULL if there is none. */
static const wf_curve *chosen_curve(const view *v)
{
    const spectrum *s = v->state;
    const wf_curve *curve = trace_of_lane(s, s->lane).curve;
    if (curve->count > 0)
        return curve;
    notices_post(v->context->notices, SEVERITY_PLAIN, "There is no spectrum yet.");
    return NULL;
}

void kept_traces_freeze(view *v, int32_t unused)
{
    (void)unused;
    spectrum *s = v->state;
    const wf_curve *curve = chosen_curve(v);
    kept_trace frozen = {.unit = spectrum_unit(s)};
    if (!curve || wf_curve_copy(curve, &frozen.curve) != WF_OK)
        return;
    s->frozen_count++;
    frozen.name = label_of("Frozen %u%s", s->frozen_count, chosen_trace_name(s).text);
    keep(s, frozen);
}

typedef struct {
    path name;
    error_text about;
    label unit;
    wf_curve curve;
    float points[];
} trace_file;

static bool write_trace(void *context, error_text *error)
{
    const trace_file *file = context;
    return save_curve(file->name.text, &file->curve, file->unit.text, file->about.text, error);
}

void kept_traces_save(view *v, int32_t unused)
{
    (void)unused;
    const spectrum *s = v->state;
    file_saver *saver = v->context->saver;
    const wf_curve *curve = chosen_curve(v);
    if (!curve || !file_saver_prepare(saver, ".txt"))
        return;
    const size_t bytes = curve->count * sizeof(float);
    trace_file *file = malloc(sizeof *file + 2 * bytes);
    if (file) {
        file->name = saver->name;
        error_set(&file->about, "%s%s: %s", v->context->timeline->store.format.name,
                  chosen_trace_name(s).text, spectrum_about(v).text);
        file->unit = spectrum_unit(s);
        file->curve =
            (wf_curve){.count = curve->count, .hz = file->points, .db = file->points + curve->count};
        memcpy(file->curve.hz, curve->hz, bytes);
        memcpy(file->curve.db, curve->db, bytes);
    }
    file_saver_start(saver, write_trace, file);
}

void kept_traces_clear(view *v, int32_t unused)
{
    (void)unused;
    spectrum *s = v->state;
    for (uint32_t i = 0; i < s->kept_count; i++)
        wf_curve_free(&s->kept[i].curve);
    s->kept_count = 0;
}
