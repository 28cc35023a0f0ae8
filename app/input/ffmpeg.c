/* What libsndfile cannot decode comes as WAV through a pipe from the ffmpeg program. No shell sees the file's
 * name, and ffmpeg may open nothing but local files, whatever a playlist in disguise asks for. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "source.h"

typedef struct {
    pid_t process; /* zero once it has been collected */
    FILE *messages;
    source pipe;
} converter;

static int spawn(converter *c, const char *path, int output)
{
    char url[PATH_MAX + 8], *words[24];
    char command[] =
        "ffmpeg -nostdin -v error -protocol_whitelist file -i URL -map 0:a:0 -c:a pcm_f32le -f wav -";
    snprintf(url, sizeof url, "file:%s", path);
    size_t count = 0;
    for (char *rest = command, *word; (word = strsep(&rest, " "));)
        words[count++] = strcmp(word, "URL") == 0 ? url : word;
    words[count] = NULL;

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(c->messages), STDERR_FILENO);
    const int error = posix_spawnp(&c->process, words[0], &files, NULL, words, environ);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* Waits for ffmpeg. Returns whether it succeeded, and the gist of the first thing that it said. */
static bool collect(converter *c, char *said, int size)
{
    int status = 0;
    waitpid(c->process, &status, 0);
    c->process = 0;
    if (fseek(c->messages, 0, SEEK_SET) || !fgets(said, size, c->messages))
        *said = '\0';
    said[strcspn(said, "\n")] = '\0';
    const char *gist = *said == '['                     ? strstr(said, "] ")
                       : strncmp(said, "file:", 5) == 0 ? strrchr(said, ':')
                                                        : NULL;
    if (gist && gist[1])
        memmove(said, gist + 2, strlen(gist + 1));
    return status == 0;
}

static int64_t read_converted(source *s, float *samples, int64_t frames)
{
    converter *c = s->state;
    source *stream = &c->pipe;
    frames = stream->ops->read(stream, samples, frames);
    if (frames < 0)
        s->trouble = stream->trouble;
    if (frames != 0 || s->stopping)
        return frames;
    char said[512];
    if (!collect(c, said, sizeof said)) {
        describe(&s->trouble, "it is damaged (ffmpeg: %s); restore it from a copy", said);
        return -1;
    }
    if (*said)
        describe(&s->trouble,
                 "it is damaged or ends early, so only what ffmpeg could decode was analysed (%s)", said);
    return 0;
}

static void close_converter(source *s)
{
    converter *c = s->state;
    if (c->process) {
        kill(c->process, SIGKILL);
        waitpid(c->process, NULL, 0);
    }
    if (c->pipe.ops)
        c->pipe.ops->close(&c->pipe);
    if (c->messages)
        fclose(c->messages);
    free(c);
}

bool open_ffmpeg(source *s)
{
    static const source_ops ops = {.read = read_converted, .close = close_converter};
    converter *c = s->state = calloc(1, sizeof *c);
    if (!c)
        return NO_MEMORY(&s->trouble);
    s->ops = &ops;
    int ends[2];
    if (!(c->messages = tmpfile()) || pipe2(ends, O_CLOEXEC))
        return FAILED(&s->trouble, "cannot start ffmpeg: %s", strerror(errno));
    const int error = spawn(c, s->spec.path, ends[1]);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        c->process = 0;
        return error == ENOENT
                   ? FAILED(
                         &s->trouble,
                         "it is damaged, or its format needs ffmpeg, which is not installed; install ffmpeg")
                   : FAILED(&s->trouble, "cannot start ffmpeg: %s", strerror(error));
    }

    if (open_stream(&c->pipe, ends[0], &s->stopping)) {
        memcpy(s->format.layout, c->pipe.format.layout, sizeof s->format.layout);
        return set_format(s, c->pipe.format.rate, c->pipe.format.channels);
    }
    char said[512];
    if (c->pipe.ops)
        c->pipe.ops->close(&c->pipe);
    c->pipe.ops = NULL;
    if (s->stopping)
        return false;
    collect(c, said, sizeof said);
    if (strstr(said, "matches no streams"))
        return FAILED(&s->trouble, "it has no audio; choose a file that has");
    return *said
               ? FAILED(&s->trouble, "it is damaged or not audio (ffmpeg: %s); for plain PCM use --raw", said)
               : FAILED(&s->trouble, "%s", c->pipe.trouble.text);
}
