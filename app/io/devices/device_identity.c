#include "device_identity.h"

#include <stdio.h>
#include <string.h>

#include "text.h"

#define HARDWARE_PREFIX "hw:"

const char *device_hardware_address(const char *name)
{
    const char *bracket = strrchr(name, '(');
    if (!bracket || strncmp(bracket + 1, HARDWARE_PREFIX, strlen(HARDWARE_PREFIX)) != 0)
        return NULL;
    return bracket + 1;
}

device_identity device_identity_of(const char *name, const char *host_api)
{
    device_identity identity = {0};
    text_copy(identity.name, sizeof identity.name, name);
    text_copy(identity.host_api, sizeof identity.host_api, host_api);
    text_copy_key(identity.id, sizeof identity.id, name);
    const char *address = device_hardware_address(name);
    if (address) {
        const char *card = address + strlen(HARDWARE_PREFIX), *rest = card + strspn(card, "0123456789");
        snprintf(identity.model, sizeof identity.model, "%.*s%s", (int)(card - name), name, rest);
    }
    return identity;
}

static bool host_apis_agree(const device_identity *a, const device_identity *b)
{
    return !*a->host_api || !*b->host_api || strcmp(a->host_api, b->host_api) == 0;
}

bool device_has_same_name(const device_identity *a, const device_identity *b)
{
    return host_apis_agree(a, b) && strcmp(a->name, b->name) == 0;
}

bool device_has_same_id(const device_identity *a, const device_identity *b)
{
    const bool models_differ = *a->model && *b->model && strcmp(a->model, b->model) != 0;
    return *a->id && host_apis_agree(a, b) && strcmp(a->id, b->id) == 0 && !models_differ;
}

bool device_has_same_model(const device_identity *a, const device_identity *b)
{
    return *a->model && host_apis_agree(a, b) && strcmp(a->model, b->model) == 0;
}

bool device_is_same_entry(const device_identity *a, const device_identity *b)
{
    return strcmp(a->id, b->id) == 0 && strcmp(a->host_api, b->host_api) == 0;
}

bool device_name_means_default(const char *name)
{
    return !*name || strcmp(name, "default") == 0 || strcmp(name, "pulse") == 0 ||
           strcmp(name, "pipewire") == 0;
}
