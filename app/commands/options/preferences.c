#include "preferences.h"

#include <cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "atomic_file.h"
#include "output/json.h"
#include "presets.h"
#include "text.h"

#define FORMAT "1"
#define CHANNEL_KEY "input-channel"

enum { LARGEST_FILE = 1 << 20 };

/* The keys that hold a device's identity. The id and the model are written only where the name does not give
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
    stored_calibration *calibration; /* the one that entries now belong to */
    uint32_t line;
    uint32_t untaken; /* lines that should have been entries */
    error_text first; /* the first entry that was refused */
    uint32_t first_line;
} loading;

static bool is_of_input(const setting *row)
{
    return row == setting_named("signal") || row == setting_named("rate") || row == setting_named("channels");
}

static const setting *remembered_row(const char *name)
{
    for (const setting *row = setting_table; row->name; row++)
        if (strcasecmp(row->name, name) == 0 &&
            (row->menu.name ? !row->menu.passing
                            : is_of_input(row) || row == setting_named("view") ||
                                  row == setting_named("size") || row == setting_named("freq")))
            return row;
    return NULL;
}

void preferences_set(preferences *prefs, const char *name, const char *text)
{
    text_copy(prefs->values[remembered_row(name) - setting_table], NAME_SIZE, text);
}

/* A line without its indentation, which inih would take for the last line going on. */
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
    if (strcasecmp(name, keys->name) == 0) {
        *identity = device_identity_of(text, identity->host_api);
    } else if (strcasecmp(name, keys->host_api) == 0) {
        text_copy(identity->host_api, sizeof identity->host_api, text);
    } else if (strcasecmp(name, keys->id) == 0) {
        text_copy_key(identity->id, sizeof identity->id, text);
        *identity->model = '\0';
    } else if (strcasecmp(name, keys->model) == 0) {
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
    if (strcasecmp(name, calibration_keys.name) == 0) {
        const device_identity device = device_identity_of(text, "");
        l->calibration =
            *text ? stored_calibration_add(&l->prefs->calibrations, &device, UNKNOWN_CHANNEL) : NULL;
        return l->calibration != NULL;
    }
    if (!l->calibration)
        return false;
    if (strcasecmp(name, "calibration") == 0) {
        l->calibration->file = path_of("%s", text);
        return true;
    }
    if (strcasecmp(name, CHANNEL_KEY) == 0) {
        settings parsed = {0};
        const bool is_valid = setting_set(&parsed, setting_named("channels"), text, &(error_text){0});
        l->calibration->channel = parsed.channels;
        return is_valid;
    }
    if (strcasecmp(name, "spl-offset") != 0)
        return take_identity(&l->calibration->input, &calibration_keys, name, text);
    if (strchr(text, '=') ||
        !setting_set(&(settings){0}, setting_named("spl-offset"), text, &(error_text){0}))
        return false;
    l->calibration->spl_offset = label_of("%.40s", text);
    return true;
}

static bool take_setting(preferences *prefs, const char *name, const char *text)
{
    const setting *row = remembered_row(name);
    if (!row || (*text && !setting_set(&(settings){0}, row, text, &(error_text){0})))
        return false;
    preferences_set(prefs, name, text);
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

static int take_entry(void *context, const char *section, const char *name, const char *parsed)
{
    (void)section;
    loading *l = context;
    const char *text = whole_value(l, parsed);
    const bool taken =
        take_setting(l->prefs, name, text) || take_identity(&l->prefs->device, &device_keys, name, text) ||
        take_calibration(l, name, text) || (strcasecmp(name, "format") == 0 && strcmp(text, FORMAT) == 0);
    if (taken) {
        l->untaken--;
    } else if (!l->first_line) {
        l->first_line = l->line;
        error_set(&l->first, "\"%.30s = %.30s\"%s", name, text, refusal_hint(l->whole_line));
    }
    return taken;
}

/* Describes what was ignored. */
static bool read_file(preferences *prefs, error_text *error)
{
    struct stat status;
    if (stat(prefs->file.text, &status) && (errno == ENOENT || errno == ENOTDIR))
        return true;
    const bool is_readable =
        access(prefs->file.text, R_OK) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE;
    FILE *file = is_readable ? fopen(prefs->file.text, "re") : NULL;
    if (!file)
        return FAILED(error,
                      "the saved settings were ignored, since they are not a readable file of up to 1 MB");
    char *text = calloc((size_t)status.st_size + 1, 1);
    const size_t length = text ? fread(text, 1, (size_t)status.st_size, file) : 0;
    fclose(file);
    if (!text)
        return NO_MEMORY(error);
    if (strlen(text) < length) {
        free(text);
        return FAILED(
            error,
            "the saved settings were ignored, since they have zero bytes, as UTF-16 has; save them as UTF-8");
    }
    loading l = {.prefs = prefs, .next = text, .end = text + length};
    const int bad_line = ini_parse_stream(read_line, &l, take_entry, &l);
    free(text);
    const bool named = l.first_line == (uint32_t)bad_line;
    return bad_line == 0 ||
           FAILED(error, "line %d of the saved settings was ignored (%s)%s", bad_line,
                  named ? l.first.text : "it is not NAME = VALUE", l.untaken > 1 ? ", as were others" : "");
}

/* A file that was not taken whole is moved aside, so that saving does not destroy what was ignored. */
static bool load_or_set_aside(preferences *prefs, error_text *error)
{
    if (read_file(prefs, error))
        return true;

    path aside = path_of("%s.damaged", prefs->file.text);
    for (uint32_t again = 2; access(aside.text, F_OK) == 0; again++)
        aside = path_of("%s.damaged-%u", prefs->file.text, again);
    if (rename(prefs->file.text, aside.text) == 0)
        return FAILED(error, "%s; the file is kept as %s", error->text, aside.text);
    error_set(error, "%s; mend %s", error->text, prefs->file.text);
    *prefs->file.text = '\0';
    return false;
}

bool preferences_load(preferences *prefs, error_text *error)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    *prefs = (preferences){0};
    if (config && *config == '/')
        prefs->file = path_of("%s/wavefall/settings.ini", config);
    else if (home && *home)
        prefs->file = path_of("%s/.config/wavefall/settings.ini", home);
    return load_or_set_aside(prefs, error);
}

void preferences_apply(const preferences *prefs, settings *s, bool input_named)
{
    for (const setting *row = setting_table; row->name; row++) {
        const char *text = prefs->values[row - setting_table];
        if (*text && !(input_named && is_of_input(row)))
            setting_suggest(s, row, text, &(error_text){0});
    }
    if (!input_named && *prefs->device.name)
        setting_suggest(s, setting_named("device"), prefs->device.name, &(error_text){0});
    suggest_preset(s);
}

static void write_calibration(FILE *file, const stored_calibration *c)
{
    fputs("\n[calibration]\n", file);
    write_identity(file, &calibration_keys, &c->input);
    if (c->channel != UNKNOWN_CHANNEL)
        write_entry(file, CHANNEL_KEY, label_of("%u", c->channel).text);
    write_entry(file, "spl-offset", c->spl_offset.text);
    write_entry(file, "calibration", c->file.text);
}

static bool write_file(const preferences *prefs, error_text *error)
{
    atomic_file d;
    if (!atomic_file_open(&d, prefs->file.text, 0, error))
        return false;
    fputs("[wavefall]\nformat = " FORMAT "\n", d.file);
    write_identity(d.file, &device_keys, &prefs->device);
    for (const setting *row = setting_table; row->name; row++)
        write_entry(d.file, row->name, prefs->values[row - setting_table]);
    for (size_t i = 0; i < COUNT(prefs->calibrations.at); i++)
        if (stored_calibration_is_used(&prefs->calibrations.at[i]))
            write_calibration(d.file, &prefs->calibrations.at[i]);
    return atomic_file_close(
        &d, (fflush(d.file) == 0 && fsync(fileno(d.file)) == 0) || write_failed(d.name, error), error);
}

static bool is_changed(const preferences *before, const preferences *after, const setting *row)
{
    return strcmp(before->values[row - setting_table], after->values[row - setting_table]) != 0;
}

/* An input and its format belong together, so they come from the same window. */
static void apply_setting_changes(preferences *stored, const preferences *before, const preferences *after)
{
    bool input_changed = !device_is_same_entry(&before->device, &after->device);
    for (const setting *row = setting_table; row->name; row++)
        input_changed |= is_of_input(row) && is_changed(before, after, row);
    if (input_changed)
        stored->device = after->device;
    for (const setting *row = setting_table; row->name; row++)
        if (is_of_input(row) ? input_changed : is_changed(before, after, row))
            text_copy(stored->values[row - setting_table], NAME_SIZE, after->values[row - setting_table]);
}

static bool merge_and_write(const preferences *before, const preferences *after, error_text *error)
{
    preferences *stored = calloc(1, sizeof *stored);
    if (!stored)
        return NO_MEMORY(error);
    stored->file = after->file;
    load_or_set_aside(stored, error);
    apply_setting_changes(stored, before, after);
    const bool saved = *stored->file.text &&
                       stored_calibrations_merge(&stored->calibrations, &before->calibrations,
                                                 &after->calibrations, error) &&
                       write_file(stored, error);
    free(stored);
    return saved;
}

bool preferences_save(const preferences *before, const preferences *after, error_text *error)
{
    if (!*after->file.text)
        return true;
    const path folder = folder_of(after->file.text);
    if (!make_folders(folder.text, error))
        return false;
    /* The folder is what is locked, because the file is replaced. */
    const int lock = open(folder.text, O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        return write_failed(folder.text, error);
    flock(lock, LOCK_EX);
    const bool saved = merge_and_write(before, after, error);
    close(lock);
    return saved;
}
