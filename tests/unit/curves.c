/* These tests read calibration and trace files. */
#include <wavefall/curve.h>

#include <stdio.h>

#include "curve_file.h"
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
    /* These have numbers as other countries and word processors write them. */
    TEXT("20.5\t\u22121.25\n100\t0\n12\u2009000.75\t3.5\n"),
    TEXT("20,5 \u20131,25\n100\u00a0\u00a00\n12\u202f000,75 3,5\n"),
    TEXT("20,5;-1,25\n\u00a0100;0\n12\u00a0000,75;3,5\n"),
    TEXT("20,5;-1,25\n100;0\n12\xa0" "000,75;3,5\n"),
    TEXT("20,5\t-1,25\n100\t0\n12 000,75\t3,5\n"),
    TEXT("20.5,-1.25\n100,0\n12 000.75,3.5\n"),
    TEXT("20.5;-1.25\n100;0\n12\u2019000.75;3.5\n"),
    TEXT("20.5 -1.25;;\n100 0;;\n12000.75 3.5;;\n"),
    TEXT("\uff12\uff10\uff0e\uff15,\uff0d1.25\n100,0\n12000.75,3.5\n"),
    /* These have columns that a header names. */
    TEXT("Level (dB),Frequency (Hz)\n-1.25,20.5\n0,100\n3.5,12000.75\n"),
    TEXT("FREQ;PHASE;GAIN\n20,5;10;-1,25\n100;;0\n12000,75;30;3,5\n"),
    TEXT("Hz,dB,Remarks\n20.5,-1.25,first try\n100,0,\"a \"\"b\"\", c\"\n12000.75,3.5,loud; again\n"),
    TEXT("Mic,Date,Hz,dB\nMic 1,3.1.2027,20.5,-1.25\n,,100,0\n* Mic 1,,200,9\n2 mics,,12000.75,3.5\n"),
    TEXT(",freq_hz,level_db\n0,20.5,-1.25\n1,100,0\n2,12000.75,3.5\n"),
    TEXT("#\tHz\tdB\n1\t20.5\t-1.25\n2\t100\t0\n3\t12000.75\t3.5\n"),
    TEXT("Hz,dB,Phase,Coherence\n20.5,-1.25,0,1\n100,0,0,1\n12000.75,3.5,0,1\n"),
    TEXT("dB Hz\n-1.25\t20.5\n0\t100\n3.5\t12000.75\n"),
    TEXT("Niveau (dB);Fr\u00e9quence\n-1,25;20,5\n0;100\n3,5;12000,75\n"),
    TEXT("Frequency,Level\n(kHz),(dB)\n0.0205,-1.25\n0.1,0\n12.00075,3.5\n"),
    /* These have titles and headers that do not move the columns. */
    TEXT("Level in dB, frequency response up to 20 kHz\n20.5,-1.25\n100,0\n12000.75,3.5\n"),
    TEXT("1000\t94\treference level\n20.5\t-1.25\n100\t0\n12000.75\t3.5\n"),
    TEXT("*\tFreq(Hz)\tSPL(dB)\tPhase\n20.5\t-1.25\t1\t\n100\t0\t2\t\n12000.75\t3.5\t3\t\n"),
    TEXT(";Hz\tdB\n20.5\t-1.25\t1\n100\t0\t2\n12000.75\t3.5\t3\n"),
    TEXT("# f mag\n20.5 -1.25 1\n100 0 2\n12000.75 3.5 3\n"),
    TEXT("Units,Hz,dB\n20.5,-1.25\n100,0\n12000.75,3.5\n"),
    TEXT("Hz\t\tdB\n20.5\t\t-1.25\n100\t\t0\n12000.75\t3.5\n"),
    TEXT("Freq (Hz) Level (dB)\n20.5 -1.25 1\n100 0 2\n12000.75 3.5 3\n"),
    TEXT("Hz;Korrektur;Unsicherheit (dB)\n20,5;-1,25;1\n100;0;1\n12000,75;3,5;1\n"),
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

static void a_mark_separates_thousands_if_the_other_is_decimal(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        float last_hz;
    } files[] = {
        {"2;0,5\n16.001;1\n", 16001},      {"2\t0.5\n16,001\t1\n", 16001},
        {"2\t0.5\n16.125\t1\n", 16.125f},  {"2;1\n16 125,500;1\n", 16125.5f},
        {"2\t1\n1,000,000\t1\n", 1000000}, {"Hz,dB,Phase\n2,-1,25\n16,1,125\n", 16},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        wf_curve c;
        assert_ok(wf_curve_parse(files[i].text, strlen(files[i].text), &c));
        assert_int_equal(c.count, 2);
        assert_near(c.hz[1], files[i].last_hz, 0);
        wf_curve_free(&c);
    }
}

static void a_trace_keeps_its_unit_however_it_was_saved(void **state)
{
    (void)state;
    static const char *const units[][2] = {
        {"* Unit: dBFS", "dBFS"},
        {"* Unit: dB SPL (A)  ", "dB SPL (A)"},
        {"\"* Unit: dBFS in 1 Hz\",,", "dBFS in 1 Hz"},
        {"*\tUnit:\tdB\tSPL\t(C)\t", "dB SPL (C)"},
        {"*UNIT:db\u00a0spl (a)", "dB SPL (A)"},
        {"* Unit: dBFS;checked", "dBFS"},
        {"* Unit: dB re 1 V", "dB re 1 V"},
        {"* No unit", ""},
    };
    for (size_t i = 0; i < COUNT(units); i++) {
        FILE *file = fopen("trace.txt", "we");
        fprintf(file, "* Wavefall spectrum\r\n%s\r\n20\t-1\r\n30\t-2\r\n", units[i][0]);
        fclose(file);
        wf_curve c;
        label unit;
        assert_true(load_curve("trace.txt", 1, &c, &unit, &(error_text){0}));
        assert_string_equal(unit.text, units[i][1]);
        wf_curve_free(&c);
    }
}

static void a_trace_of_the_first_release_opens_whole(void **state)
{
    (void)state;
    wf_curve c;
    label unit;
    assert_true(load_curve(TEST_DATA "/0.1/trace.txt", 1, &c, &unit, &(error_text){0}));
    assert_string_equal(unit.text, "dBFS");
    assert_int_equal(c.count, 127);
    for (size_t i = 0; i < c.count; i++)
        assert_near(c.hz[i], 187.5 * (double)(i + 1), 0);
    assert_memory_equal(c.db, ((float[]){-68.525f, -61.713f, -51.507f}), 3 * sizeof(float));
    assert_near(c.db[126], -166.493f, 0);
    wf_curve_free(&c);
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
        {"20;1;0\n;2;45\n40;1;0\n", "line 2 has an empty cell where its frequency"},
        {"Hz,Phase,dB\n20,5,\n30,5,1\n40,5,1\n", "line 2 does not hold a frequency and a level"},
        {"dB,Hz\nn/a,20\n1,30\n2,40\n", "line 2 has \"n/a\" where a number should be"},
        {"dB,Hz\n1.5,20\n1,5,30\n", "line 3 has more cells than the header"},
        {"Hz,Left (dB),Right (dB),Phase\n20,1,2,0\n30,1,2,0\n", "more than one column could be the level"},
        {"20;1\n1.000;2\n", "line 2, the point could be a decimal mark or a thousands separator"},
        {"10 0\n20 000 3\n", "line 2, a space could separate thousands or two numbers"},
        {"20,(1.5),(10)\n30,1.5,0\n40,1.5,0\n", "line 1 has \"(1.5)\" where a number should be"},
        {"Hz,dB\n20 Hz,1\n30 Hz,2\n", "line 2 has \"20 Hz\" where a number should be"},
        {"20\t1\tfirst try\n30\t1\n40\t1\n", "line 1 has text beside its numbers, and no header"},
        {"20\t1\n30\t\u00bd\n", "line 2 has a special character"},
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
        wf_curve_free(&c);
        free(text);
    }
    assert_in_range(read, 1000, 29000);
}

int run_curve_tests(void)
{
    const struct CMUnitTest curves[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_curve),
        cmocka_unit_test(a_mark_separates_thousands_if_the_other_is_decimal),
        cmocka_unit_test_setup_teardown(a_trace_keeps_its_unit_however_it_was_saved, enter_scratch,
                                        leave_scratch),
        cmocka_unit_test(a_trace_of_the_first_release_opens_whole),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line),
        cmocka_unit_test(mangled_files_give_a_sound_curve_or_an_error),
    };
    return cmocka_run_group_tests(curves, NULL, NULL);
}
