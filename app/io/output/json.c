#include "json.h"

#include <stdlib.h>

#include "text.h"

void json_add_text(cJSON *object, const char *key, const char *text)
{
    char *valid = text_escape_invalid(text);
    cJSON_AddStringToObject(object, key, valid ? valid : "");
    free(valid);
}

char *json_line(cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    cJSON_Delete(value);
    return text;
}

bool json_print(FILE *file, cJSON *value)
{
    char *text = json_line(value);
    if (!text)
        return false;
    const int length = fprintf(file, "%s\n", text);
    free(text);
    if (length <= 0)
        return false;
    return fflush(file) == 0;
}
