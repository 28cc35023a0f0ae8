#include "text_number.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { LONGEST_NUMBER = 255, GROUP_DIGITS = 3 };

/* Groups of three digits may follow the first digits of a number, each after the same separator. */
typedef struct {
    char separator;
    size_t count;
    const char *end;
} digit_groups;

static digit_groups find_digit_groups(const char *number)
{
    const size_t leading = strspn(number, DIGITS);
    digit_groups groups = {.separator = number[leading], .end = number + leading};
    if (leading == 0 || leading > GROUP_DIGITS || *number == '0' || strspn(groups.end, " '.,") == 0)
        return groups;
    while (*groups.end == groups.separator && strspn(groups.end + 1, DIGITS) == GROUP_DIGITS) {
        groups.end += 1 + GROUP_DIGITS;
        groups.count++;
    }
    return groups;
}

static void remove_all(char *text, char unwanted)
{
    char *to = text;
    for (const char *from = text; *from; from++)
        if (*from != unwanted)
            *to++ = *from;
    *to = '\0';
}

written_number wf_read_number(const char *text, size_t length)
{
    written_number number = {0};
    if (length == 0 || length > LONGEST_NUMBER)
        return number;
    char copy[LONGEST_NUMBER + 1];
    memcpy(copy, text, length);
    copy[length] = '\0';

    const digit_groups groups = find_digit_groups(copy + strspn(copy, "+-"));
    const bool could_be_decimals = groups.count == 1 && strchr(".,", groups.separator);
    if (could_be_decimals && !strpbrk(groups.end, ".,"))
        number.is_ambiguous = *groups.end == '\0';
    else if (groups.count > 0 && !strchr(groups.end, groups.separator))
        remove_all(copy, groups.separator);

    char *mark = strpbrk(copy, ".,");
    if (mark) {
        number.decimal_mark = *mark;
        *mark = '.';
    }
    if (copy[strspn(copy, DIGITS ".+-eE")] != '\0')
        return number;
    char *end;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    number.value = strtod_l(copy, &end, plain);
    number.is_valid = *end == '\0';
    freelocale(plain);
    return number;
}
