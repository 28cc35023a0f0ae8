#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "devices/device_probe.h"
#include "devices/sound_stream.h"
#include "options/help.h"
#include "process.h"
#include "subcommands.h"

static int run(const arguments *a)
{
    switch (a->command) {
    case COMMAND_WINDOW:
        return run_window(a);
    case COMMAND_RENDER:
        return run_render(a);
    case COMMAND_MEASURE:
        return run_measure(a);
    case COMMAND_DEVICES:
        return run_devices(a);
    case COMMAND_HELP:
        print_help();
        return EXIT_DONE;
    default:
        puts("wavefall " WAVEFALL_VERSION);
        return EXIT_DONE;
    }
}

int main(int argc, char **argv)
{
    arguments a;
    error_text error = {0};
    process_reserve_standard_streams();
    silence_libraries();
    sound_stream_prepare_environment();
    if (argc == 1 && strcmp(argv[0], DEVICE_PROBE_NAME) == 0)
        return device_probe_main();
    if (!parse_arguments(argc, argv, &a, &error)) {
        print_message("%s", error.text);
        return EXIT_USAGE;
    }
    const int status = run(&a);
    sound_thread_finish(sound_stream_terminate);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    print_message("cannot write to stdout: %s; check where it goes", strerror(errno));
    return EXIT_FAILED;
}
