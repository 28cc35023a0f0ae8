#include "typed_value.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"
#include "text_lines.h"

/* Returns the first line, with its digits, minus signs and spaces in ASCII. */
static label plain_line(const char *typed)
{
    label plain = {0};
    line_reader reader = line_reader_of(typed, strlen(typed));
    if (reader.line && line_reader_has_next(&reader)) {
        line_reader_next(&reader);
        text_copy(plain.text, sizeof plain.text, reader.line);
    }
    free(reader.line);
    return plain;
}

static size_t length_of_word(const char *text, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_starts_any_case(text, words[i], strlen(words[i])))
            return strlen(words[i]);
    return 0;
}

/* "1,000" could mean two things, so its comma is left for the parser to refuse. */
static bool is_decimal_comma(const char *text)
{
    return *text == ',' && strspn(text + 1, "0123456789") != 3;
}

label typed_value_spelling(const char *typed)
{
    static const char *const units[] = {"hz", "dbfs", "db", "'"}, *const dividers[] = {"to ", "..", ":"};
    const label plain = plain_line(typed);
    label spelt = {0};
    size_t length = 0;
    bool follows_space = false;
    for (const char *c = plain.text; *c && length + 2 < sizeof spelt.text;) {
        const int last = length > 0 ? (unsigned char)spelt.text[length - 1] : 0;
        const bool follows_number = isdigit(last) || (tolower(last) == 'k' && length > 1 &&
                                                      isdigit((unsigned char)spelt.text[length - 2]));
        const size_t unit = follows_number ? length_of_word(c, units, COUNT(units)) : 0;
        const size_t divider = length_of_word(c, dividers, COUNT(dividers));
        if (isspace((unsigned char)*c)) {
            follows_space = true;
            c++;
            continue;
        }
        if (unit > 0) {
            c += unit;
        } else if (divider > 0) {
            spelt.text[length++] = ':';
            c += divider;
        } else if (follows_number && *c == '-' && (!follows_space || !isdigit((unsigned char)c[1]))) {
            spelt.text[length++] = ':';
            c++;
        } else if (follows_number && follows_space && (isdigit((unsigned char)*c) || *c == '-')) {
            spelt.text[length++] = ':';
        } else {
            spelt.text[length++] = (char)(is_decimal_comma(c) ? '.' : *c);
            c++;
        }
        follows_space = false;
    }
    return spelt;
}

bool typed_value_seconds(const char *typed, double *seconds)
{
    const label spelt = typed_value_spelling(typed);
    const char *text = spelt.text;
    const bool is_negative = *text == '-';
    text += is_negative;
    double total = 0;
    for (int field = 0; field < 3; field++) {
        char *end;
        if (!isdigit((unsigned char)*text) && *text != '.')
            return false;
        total = 60 * total + strtod(text, &end);
        text = end;
        if (*text != ':')
            break;
        text++;
    }
    const bool is_milliseconds = text_equal_any_case(text, "ms");
    *seconds = (is_negative ? -total : total) / (is_milliseconds ? 1000 : 1);
    return isfinite(total) && (!*text || is_milliseconds || text_equal_any_case(text, "s"));
}
