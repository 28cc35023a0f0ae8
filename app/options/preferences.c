#include "preferences.h"

#include <errno.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/draft.h"
#include "presets.h"

#define FORMAT "1"

enum { LARGEST_FILE = 1 << 20 };

typedef struct {
    preferences *prefs;
    FILE *file;
    remembered_calibration *calibration; /* the one that entries now belong to */
    uint32_t line;
    uint32_t untaken; /* lines that should have been entries */
    problem first;    /* the first entry that was refused */
    uint32_t first_line;
} loading;

static bool is_of_input(const setting *row)
{
    return row == setting_named("device") || row == setting_named("signal") || row == setting_named("rate");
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
    const bool api = strcasecmp(name, "host-api") == 0;
    snprintf(api ? prefs->host_api : prefs->values[remembered_row(name) - setting_table], NAME_SIZE, "%s",
             text);
}

/* A whole line without its indentation, which inih would take for the last line going on. */
static char *read_line(char *line, int size, void *context)
{
    loading *l = context;
    char *whole = NULL;
    const bool read = getline(&whole, &(size_t){0}, l->file) >= 0;
    if (read)
        snprintf(line, (size_t)size, "%s", whole + strspn(whole, " \t"));
    free(whole);
    l->line++;
    l->untaken +=
        read && strcspn(line, ";#[\r\n") > (*line == '\xef' ? 3U : 0U); /* after any byte order mark */
    return read ? line : NULL;
}

remembered_calibration *preferences_calibration(preferences *prefs, const char *device, bool make)
{
    remembered_calibration *unused = NULL;
    for (remembered_calibration *c = prefs->calibrations + MAX_CALIBRATED; c-- > prefs->calibrations;) {
        if (strcmp(c->input, device) == 0)
            return c;
        unused = *c->spl_offset.text || *c->file ? unused : c;
    }
    if (make && unused)
        snprintf(unused->input, sizeof unused->input, "%s", device);
    return make ? unused : NULL;
}

static bool take_calibration(loading *l, const char *name, const char *text)
{
    if (strcasecmp(name, "input") == 0)
        return *text && (l->calibration = preferences_calibration(l->prefs, text, true));
    if (l->calibration && strcasecmp(name, "calibration") == 0)
        return snprintf(l->calibration->file, sizeof l->calibration->file, "%s", text) >= 0;
    if (!l->calibration || strcasecmp(name, "spl-offset") != 0 ||
        !setting_set(&(settings){0}, setting_named("spl-offset"), text, &(problem){0}))
        return false;
    l->calibration->spl_offset = label_of("%s", text);
    return true;
}

static int take_entry(void *context, const char *section, const char *name, const char *text)
{
    (void)section;
    loading *l = context;
    settings scratch = {0};
    const setting *row = remembered_row(name);
    const bool known =
        row ? !*text || setting_set(&scratch, row, text, &(problem){0}) : strcasecmp(name, "host-api") == 0;
    if (known)
        preferences_set(l->prefs, name, text);
    if (known || take_calibration(l, name, text) ||
        (strcasecmp(name, "format") == 0 && strcmp(text, FORMAT) == 0)) {
        l->untaken--;
        return true;
    }
    if (!l->first_line) {
        l->first_line = l->line;
        describe(&l->first, "\"%.30s = %.30s\"", name, text);
    }
    return false;
}

/* Describes what was ignored. */
static bool read_file(preferences *prefs, problem *p)
{
    struct stat status;
    if (stat(prefs->file.text, &status) && (errno == ENOENT || errno == ENOTDIR))
        return true;
    loading l = {.prefs = prefs};
    if (access(prefs->file.text, R_OK) || !S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE ||
        !(l.file = fopen(prefs->file.text, "re")))
        return FAILED(p, "the saved settings were ignored, since they are not a readable file of up to 1 MB");
    const int bad_line = ini_parse_stream(read_line, &l, take_entry, &l);
    fclose(l.file);
    const bool named = l.first_line == (uint32_t)bad_line;
    return bad_line == 0 ||
           FAILED(p, "line %d of the saved settings was ignored (%s)%s", bad_line,
                  named ? l.first.text : "it is not NAME = VALUE", l.untaken > 1 ? ", as were others" : "");
}

bool preferences_load(preferences *prefs, problem *p)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    *prefs = (preferences){0};
    if (config && *config == '/')
        prefs->file = path_of("%s/wavefall/settings.ini", config);
    else if (home && *home)
        prefs->file = path_of("%s/.config/wavefall/settings.ini", home);
    if (read_file(prefs, p))
        return true;

    path aside = path_of("%s.damaged", prefs->file.text);
    for (uint32_t again = 2; access(aside.text, F_OK) == 0; again++)
        aside = path_of("%s.damaged-%u", prefs->file.text, again);
    if (rename(prefs->file.text, aside.text) == 0)
        return FAILED(p, "%s; the file is kept as %s", p->text, aside.text);
    describe(p, "%s; mend %s", p->text, prefs->file.text);
    *prefs->file.text = '\0';
    return false;
}

void preferences_apply(const preferences *prefs, settings *s, bool input_named)
{
    for (const setting *row = setting_table; row->name; row++) {
        const char *text = prefs->values[row - setting_table];
        if (*text && !(input_named && is_of_input(row)))
            setting_suggest(s, row, text, &(problem){0});
    }
    suggest_preset(s);
}

bool preferences_save(const preferences *prefs, problem *p)
{
    draft d;
    if (!*prefs->file.text)
        return true;
    if (!make_folders(folder_of(prefs->file.text).text, p) || !draft_open(&d, prefs->file.text, 0, p))
        return false;
    fputs("[wavefall]\nformat = " FORMAT "\n", d.file);
    for (const setting *row = setting_table; row->name; row++)
        if (*prefs->values[row - setting_table])
            fprintf(d.file, "%s = %s\n", row->name, prefs->values[row - setting_table]);
    if (*prefs->host_api)
        fprintf(d.file, "host-api = %s\n", prefs->host_api);
    for (const remembered_calibration *c = prefs->calibrations; c < prefs->calibrations + MAX_CALIBRATED;
         c++) {
        if (*c->spl_offset.text || *c->file)
            fprintf(d.file, "\n[calibration]\ninput = %s\n", c->input);
        if (*c->spl_offset.text)
            fprintf(d.file, "spl-offset = %s\n", c->spl_offset.text);
        if (*c->file)
            fprintf(d.file, "calibration = %s\n", c->file);
    }
    return draft_close(&d, (fflush(d.file) == 0 && fsync(fileno(d.file)) == 0) || write_failed(d.name, p), p);
}
