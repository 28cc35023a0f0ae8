/* All of PipeWire's sound passes through one graph at one rate, usually 48 kHz. A faster source keeps its
 * upper band only if a stream forces the graph's rate, which affects every program on the desktop. */
#ifndef WF_IO_PIPEWIRE_RATE_H
#define WF_IO_PIPEWIRE_RATE_H

#include "device_list.h"

typedef struct {
    uint32_t rate;  /* The graph will run at this rate. */
    bool is_forced; /* It will do so only if the stream forces that rate. */
} graph_setting;

/* Returns the rate that the user has fixed with PipeWire's `clock.force-rate`, or zero. It asks the server,
 * so it may take a second. */
uint32_t pipewire_fixed_rate(void);

/* Chooses the graph's rate for a stream that needs `needed_rate`. It never lowers the rate. */
graph_setting pipewire_choose_rate(const sound_server_info *server, uint32_t fixed_rate,
                                   uint32_t needed_rate);

#endif
