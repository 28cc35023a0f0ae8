/* Layouts and values as people write them. */
#include "panes/layout_text.h"
#include "suite.h"
#include "typed_value.h"

static layout parsed;

static void layouts_divide_the_area_as_they_are_written(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        box areas[4];
    } cases[] = {
        {"scope", {{0, 0, 600, 400}}},
        {"scope,Meters", {{0, 0, 600, 200}, {0, 200, 600, 200}}},
        {"scope, meters, scope", {{0, 0, 300, 200}, {300, 0, 300, 200}, {0, 200, 600, 200}}},
        {"scope|meters*2|scope*3", {{0, 0, 100, 400}, {100, 0, 200, 400}, {300, 0, 300, 400}}},
        {"scope*3 / scope | meters", {{0, 0, 600, 300}, {0, 300, 300, 100}, {300, 300, 300, 100}}},
        {"(scope/scope*3)*0.5|meters", {{0, 0, 200, 100}, {0, 100, 200, 300}, {200, 0, 400, 400}}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(layout_parse(cases[i].text, &parsed, &(error_text){0}));
        split_tree_lay_out(&parsed.tree, (box){0, 0, 600, 400}, 0, (extent){1, 1});
        const uint32_t count = parsed.pane_count;
        assert_int_equal(cases[i].areas[count].w, 0);
        for (uint32_t place = 0; place < count; place++)
            assert_true(is_same_box(split_tree_area(&parsed.tree, place), cases[i].areas[place]));
    }
}

static void a_wrong_layout_is_refused_with_its_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "ends too soon"},
        {"scope,", "ends too soon"},
        {"(scope", "ends too soon"},
        {"spectrum[fft=64", "ends too soon"},
        {"scope)", "cannot have \")\""},
        {"scope meters", "cannot have \"meters\""},
        {"waterfall", "spectrogram, spectrum"},
        {"scope[fft=64]", "scope has no setting \"fft\""},
        {"spectrum[rate=8000]", "no setting \"rate\""},
        {"spectrum[fft=1000]", "power of two"},
        {"scope*0,scope", "from 0.001"},
        {"scope*nan,scope", "from 0.001"},
        {"((((((((((((((((((((((((((((((((((scope", "deep"},
        {"scope,scope,scope,scope,scope,scope,scope,scope,scope,scope,scope,scope,scope,scope,scope,scope,"
         "scope",
         "up to 16 panes"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        error_text error = {0};
        assert_false(layout_parse(cases[i][0], &parsed, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

static void make_random_layout(layout *made, uint64_t *seed)
{
    memset(made, 0, sizeof *made);
    made->tree.root = split_tree_add_pane(&made->tree, 0);
    const uint32_t count = 1 + random_below(seed, MAX_PANES);
    for (uint32_t added = 1; added < count; added++)
        split_tree_split(&made->tree, random_below(seed, added), NODE_BESIDE + random_below(seed, 2), added);
    for (size_t i = 0; i < COUNT(made->tree.nodes); i++)
        made->tree.nodes[i].share = (1 + random_below(seed, 99)) / 100.0;

    for (layout_pane *pane = made->panes; pane < made->panes + count; pane++) {
        pane->type = random_below(seed, (uint32_t)view_type_count);
        const view_type *type = view_types[pane->type];
        for (size_t i = 0; i < type->setting_count; i++) {
            const setting *row = setting_row(type->settings[i]);
            if (row->scope == SCOPE_PANE && row->menu.name)
                pane->values[setting_index(row->id)] = setting_choice(row->id, random_below(seed, 6));
        }
    }
}

static void any_layout_is_read_back_as_it_was_written(void **state)
{
    (void)state;
    static layout made;
    uint64_t seed = 13;
    for (uint32_t round = 0; round < 50; round++) {
        char text[LAYOUT_TEXT_SIZE];
        make_random_layout(&made, &seed);
        layout_print(&made, text);
        assert_true(layout_parse(text, &parsed, &(error_text){0}));

        uint32_t before[MAX_PANES], after[MAX_PANES];
        const uint32_t count = split_tree_list(&made.tree, before);
        assert_int_equal(split_tree_list(&parsed.tree, after), count);
        split_tree_lay_out(&made.tree, (box){0, 0, 10007, 10007}, 0, (extent){1, 1});
        split_tree_lay_out(&parsed.tree, (box){0, 0, 10007, 10007}, 0, (extent){1, 1});
        for (uint32_t place = 0; place < count; place++) {
            const layout_pane *a = &made.panes[before[place]], *b = &parsed.panes[after[place]];
            assert_int_equal(a->type, b->type);
            for (size_t i = 0; i < MAX_SETTINGS; i++)
                assert_string_equal(a->values[i].text, b->values[i].text);
            assert_true(is_same_box(split_tree_area(&made.tree, before[place]),
                                    split_tree_area(&parsed.tree, after[place])));
        }
    }
}

static void typed_values_are_spelt_as_options(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {" 441,5 Hz ", "441.5"},    {"60 to 8k", "60:8k"}, {"20-500", "20:500"},   {"−95 −15 dB", "-95:-15"},
        {"-95 to -15", "-95:-15"},  {"８１９２", "8192"},  {"96 kHz", "96k"},      {"10k..", "10k:"},
        {"kaiser:12", "kaiser:12"}, {"1,000", "1,000"},    {"512\r\n1024", "512"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(typed_value_spelling(cases[i][0]).text, cases[i][1]);

    double seconds;
    assert_true(typed_value_seconds("1:02:03,5", &seconds) && seconds == 3723.5);
    assert_true(typed_value_seconds("250 ms", &seconds) && seconds == 0.25);
    assert_false(typed_value_seconds("soon", &seconds) || typed_value_seconds("1e999", &seconds));
}

int run_layout_tests(void)
{
    const struct CMUnitTest layouts[] = {
        cmocka_unit_test(layouts_divide_the_area_as_they_are_written),
        cmocka_unit_test(a_wrong_layout_is_refused_with_its_cause),
        cmocka_unit_test(any_layout_is_read_back_as_it_was_written),
        cmocka_unit_test(typed_values_are_spelt_as_options),
    };
    return cmocka_run_group_tests(layouts, NULL, NULL);
}
