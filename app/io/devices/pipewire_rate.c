#include "pipewire_rate.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"
#include "process.h"

#define ANSWER_S 1.0

/* PulseAudio's protocol does not carry this setting, so PipeWire's own tool is asked. */
uint32_t pipewire_fixed_rate(void)
{
    static const char marker[] = "key:'clock.force-rate' value:'";
    char program[] = "pw-metadata", option[] = "--name=settings", output[4096] = "";
    process_read_output(program, (char *[]){program, option, NULL}, output, sizeof output - 1, ANSWER_S);
    const char *found = strstr(output, marker);
    return found ? (uint32_t)strtoul(found + strlen(marker), NULL, 10) : 0;
}

graph_setting pipewire_choose_rate(const sound_server_info *server, uint32_t fixed_rate, uint32_t needed_rate)
{
    assert(server->is_pipewire);
    if (fixed_rate > 0)
        return (graph_setting){.rate = fixed_rate};
    if (needed_rate <= server->default_rate)
        return (graph_setting){.rate = server->default_rate};
    /* The newest stream to force a rate wins. Repeating another's higher rate takes nothing from that stream,
     * and keeps the rate up after it has closed. */
    return (graph_setting){.rate = MAX(needed_rate, server->forced_rate), .is_forced = true};
}
