#include "json.h"

#include <SDL.h>

void json_add_text(cJSON *object, const char *key, const char *text)
{
    char *valid = SDL_iconv_string("UTF-8", "UTF-8", text, strlen(text) + 1);
    cJSON_AddStringToObject(object, key, valid ? valid : "");
    SDL_free(valid);
}

bool json_print(FILE *file, cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    const bool printed = text && fprintf(file, "%s\n", text) > 0 && fflush(file) == 0;
    cJSON_free(text);
    cJSON_Delete(value);
    return printed;
}
