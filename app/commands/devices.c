/* wavefall devices */
#include "command.h"
#include "devices/device_monitor.h"
#include "engine.h"
#include "output/json.h"

enum { MAX_BACKENDS = 64 };

/* Returns what --backend takes to choose the device. */
static label backend_id(const wf_device *device)
{
    const char *name = wf_backend_names[device->backend];
    return device->backend == WF_BACKEND_CPU ? label_of("%s", name) : label_of("%s:%u", name, device->index);
}

static label format_label(const sound_device *device, sound_direction direction)
{
    const uint32_t channels = device->channels[direction];
    const char *plural = channels == 1 ? "" : "s";
    if (device->is_busy[direction])
        return label_of("in use by another program");
    if (device->kind == DEVICE_DIRECT)
        return label_of("up to %u channel%s", channels, plural);
    return label_of("%s, %u channel%s", hz_label(device->rate).text, channels, plural);
}

static const char *system_name(const device_list *list, const sound_device *device)
{
    return device->kind != DEVICE_DIRECT && list->server.is_pipewire ? "PipeWire" : device->identity.host_api;
}

static void print_sound_devices(const device_list *list, sound_direction direction, const char *heading)
{
    bool found_any = false;
    puts(heading);
    for (uint32_t i = 0; i < list->count; i++) {
        const sound_device *device = &list->at[i];
        if (!device_serves(device, direction))
            continue;
        printf("  %-9u %s  (%s, %s%s)\n", i, device->identity.name, system_name(list, device),
               format_label(device, direction).text, device->is_default[direction] ? ", default" : "");
        found_any = true;
    }
    if (!found_any)
        puts("  none");
}

static void add_sound_devices(const device_list *list, sound_direction direction, cJSON *array)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const sound_device *device = &list->at[i];
        if (!device_serves(device, direction))
            continue;
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddNumberToObject(entry, "index", i);
        json_add_text(entry, "name", device->identity.name);
        json_add_text(entry, "id", device->identity.id);
        json_add_text(entry, "host_api", system_name(list, device));
        cJSON_AddNumberToObject(entry, "channels", device->channels[direction]);
        cJSON_AddNumberToObject(entry, "sample_rate", device->rate);
        cJSON_AddBoolToObject(entry, "default", device->is_default[direction]);
        cJSON_AddBoolToObject(entry, "monitor", device->kind == DEVICE_MONITOR);
        cJSON_AddBoolToObject(entry, "busy", device->is_busy[direction]);
        cJSON_AddItemToArray(array, entry);
    }
}

/* Says why a GPU does not start. The text is empty for one that does, and for a CPU. */
static error_text device_error(const wf_device *device)
{
    error_text error = {0};
    if (device->is_gpu && wf_check_device(device) != WF_OK)
        error_set(&error, "%s", wf_last_error());
    return error;
}

static void print_backends(void)
{
    wf_device devices[MAX_BACKENDS];
    const uint32_t count = wf_list_devices(devices, MAX_BACKENDS);
    puts("\nBack ends (--backend)");
    for (const wf_device *device = devices; device < devices + count; device++) {
        printf("  %-9s %s", backend_id(device).text, device->name);
        if (device->is_gpu)
            printf("  (GPU, %s)", bytes_label((double)device->memory_bytes).text);
        const error_text error = device_error(device);
        if (*error.text)
            printf("  cannot start: %s", error.text);
        putchar('\n');
    }
    for (wf_backend backend = WF_BACKEND_CUDA; backend < WF_BACKEND_CPU; backend++)
        if (wf_check_backend(backend) != WF_OK)
            printf("  (%s is unavailable: %s)\n", backend_titles[backend], wf_last_error());
}

static void add_backends(cJSON *json)
{
    wf_device devices[MAX_BACKENDS];
    const uint32_t count = wf_list_devices(devices, MAX_BACKENDS);
    cJSON *array = cJSON_AddArrayToObject(json, "backends");
    for (const wf_device *device = devices; device < devices + count; device++) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "id", backend_id(device).text);
        cJSON_AddStringToObject(entry, "backend", wf_backend_names[device->backend]);
        json_add_text(entry, "name", device->name);
        cJSON_AddBoolToObject(entry, "gpu", device->is_gpu);
        const error_text error = device_error(device);
        if (*error.text)
            json_add_text(entry, "error", error.text);
        cJSON_AddItemToArray(array, entry);
    }
    cJSON *unavailable = cJSON_AddObjectToObject(json, "unavailable");
    for (wf_backend backend = WF_BACKEND_CUDA; backend < WF_BACKEND_CPU; backend++)
        if (wf_check_backend(backend) != WF_OK)
            json_add_text(unavailable, wf_backend_names[backend], wf_last_error());
}

static bool check(command_line *line, error_text *error)
{
    if (line->word_count > 0)
        return FAILED(error, "devices takes no input; leave out %s", line->words[0]);
    return true;
}

static int run(const command_line *line)
{
    static device_list list;
    error_text error;
    if (!device_monitor_await(&list, NULL, &error)) {
        print_diagnostic("%s", error.text);
        return EXIT_FAILED;
    }
    if (!line->settings.json) {
        print_sound_devices(&list, SOUND_INPUT, "Inputs (--device)");
        print_sound_devices(&list, SOUND_OUTPUT, "\nOutputs (--output-device)");
        print_backends();
        return EXIT_DONE;
    }
    cJSON *json = cJSON_CreateObject();
    add_sound_devices(&list, SOUND_INPUT, cJSON_AddArrayToObject(json, "inputs"));
    add_sound_devices(&list, SOUND_OUTPUT, cJSON_AddArrayToObject(json, "outputs"));
    add_backends(json);
    return json_print(stdout, json) ? EXIT_DONE : EXIT_FAILED;
}

const subcommand devices_command = {
    .name = "devices",
    .arguments = "[--json]",
    .summary = "list audio devices and compute back ends",
    .groups = OPTIONS_JSON,
    .check = check,
    .run = run,
};
