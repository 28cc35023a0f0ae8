#include "text_lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"

typedef struct {
    const char *bytes;
    char ascii;
} typographic_character;

#define MINUS_SIGN "\u2212"
#define EN_DASH "\u2013"
#define APOSTROPHE "\u2019" /* The Swiss separate thousands with it. */
#define THIN_SPACE "\u2009"
#define NARROW_NO_BREAK_SPACE "\u202f"
#define NO_BREAK_SPACE "\u00a0"
#define LATIN_1_NO_BREAK_SPACE "\xa0" /* Excel writes this in a CSV file. */

static const typographic_character typographic_characters[] = {
    {.bytes = MINUS_SIGN, .ascii = '-'},
    {.bytes = EN_DASH, .ascii = '-'},
    {.bytes = APOSTROPHE, .ascii = '\''},
    {.bytes = THIN_SPACE, .ascii = ' '},
    {.bytes = NARROW_NO_BREAK_SPACE, .ascii = ' '},
    {.bytes = NO_BREAK_SPACE, .ascii = ' '},
    {.bytes = LATIN_1_NO_BREAK_SPACE, .ascii = ' '},
};

static bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

/* Reads one character that has an ASCII form, or else one byte as it is. Returns the number of bytes read. */
static size_t read_as_ascii(const char *text, char *ascii)
{
    *ascii = *text;
    if (is_ascii(*text))
        return 1;
    for (size_t i = 0; i < COUNT(typographic_characters); i++) {
        const typographic_character *character = &typographic_characters[i];
        if (strncmp(text, character->bytes, strlen(character->bytes)) == 0) {
            *ascii = character->ascii;
            return strlen(character->bytes);
        }
    }
    /* The full-width forms of punctuation, digits and capitals are in the order of ASCII. */
    const char first[] = "\uff01", last[] = "\uff3f";
    const size_t width = sizeof first - 1;
    if (strncmp(text, first, width) < 0 || strncmp(text, last, width) > 0 || strnlen(text, width) < width)
        return 1;
    *ascii = (char)('!' + text[width - 1] - first[width - 1]);
    return width;
}

static void replace_typographic_characters(char *line)
{
    char *to = line;
    for (const char *from = line; *from; to++) {
        const bool is_typographic = !is_ascii(*from);
        char ascii;
        from += read_as_ascii(from, &ascii);
        const bool follows_digit = to > line && isdigit((unsigned char)to[-1]);
        if (is_typographic && ascii == ' ' && follows_digit && strspn(from, "0123456789") == 3)
            ascii = '\'';
        *to = ascii;
    }
    *to = '\0';
}

static void remove_byte_order_mark(char *line)
{
    const char *start = line;
    while (!is_ascii(*start))
        start++;
    memmove(line, start, strlen(start) + 1);
}

line_reader line_reader_of(const char *text, size_t length)
{
    return (line_reader){.next = text, .end = text + length, .line = malloc(length + 1)};
}

bool line_reader_has_next(const line_reader *reader)
{
    return reader->next < reader->end;
}

void line_reader_next(line_reader *reader)
{
    size_t length = 0;
    char ending = '\0';
    for (; reader->next < reader->end; reader->next++) {
        const char byte = *reader->next;
        if (byte == '\0')
            continue;
        if (ending && !(ending == '\r' && byte == '\n'))
            break;
        if (byte == '\r' || byte == '\n')
            ending = byte;
        else
            reader->line[length++] = byte;
    }
    reader->line[length] = '\0';
    replace_typographic_characters(reader->line);
    if (reader->number == 0)
        remove_byte_order_mark(reader->line);
    reader->number++;
}
