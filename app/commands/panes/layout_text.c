#include "layout_text.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t"
#define SYNTAX_HINT "write it as in \"(a|b)/c[fft=512]*2\""

enum { DEEPEST = 2 * MAX_PANES };

typedef struct {
    const char *next;
    layout *layout;
    uint32_t depth;
    error_text *error;
} parser;

/* A part of the layout takes room in proportion to its weight. */
typedef struct {
    int32_t node;
    double weight;
} part;

typedef struct {
    uint32_t count;
    part at[MAX_PANES];
} part_list;

/* Skips spaces, and then this sign if it comes next. */
static bool accept(parser *p, char sign)
{
    p->next += strspn(p->next, SPACES);
    if (*p->next != sign)
        return false;
    p->next++;
    return true;
}

static label read_word(parser *p, const char *ends)
{
    p->next += strspn(p->next, SPACES);
    const size_t length = strcspn(p->next, ends);
    const label word = label_of("%.*s", (int)MIN(length, sizeof word.text), p->next);
    p->next += length;
    return word;
}

static bool refuse_next(const parser *p)
{
    if (!*p->next)
        return FAILED(p->error, "--view ends too soon; " SYNTAX_HINT);
    return FAILED(p->error, "--view cannot have \"%.40s\" there; " SYNTAX_HINT, p->next);
}

static bool parse_setting(parser *p, layout_pane *pane)
{
    const label name = read_word(p, "=],;" SPACES);
    if (!*name.text)
        return refuse_next(p);
    const setting *row = setting_called(name.text);
    const view_type *type = view_types[pane->type];
    if (!row || row->scope != SCOPE_PANE || !view_type_uses(type, row->id))
        return FAILED(p->error, "in --view, %s has no setting \"%s\" of its own; see wavefall --help",
                      type->name, name.text);
    label value = {"on"};
    if (accept(p, '='))
        value = read_word(p, "],;" SPACES);
    pane->values[setting_index(row->id)] = value;
    p->next += strspn(p->next, ",;");
    return setting_is_valid(row->id, value.text, p->error);
}

static bool parse_pane(parser *p, part *parsed)
{
    const label name = read_word(p, ",|/()[]*" SPACES);
    if (!*name.text)
        return refuse_next(p);
    if (p->layout->pane_count == MAX_PANES)
        return FAILED(p->error, "--view can have up to %d panes; leave some out", MAX_PANES);
    layout_pane *pane = &p->layout->panes[p->layout->pane_count];
    pane->type = view_type_index(name.text, strlen(name.text));
    if (pane->type == view_type_count)
        return FAILED(p->error, "--view cannot be \"%s\"; it must be %s", name.text, view_type_names().text);
    parsed->node = split_tree_add_pane(&p->layout->tree, p->layout->pane_count);
    p->layout->pane_count++;
    if (!accept(p, '['))
        return true;
    while (!accept(p, ']'))
        if (!parse_setting(p, pane))
            return false;
    if (*pane->values[setting_index(SETTING(hop))].text &&
        *pane->values[setting_index(SETTING(overlap))].text)
        return FAILED(p->error, "in --view, hop and overlap say the same thing; give only one");
    return true;
}

static bool parse_weight(parser *p, double *weight)
{
    *weight = 1;
    if (!accept(p, '*'))
        return true;
    const label number = read_word(p, ",|/()" SPACES);
    char *end;
    *weight = strtod(number.text, &end);
    if (*end || !(*weight >= 0.001 && *weight <= 1000))
        return FAILED(p->error, "in --view, * takes a number from 0.001 to 1000; " SYNTAX_HINT);
    return true;
}

/* A single part keeps its weight. */
static part join(split_tree *tree, split_kind kind, const part *parts, uint32_t count)
{
    assert(count > 0);
    part rest = parts[count - 1];
    for (uint32_t i = count - 1; i > 0; i--) {
        const part *first = &parts[i - 1];
        rest.weight += first->weight;
        rest.node = split_tree_add_split(tree, kind, first->node, rest.node, first->weight / rest.weight);
    }
    if (count > 1)
        rest.weight = 1;
    return rest;
}

/* Two parts are stacked, and more make a grid that is filled row by row. */
static part join_as_grid(split_tree *tree, const part_list *parts)
{
    const uint32_t columns = parts->count <= 2 ? 1 : (uint32_t)ceil(sqrt(parts->count));
    part_list rows = {0};
    for (uint32_t first = 0; first < parts->count; first += columns)
        rows.at[rows.count++] =
            join(tree, NODE_BESIDE, parts->at + first, MIN(columns, parts->count - first));
    return join(tree, NODE_STACKED, rows.at, rows.count);
}

/* These functions call each other no deeper than DEEPEST. */
/* NOLINTBEGIN(misc-no-recursion) */

/* The signs that part a list, from the loosest to the tightest. */
static const char list_signs[] = ",/|";

static bool parse_list(parser *p, const char *sign, part *parsed);

static bool parse_item(parser *p, part *parsed)
{
    if (!accept(p, '('))
        return parse_pane(p, parsed) && parse_weight(p, &parsed->weight);
    if (p->depth == DEEPEST)
        return FAILED(p->error, "--view has brackets more than %d deep; leave some out", DEEPEST);
    p->depth++;
    if (!parse_list(p, list_signs, parsed))
        return false;
    p->depth--;
    if (!accept(p, ')'))
        return refuse_next(p);
    return parse_weight(p, &parsed->weight);
}

static bool parse_list(parser *p, const char *sign, part *parsed)
{
    if (!*sign)
        return parse_item(p, parsed);
    part_list parts = {0};
    do {
        part next;
        if (!parse_list(p, sign + 1, &next))
            return false;
        parts.at[parts.count++] = next;
    } while (accept(p, *sign));

    split_tree *tree = &p->layout->tree;
    if (*sign == ',')
        *parsed = join_as_grid(tree, &parts);
    else
        *parsed = join(tree, *sign == '|' ? NODE_BESIDE : NODE_STACKED, parts.at, parts.count);
    return true;
}

typedef struct {
    const layout *layout;
    bool has_settings;
    char *text;
    size_t length; /* It stops at LAYOUT_TEXT_SIZE if the text does not fit. */
} printer;

static PRINTF_LIKE(2, 3) void print(printer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int added = vsnprintf(out->text + out->length, LAYOUT_TEXT_SIZE - out->length, format, arguments);
    va_end(arguments);
    out->length = MIN(out->length + (size_t)added, LAYOUT_TEXT_SIZE);
}

static void print_pane(printer *out, const layout_pane *pane)
{
    print(out, "%s", view_types[pane->type]->name);
    bool is_first = true;
    for (const setting *row = setting_table; out->has_settings && row->name; row++) {
        const char *value = pane->values[setting_index(row->id)].text;
        if (!*value)
            continue;
        print(out, "%c%s=%s", is_first ? '[' : ' ', row->name, value);
        is_first = false;
    }
    if (!is_first)
        print(out, "]");
}

static void print_node(printer *out, int32_t index, long percent)
{
    const split_tree *tree = &out->layout->tree;
    const split_node *node = &tree->nodes[index];
    if (node->kind == NODE_PANE) {
        print_pane(out, &out->layout->panes[node->pane]);
    } else {
        const long first_percent = CLAMP(lround(100 * node->share), 1, 99);
        if (index != tree->root)
            print(out, "(");
        print_node(out, node->first, first_percent);
        print(out, "%c", node->kind == NODE_BESIDE ? '|' : '/');
        print_node(out, node->second, 100 - first_percent);
        if (index != tree->root)
            print(out, ")");
    }
    if (percent != 50)
        print(out, "*%ld", percent);
}

/* NOLINTEND(misc-no-recursion) */

bool layout_parse(const char *text, layout *parsed, error_text *error)
{
    memset(parsed, 0, sizeof *parsed);
    parser p = {.next = text ? text : view_types[0]->name, .layout = parsed, .error = error};
    part whole;
    if (!parse_list(&p, list_signs, &whole))
        return false;
    parsed->tree.root = whole.node;
    if (*p.next)
        return refuse_next(&p);
    return true;
}

void layout_print(const layout *l, char text[LAYOUT_TEXT_SIZE])
{
    printer out = {.layout = l, .has_settings = true};
    out.text = text;
    print_node(&out, l->tree.root, 50);
    if (out.length < LAYOUT_TEXT_SIZE)
        return;
    out.has_settings = false;
    out.length = 0;
    print_node(&out, l->tree.root, 50);
}

static void apply_value(const layout_pane *pane, setting_id id, pane_settings *chosen, choice_origin origin)
{
    const char *value = pane->values[setting_index(id)].text;
    if (*value)
        pane_settings_choose(chosen, id, value, origin, &(error_text){0});
}

/* A preset comes first, so that the other settings change it. */
void layout_pane_settings(const layout_pane *pane, const settings *base, choice_origin origin,
                          pane_settings *chosen)
{
    pane_settings_init(chosen, base);
    apply_value(pane, SETTING(preset), chosen, origin);
    for (const setting *row = setting_table; row->name; row++)
        if (row->id != SETTING(preset))
            apply_value(pane, row->id, chosen, origin);
}
