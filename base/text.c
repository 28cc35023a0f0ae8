#include "text.h"

#include <assert.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HASH_SUFFIX_BYTES = 17 };

static bool continues_a_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void text_copy(char *to, size_t size, const char *text)
{
    assert(size > 0);
    size_t length = strlen(text);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && continues_a_character(text[length]))
            length--;
    }
    memmove(to, text, length);
    to[length] = '\0';
}

void text_copy_key(char *to, size_t size, const char *text)
{
    assert(size > HASH_SUFFIX_BYTES);
    if (strlen(text) < size) {
        text_copy(to, size, text);
        return;
    }
    text_copy(to, size - HASH_SUFFIX_BYTES, text);
    snprintf(to + strlen(to), HASH_SUFFIX_BYTES + 1, "#%016" PRIx64, text_hash(text));
}

bool text_equal_any_case(const char *a, const char *b)
{
    return strcasecmp(a, b) == 0;
}

bool text_starts_any_case(const char *text, const char *start, size_t length)
{
    return strncasecmp(text, start, length) == 0;
}

char *text_escape_invalid(const char *text)
{
    size_t left = strlen(text), room = 4 * left;
    char *copy = strdup(text), *escaped = calloc(room + 1, 1), *from = copy, *to = escaped;
    iconv_t checker = iconv_open("UTF-8", "UTF-8");
    while (copy && escaped && left > 0) {
        iconv(checker, &from, &left, &to, &room); /* It stops at the first byte that is not valid. */
        if (left > 0) {
            to += snprintf(to, room + 1, "\\x%02x", (unsigned char)*from++);
            room -= 4;
            left--;
        }
    }
    iconv_close(checker);
    free(copy);
    return escaped;
}

/* This is 64-bit FNV-1a. */
uint64_t text_hash(const char *text)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(1099511628211);
    return hash;
}
