#include "stats_file.h"

#include "atomic_file.h"
#include "output/json.h"

const char *input_title(const input_spec *spec, const input_format *format)
{
    return spec->kind == INPUT_FILE     ? spec->path
           : spec->kind == INPUT_SIGNAL ? signal_names[spec->signal.kind]
                                        : format->name;
}

bool write_stats(const char *name, wf_backend backend, const input_spec *spec, const input_format *format,
                 const input_totals *totals, error_text *error)
{
    atomic_file d;
    if (!atomic_file_open(&d, name, 0, error))
        return false;
    cJSON *stats = cJSON_CreateObject();
    cJSON_AddStringToObject(stats, "backend", wf_backend_names[backend]);
    json_add_text(stats, "input", input_title(spec, format));
    cJSON_AddNumberToObject(stats, "sample_rate", format->rate);
    cJSON_AddNumberToObject(stats, "channels", format->channels);
    cJSON_AddNumberToObject(stats, "frames_captured", (double)totals->captured);
    cJSON_AddNumberToObject(stats, "frames_dropped", (double)totals->dropped);
    cJSON_AddNumberToObject(stats, "reconnects", totals->reconnects);
    return atomic_file_close(&d, json_print(d.file, stats) || write_failed(name, error), error);
}
