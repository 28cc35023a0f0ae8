#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool spawn_writing_to(int output, const char *program, char *const arguments[], pid_t *child)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int error = posix_spawnp(child, program, &files, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return error == 0;
}

/* Returns false if the end does not come in time, or if there is more than fits. */
static bool read_to_end(int input, char *bytes, size_t size, size_t *count, double timeout_s)
{
    for (;;) {
        const int ready = poll(&(struct pollfd){.fd = input, .events = POLLIN}, 1, (int)(1000 * timeout_s));
        if (ready < 0 && errno == EINTR)
            continue;
        if (ready <= 0)
            return false;
        if (*count == size)
            return read(input, &(char){0}, 1) == 0;
        const ssize_t got = read(input, bytes + *count, size - *count);
        if (got <= 0)
            return got == 0;
        *count += (size_t)got;
    }
}

size_t process_read_output(const char *program, char *const arguments[], void *output, size_t size,
                           double timeout_s)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return 0;
    pid_t child;
    const bool started = spawn_writing_to(ends[1], program, arguments, &child);
    close(ends[1]);
    size_t count = 0;
    int status = -1;
    if (started) {
        const bool complete = read_to_end(ends[0], output, size, &count, timeout_s);
        if (!complete)
            kill(child, SIGKILL);
        waitpid(child, &status, 0);
    }
    close(ends[0]);
    return status == 0 ? count : 0;
}

FILE *process_begin_reply(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int reply = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return fdopen(reply, "w");
}

void process_reserve_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        const bool missing = fcntl(stream, F_GETFD) < 0;
        if (missing) /* The lowest free descriptor is this one. It is opened in the wrong direction. */
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}
