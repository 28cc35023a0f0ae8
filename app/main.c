#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "input/sound.h"
#include "options/help.h"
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
    problem p = {0};
    silence_libraries();
    if (argc == 1 && strcmp(argv[0], SCOUT_NAME) == 0)
        return run_scout();
    if (!parse_arguments(argc, argv, &a, &p)) {
        complain("%s", p.text);
        return EXIT_USAGE;
    }
    const int status = run(&a);
    sound_shut_down();
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    complain("cannot write to stdout: %s; check where it goes", strerror(errno));
    return EXIT_FAILED;
}
