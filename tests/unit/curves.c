/* Calibration and trace files. */
#include <wavefall/curve.h>

#include "suite.h"

#define TEXT(literal)                \
    {                                \
        literal, sizeof(literal) - 1 \
    }

/* clang-format off */
static const struct {
    const char *text;
    size_t length;
} same[] = {
    TEXT("20.5\t-1.25\n100\t0\n12000.75\t3.5\n"),
    TEXT("\xef\xbb\xbf" "20.5 -1.25 12\r\n\r\n100  0 0\r\n  12000.75 +3.5 -170.2"),
    TEXT("\"Sens Factor =-0.545dB, SERNO: 7175488\"\r20.5,-1.25\r100,0\r1.200075E4,3.5\r"),
    TEXT("*1000Hz\t-41.1\n\t\n20,5\t-1,25\n100\t0\n12000,75\t3,5\n"),
    TEXT("2027-01-03;;\n7175488\n90 degrees off axis\nHz;dB;Phase\n;;\n20,5;-1,25;\n100;0;\n;;\n12.000,75;3,5;\n"),
    TEXT("\"Hz\",\"dB\"\n\"20,5\",\"-1,25\"\n100,0\n\"12000,75\",\"3,5\"\n,\n"),
    TEXT("20,5 -1,25\n100 0\n12000,75 3,5\n"),
    TEXT("* REW\n0, -300, 0\n20.5, -1.25, 0\n100, 0, 0\n100, 0, 0\n12000.75, 3.5, 0\n"),
    TEXT("\"12,000.75\",3.5\n100,0\n20.5,-1.25\n"),
    TEXT("\xff\xfe" "2\0" "0\0.\0" "5\0\t\0-\0" "1\0.\0" "2\0" "5\0\r\0\n\0" "1\0" "0\0" "0\0\t\0" "0\0\r\0\n\0"
         "1\0" "2\0" "0\0" "0\0" "0\0.\0" "7\0" "5\0\t\0" "3\0.\0" "5\0"),
};
/* clang-format on */

static void every_way_of_saving_gives_the_same_curve(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(same); i++) {
        wf_curve c;
        assert_ok(wf_curve_parse(same[i].text, same[i].length, &c));
        assert_int_equal(c.count, 3);
        assert_memory_equal(c.hz, ((float[]){20.5f, 100, 12000.75f}), 3 * sizeof(float));
        assert_memory_equal(c.db, ((float[]){-1.25f, 0, 3.5f}), 3 * sizeof(float));
        assert_near(wf_curve_at(&c, sqrt(20.5 * 100)), -0.625, 1e-6);
        assert_true(wf_curve_at(&c, 0) == -1.25 && wf_curve_at(&c, 1e6) == 3.5);
        wf_curve_free(&c);
    }
}

static void a_bad_file_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const bad[][2] = {
        {"title\r\n20 1\r\n30 x\r\n40 1\r\n", "line 3"},
        {"20 nan\n30 1\n40 1\n", "line 1"},
        {"20 1\n\n30\n", "line 3"},
        {"20 1\n40 1\n30 1\n", "line 3"},
        {"20,5,-1,25\n30,5,1,5\n", "line 1"},
        {"Hz,dB\n20,-1,25\n30,1,5\n", "line 2"},
        {"20 1\n-30 1\n", "line 2"},
        {"20 1\n30 1e999\n", "line 2"},
        {"20.0,1,0\n1000,,45\n", "line 2"},
        {"20\t\t45\n30\t1\t45\n", "line 1"},
        {"20 1\n", "fewer than two"},
        {"", "fewer than two"},
    };
    for (size_t i = 0; i < COUNT(bad); i++) {
        wf_curve c;
        assert_int_equal(wf_curve_parse(bad[i][0], strlen(bad[i][0]), &c), WF_INVALID);
        assert_contains(wf_last_error(), bad[i][1]);
    }
}

/* Each text is in memory of exactly its size, so that a sanitizer sees any read past it. */
static void mangled_files_give_a_sound_curve_or_an_error(void **state)
{
    (void)state;
    static const char likely[] = "0123456789.,;\t \r\n\"-+e\0*";
    uint64_t seed = 12;
    uint32_t read = 0;
    for (uint32_t round = 0; round < 30000; round++) {
        const size_t which = round % COUNT(same),
                     length = 1 + random_below(&seed, round % 50 ? (uint32_t)same[which].length : 900);
        char *text = allocate(length, 1);
        for (size_t i = 0; i < length; i++)
            text[i] = (char)(i < same[which].length ? same[which].text[i]
                                                    : likely[random_below(&seed, round % 100 ? 16 : 10)]);
        for (uint32_t changes = random_below(&seed, 5); changes > 0; changes--)
            text[random_below(&seed, (uint32_t)length)] =
                (char)(changes > 3 ? (char)random_below(&seed, 256)
                                   : likely[random_below(&seed, sizeof likely)]);
        wf_curve c;
        read += wf_curve_parse(text, length, &c) == WF_OK;
        for (size_t i = 0; i < c.count; i++)
            assert_true(c.hz[i] > (i ? c.hz[i - 1] : 0) && isfinite(c.hz[i]) && isfinite(c.db[i]));
        wf_curve_free(&c), free(text);
    }
    assert_in_range(read, 1000, 29000);
}

int run_curve_tests(void)
{
    const struct CMUnitTest curves[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_curve),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line),
        cmocka_unit_test(mangled_files_give_a_sound_curve_or_an_error),
    };
    return cmocka_run_group_tests(curves, NULL, NULL);
}
