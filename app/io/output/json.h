#ifndef WF_IO_JSON_H
#define WF_IO_JSON_H

#include <cJSON.h>
#include <stdbool.h>
#include <stdio.h>

/* Adds a string that may not be UTF-8, as file and device names may not: stray bytes are escaped. */
void json_add_text(cJSON *object, const char *key, const char *text);

/* Deletes the value and returns it as one line, to be freed. NULL without memory. */
char *json_line(cJSON *value);

/* Prints the value on one line and deletes it. */
bool json_print(FILE *file, cJSON *value);

#endif
