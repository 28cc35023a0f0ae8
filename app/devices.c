/* wavefall devices */
#include "input/sound.h"
#include "output/json.h"
#include "subcommands.h"

enum { MAX_BACKENDS = 64 };

/* What --backend takes to choose it. */
static label backend_id(const wf_device *device)
{
    const char *name = wf_backend_names[device->backend];
    return device->backend == WF_BACKEND_CPU ? label_of("%s", name) : label_of("%s:%u", name, device->index);
}

static void list_sound(const sound_list *list, bool inputs, cJSON *json)
{
    cJSON *array = json ? cJSON_AddArrayToObject(json, inputs ? "inputs" : "outputs") : NULL;
    uint32_t listed = 0;
    if (!json)
        puts(inputs ? "Inputs (--device)" : "\nOutputs");
    for (uint32_t i = 0; i < list->count; i++) {
        const sound_device *device = &list->at[i];
        const uint32_t channels = inputs ? device->inputs : device->outputs;
        const bool is_default = inputs ? device->default_input : device->default_output;
        listed += channels > 0;
        if (channels > 0 && !json) {
            printf("  %-9u %s  (%s, up to %u channel%s%s)\n", i, device->name, device->host_api, channels,
                   channels == 1 ? "" : "s", is_default ? ", default" : "");
        } else if (channels > 0) {
            cJSON *entry = cJSON_CreateObject();
            cJSON_AddNumberToObject(entry, "index", i);
            json_add_text(entry, "name", device->name);
            json_add_text(entry, "host_api", device->host_api);
            cJSON_AddNumberToObject(entry, "channels", channels);
            cJSON_AddNumberToObject(entry, "sample_rate", device->rate);
            cJSON_AddBoolToObject(entry, "default", is_default);
            cJSON_AddItemToArray(array, entry);
        }
    }
    if (!json && listed == 0)
        puts("  none");
}

static void list_backends(cJSON *json)
{
    wf_device devices[MAX_BACKENDS];
    cJSON *array = json ? cJSON_AddArrayToObject(json, "backends") : NULL;
    if (!json)
        puts("\nBack ends (--backend)");
    for (uint32_t i = 0, count = wf_list_devices(devices, MAX_BACKENDS); i < count; i++) {
        const wf_device *device = &devices[i];
        if (!json) {
            const label memory = label_of("  (GPU, %s)", bytes_label((double)device->memory_bytes).text);
            printf("  %-9s %s%s\n", backend_id(device).text, device->name, device->is_gpu ? memory.text : "");
            continue;
        }
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "id", backend_id(device).text);
        cJSON_AddStringToObject(entry, "backend", wf_backend_names[device->backend]);
        json_add_text(entry, "name", device->name);
        cJSON_AddBoolToObject(entry, "gpu", device->is_gpu);
        cJSON_AddItemToArray(array, entry);
    }
}

int run_devices(const arguments *a)
{
    static sound_list list;
    problem p;
    if (!sound_answers(&p)) {
        complain("%s", p.text);
        return EXIT_FAILED;
    }
    sound_devices(&list);
    cJSON *json = a->settings.json ? cJSON_CreateObject() : NULL;
    list_sound(&list, true, json);
    list_sound(&list, false, json);
    list_backends(json);
    return !json || json_print(stdout, json) ? EXIT_DONE : EXIT_FAILED;
}
