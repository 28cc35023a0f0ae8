#include "stats_file.h"

#include "atomic_file.h"
#include "output/json.h"

bool write_stats(const char *name, wf_backend backend, const input_spec *spec, const input_format *format,
                 const input_totals *totals, error_text *error)
{
    atomic_file output;
    if (!atomic_file_open(&output, name, 0, error))
        return false;
    cJSON *stats = cJSON_CreateObject();
    cJSON_AddStringToObject(stats, "backend", wf_backend_names[backend]);
    json_add_text(stats, "input", input_title(spec, format));
    cJSON_AddNumberToObject(stats, "sample_rate", format->rate);
    cJSON_AddNumberToObject(stats, "channels", format->channels);
    cJSON_AddNumberToObject(stats, "frames_captured", (double)totals->captured_frames);
    cJSON_AddNumberToObject(stats, "frames_dropped", (double)totals->dropped_frames);
    cJSON_AddNumberToObject(stats, "reconnects", totals->reconnects);
    const bool ok = json_print(output.file, stats);
    if (!ok)
        write_failed(name, error);
    return atomic_file_close(&output, ok, error);
}
