#include "settings_file.h"

#include <cJSON.h>
#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "atomic_file.h"
#include "file.h"
#include "output/json.h"
#include "text.h"

#define FORMAT "1"
#define CHANNEL_KEY "input-channel"
#define LAYOUT_NAME_KEY "layout-name"
#define LAYOUT_KEY "layout"

enum { LARGEST_FILE = 1 << 20 };

/* These keys hold a device's identity. The id and the model are written only where the name does not give
 * them. */
typedef struct {
    const char *name, *host_api, *id, *model;
} identity_keys;

static const identity_keys device_keys = {"device", "host-api", "device-id", "device-model"};
static const identity_keys calibration_keys = {"input", "input-host-api", "input-id", "input-model"};

typedef struct {
    preferences *prefs;
    char *next, *end; /* This is the part of the file that has not been read. */
    char *whole_line; /* inih gets only as much of it as fits its buffer. */
    bool is_cut;
    stored_calibration *calibration; /* The entries that follow belong to this calibration. */
    label layout_name;               /* Otherwise they belong to the layout of this name. */
    uint32_t line;
    uint32_t untaken;         /* This many lines should have been entries and were not taken. */
    error_text first_refused; /* This is the first entry that was refused, with its line. */
    uint32_t first_refused_line;
} loading;

/* Gives inih a line without its indentation, which it would take for the last line going on. */
static char *read_line(char *line, int size, void *context)
{
    loading *l = context;
    if (l->next >= l->end)
        return NULL;
    l->whole_line = l->next;
    char *ending = l->next + strcspn(l->next, "\r\n");
    l->next = ending + (ending[0] == '\r' && ending[1] == '\n' ? 2 : 1);
    *ending = '\0';
    const char *start = l->whole_line + strspn(l->whole_line, " \t");
    text_copy(line, (size_t)size, start);
    l->is_cut = strlen(line) < strlen(start);
    l->line++;
    const size_t byte_order_mark = *line == '\xef' ? 3 : 0;
    l->untaken += strcspn(line, ";#[") > byte_order_mark;
    return line;
}

/* Names and paths can be longer than inih's lines, and can hold what it would take for a comment. Those are
 * stored as JSON strings. This returns the entry's whole value, which lasts until the next line is read. */
static const char *whole_value(loading *l, const char *parsed)
{
    if (!l->is_cut && *parsed != '"')
        return parsed;
    char *value = l->whole_line + strcspn(l->whole_line, "=:") + 1;
    value += strspn(value, " \t");
    size_t length = strlen(value);
    while (length > 0 && isspace((unsigned char)value[length - 1]))
        value[--length] = '\0';
    const char *rest = value;
    cJSON *quoted = cJSON_ParseWithOpts(value, &rest, false);
    const bool only_a_comment_follows = strcspn(rest + strspn(rest, " \t"), ";#") == 0;
    if (cJSON_IsString(quoted) && only_a_comment_follows)
        text_copy(value, length + 1, quoted->valuestring);
    cJSON_Delete(quoted);
    return value;
}

static void write_entry(FILE *file, const char *name, const char *value)
{
    const size_t length = strlen(value);
    if (length == 0)
        return;
    const bool is_plain = !strpbrk(value, ";\"\r\n") && !isspace((unsigned char)value[0]) &&
                          !isspace((unsigned char)value[length - 1]);
    char *quoted = is_plain ? NULL : json_line(cJSON_CreateString(value));
    fprintf(file, "%s = %s\n", name, quoted ? quoted : value);
    free(quoted);
}

static bool take_identity(device_identity *identity, const identity_keys *keys, const char *name,
                          const char *text)
{
    if (text_equal_any_case(name, keys->name)) {
        *identity = device_identity_of(text, identity->host_api);
    } else if (text_equal_any_case(name, keys->host_api)) {
        text_copy(identity->host_api, sizeof identity->host_api, text);
    } else if (text_equal_any_case(name, keys->id)) {
        text_copy_key(identity->id, sizeof identity->id, text);
        *identity->model = '\0';
    } else if (text_equal_any_case(name, keys->model)) {
        text_copy_key(identity->model, sizeof identity->model, text);
    } else {
        return false;
    }
    return true;
}

static void write_identity(FILE *file, const identity_keys *keys, const device_identity *identity)
{
    const device_identity implied = device_identity_of(identity->name, identity->host_api);
    write_entry(file, keys->name, identity->name);
    write_entry(file, keys->host_api, identity->host_api);
    if (strcmp(implied.id, identity->id) != 0 || strcmp(implied.model, identity->model) != 0) {
        write_entry(file, keys->id, identity->id);
        write_entry(file, keys->model, identity->model);
    }
}

static bool take_calibration(loading *l, const char *name, const char *text)
{
    if (text_equal_any_case(name, calibration_keys.name)) {
        const device_identity device = device_identity_of(text, "");
        l->calibration = NULL;
        if (*text)
            l->calibration = stored_calibration_add(&l->prefs->calibrations, &device, UNKNOWN_CHANNEL);
        return l->calibration != NULL;
    }
    if (!l->calibration)
        return false;
    if (text_equal_any_case(name, setting_row(SETTING(responses))->name)) {
        l->calibration->file = path_of("%s", text);
        return true;
    }
    if (text_equal_any_case(name, CHANNEL_KEY)) {
        settings parsed = {0};
        const bool is_valid = setting_set(&parsed, SETTING(channels), text, &(error_text){0});
        l->calibration->channel = parsed.channels;
        return is_valid;
    }
    if (!text_equal_any_case(name, setting_row(SETTING(spl_offsets))->name))
        return take_identity(&l->calibration->input, &calibration_keys, name, text);
    if (strchr(text, '=') || !setting_is_valid(SETTING(spl_offsets), text, &(error_text){0}))
        return false;
    l->calibration->spl_offset = label_of("%.40s", text);
    return true;
}

static bool take_layout(loading *l, const char *name, const char *text)
{
    if (text_equal_any_case(name, LAYOUT_NAME_KEY)) {
        text_copy(l->layout_name.text, sizeof l->layout_name.text, text);
        return *text != '\0';
    }
    if (!text_equal_any_case(name, LAYOUT_KEY) || !*l->layout_name.text || strlen(text) >= LAYOUT_TEXT_SIZE)
        return false;
    return preferences_set_layout(l->prefs, l->layout_name.text, text);
}

static bool take_setting(preferences *prefs, const char *name, const char *text)
{
    const setting *row = setting_called(name);
    const size_t size = row && row->id == SETTING(layout) ? LAYOUT_TEXT_SIZE : sizeof(label);
    if (!row || !row->is_remembered || strlen(text) >= size)
        return false;
    if (*text && !setting_is_valid(row->id, text, &(error_text){0}))
        return false;
    preferences_set(prefs, row->id, text);
    return true;
}

/* Names a cause that the entry's own text does not make plain. */
static const char *refusal_hint(const char *line)
{
    if (strstr(line, "\u00a0"))
        return ", which has a no-break space";
    if (strchr(line, '#'))
        return ", where a comment must start with a semicolon";
    return "";
}

static bool take_any(loading *l, const char *name, const char *text)
{
    if (text_equal_any_case(name, "format"))
        return strcmp(text, FORMAT) == 0;
    if (take_setting(l->prefs, name, text))
        return true;
    if (take_identity(&l->prefs->device, &device_keys, name, text))
        return true;
    if (take_layout(l, name, text))
        return true;
    return take_calibration(l, name, text);
}

static int take_entry(void *context, const char *section, const char *name, const char *parsed)
{
    (void)section;
    loading *l = context;
    const char *text = whole_value(l, parsed);
    const bool is_taken = take_any(l, name, text);
    if (is_taken) {
        l->untaken--;
    } else if (l->first_refused_line == 0) {
        l->first_refused_line = l->line;
        error_set(&l->first_refused, "\"%.30s = %.30s\"%s", name, text, refusal_hint(l->whole_line));
    }
    return is_taken;
}

static bool parse(preferences *prefs, char *text, size_t length, error_text *error)
{
    if (strlen(text) < length)
        return FAILED(
            error,
            "the saved settings were ignored, since they have zero bytes, as UTF-16 has; save them as UTF-8");
    loading l = {.prefs = prefs, .next = text, .end = text + length};
    const int bad_line = ini_parse_stream(read_line, &l, take_entry, &l);
    if (bad_line == 0)
        return true;
    const char *cause =
        l.first_refused_line == (uint32_t)bad_line ? l.first_refused.text : "it is not NAME = VALUE";
    return FAILED(error, "line %d of the saved settings was ignored (%s)%s", bad_line, cause,
                  l.untaken > 1 ? ", as were others" : "");
}

/* It fails if anything was ignored. */
static bool read_file(preferences *prefs, error_text *error)
{
    const file_info info = file_info_of(prefs->file.text);
    if (!info.exists)
        return true;
    FILE *file = info.is_regular && info.bytes <= LARGEST_FILE ? fopen(prefs->file.text, "re") : NULL;
    if (!file)
        return FAILED(error,
                      "the saved settings were ignored, since they are not a readable file of up to 1 MB");
    char *text = calloc((size_t)info.bytes + 1, 1);
    if (!text) {
        fclose(file);
        return NO_MEMORY(error);
    }
    const size_t length = fread(text, 1, (size_t)info.bytes, file);
    fclose(file);
    const bool is_whole = parse(prefs, text, length, error);
    free(text);
    return is_whole;
}

/* A file that was not taken whole is moved aside, so that saving does not destroy what was ignored. */
static bool load_or_set_aside(preferences *prefs, error_text *error)
{
    if (read_file(prefs, error))
        return true;
    path aside = path_of("%s.damaged", prefs->file.text);
    for (uint32_t again = 2; file_info_of(aside.text).exists; again++)
        aside = path_of("%s.damaged-%u", prefs->file.text, again);
    if (file_rename(prefs->file.text, aside.text))
        return FAILED(error, "%s; the file is kept as %s", error->text, aside.text);
    error_set(error, "%s; mend %s", error->text, prefs->file.text);
    *prefs->file.text = '\0';
    return false;
}

bool settings_file_load(preferences *prefs, error_text *error)
{
    const path folder = config_folder();
    if (*folder.text)
        prefs->file = path_of("%s/wavefall/settings.ini", folder.text);
    return load_or_set_aside(prefs, error);
}

static void write_calibration(FILE *file, const stored_calibration *c)
{
    fputs("\n[calibration]\n", file);
    write_identity(file, &calibration_keys, &c->input);
    if (c->channel != UNKNOWN_CHANNEL)
        write_entry(file, CHANNEL_KEY, label_of("%u", c->channel).text);
    write_entry(file, setting_row(SETTING(spl_offsets))->name, c->spl_offset.text);
    write_entry(file, setting_row(SETTING(responses))->name, c->file.text);
}

static void write_layout(FILE *file, const saved_layout *layout)
{
    fputs("\n[layout]\n", file);
    write_entry(file, LAYOUT_NAME_KEY, layout->name.text);
    write_entry(file, LAYOUT_KEY, layout->text);
}

static bool write_file(const preferences *prefs, error_text *error)
{
    atomic_file out;
    if (!atomic_file_open(&out, prefs->file.text, 0, error))
        return false;
    fputs("[wavefall]\nformat = " FORMAT "\n", out.file);
    write_identity(out.file, &device_keys, &prefs->device);
    for (const setting *row = setting_table; row->name; row++)
        write_entry(out.file, row->name, preferences_get(prefs, row->id));
    for (size_t i = 0; i < COUNT(prefs->calibrations.at); i++)
        if (stored_calibration_is_used(&prefs->calibrations.at[i]))
            write_calibration(out.file, &prefs->calibrations.at[i]);
    for (size_t i = 0; i < COUNT(prefs->layouts); i++)
        if (*prefs->layouts[i].name.text)
            write_layout(out.file, &prefs->layouts[i]);

    const bool is_written = file_sync(out.file);
    if (!is_written)
        write_failed(prefs->file.text, error);
    return atomic_file_close(&out, is_written, error);
}

static bool merge_and_write(preferences *stored, const preferences *before, const preferences *after,
                            error_text *error)
{
    stored->file = after->file;
    load_or_set_aside(stored, error);
    if (!*stored->file.text || !preferences_merge(stored, before, after, error))
        return false;
    return write_file(stored, error);
}

bool settings_file_save(const preferences *before, const preferences *after, error_text *error)
{
    if (!*after->file.text)
        return true;
    const path folder = folder_of(after->file.text);
    if (!make_folders(folder.text, error))
        return false;
    preferences *stored = calloc(1, sizeof *stored);
    if (!stored)
        return NO_MEMORY(error);

    /* The folder is what is locked, because the file is replaced. */
    const int lock = folder_lock(folder.text);
    bool is_saved = false;
    if (lock < 0) {
        write_failed(folder.text, error);
    } else {
        is_saved = merge_and_write(stored, before, after, error);
        folder_unlock(lock);
    }
    free(stored);
    return is_saved;
}
