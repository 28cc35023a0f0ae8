#include "table.h"

const table_format *table_format_for(const char *name)
{
    static const table_format *const formats[] = {&npy_format, &csv_format, NULL};
    for (size_t i = 0; formats[i]; i++)
        if (has_extension(name, formats[i]->extension))
            return formats[i];
    return NULL;
}
