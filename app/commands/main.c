#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "devices/device_probe.h"
#include "devices/sound_stream.h"
#include "help.h"
#include "process.h"

static int refuse(const error_text *error)
{
    print_diagnostic("%s", error->text);
    return EXIT_USAGE;
}

static int run(int argc, char **argv)
{
    command_line line;
    error_text error = {0};
    if (!command_line_read(argc, argv, &line, &error))
        return refuse(&error);
    const subcommand *command = subcommand_take(&line);
    if (line.asks_for_help) {
        print_help(command);
        return EXIT_DONE;
    }
    if (line.asks_for_version) {
        puts("wavefall " WAVEFALL_VERSION);
        return EXIT_DONE;
    }
    if (!subcommand_check(command, &line, &error))
        return refuse(&error);
    return command->run(&line);
}

int main(int argc, char **argv)
{
    process_reserve_standard_streams();
    silence_libraries();
    sound_stream_prepare_environment();
    if (argc == 1 && strcmp(argv[0], DEVICE_PROBE_NAME) == 0)
        return device_probe_main();

    const int status = run(argc, argv);
    sound_thread_finish(sound_stream_terminate);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    print_diagnostic("cannot write to stdout: %s; check where it goes", strerror(errno));
    return EXIT_FAILED;
}
