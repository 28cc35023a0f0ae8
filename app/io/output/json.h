/* Helps to write JSON with cJSON. */
#ifndef WF_IO_JSON_H
#define WF_IO_JSON_H

#include <cJSON.h>
#include <stdbool.h>
#include <stdio.h>

/* Adds a string that need not be valid UTF-8, such as a file's name. Invalid bytes are escaped. */
void json_add_text(cJSON *object, const char *key, const char *text);

/* Deletes the value and returns it as one line, which the caller frees. It is NULL without memory. */
char *json_line(cJSON *value);

/* Prints the value on one line and deletes it. */
bool json_print(FILE *file, cJSON *value);

#endif
