#include "stats.h"

#include "draft.h"
#include "json.h"

const char *input_title(const input_spec *spec, const input_format *format)
{
    return spec->kind == INPUT_FILE     ? spec->path
           : spec->kind == INPUT_SIGNAL ? signal_names[spec->signal.kind]
                                        : format->name;
}

bool write_stats(const char *name, wf_backend backend, const input_spec *spec, const input_format *format,
                 const tally *totals, problem *p)
{
    draft d;
    if (!draft_open(&d, name, 0, p))
        return false;
    cJSON *stats = cJSON_CreateObject();
    cJSON_AddStringToObject(stats, "backend", wf_backend_names[backend]);
    json_add_text(stats, "input", input_title(spec, format));
    cJSON_AddNumberToObject(stats, "sample_rate", format->rate);
    cJSON_AddNumberToObject(stats, "channels", format->channels);
    cJSON_AddNumberToObject(stats, "frames_captured", (double)totals->captured);
    cJSON_AddNumberToObject(stats, "frames_dropped", (double)totals->dropped);
    cJSON_AddNumberToObject(stats, "reconnects", totals->reconnects);
    return draft_close(&d, json_print(d.file, stats) || write_failed(name, p), p);
}
