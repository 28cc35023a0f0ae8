/* Handles UTF-8 text in buffers of a fixed size. */
#ifndef WF_BASE_TEXT_H
#define WF_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Copies as many whole characters as fit. */
void text_copy(char *to, size_t size, const char *text);

/* Copies text that serves as a key. If it does not fit, the copy ends in a hash of the whole text, so that
 * long keys which begin alike stay distinct. */
void text_copy_key(char *to, size_t size, const char *text);

/* These two ignore the case of ASCII letters. The second compares at most the first `length` bytes. */
bool text_equal_any_case(const char *a, const char *b);
bool text_starts_any_case(const char *text, const char *start, size_t length);

/* Returns a copy in valid UTF-8, in which each invalid byte is written in the form \xe9. The caller frees it.
 * It is NULL without memory. */
char *text_escape_invalid(const char *text);

/* The hash is part of stored keys, so it must never change. */
uint64_t text_hash(const char *text);

#endif
