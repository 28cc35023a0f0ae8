#include "pilot.h"

#include <sndfile.h>
#include <stdio.h>
#include <string.h>

#include "clock.h"
#include "engine.h"
#include "options/arguments.h"
#include "options/derive.h"
#include "seeded.h"

static void insist(bool ok, const char *cause)
{
    if (!ok) {
        printf("pilot: %s\n", cause);
        fflush(stdout);
        abort();
    }
}

static void update(pilot *p)
{
    session_update(&p->session, seconds_now());
    if (p->analyser)
        analyser_wish(p->analyser, &p->session.wishes);
}

pilot *pilot_start(const char *arguments_line)
{
    pilot *p = allocate(1, sizeof *p);
    char *words[32];
    int count = 0;
    snprintf(p->line, sizeof p->line, "wavefall %s", arguments_line);
    for (char *rest = p->line; rest;)
        words[count++] = strsep(&rest, " ");
    arguments a;
    error_text error = {0};
    wf_engine *engine = NULL;
    insist(parse_arguments(count, words, &a, &error) && open_engine(a.settings.engine, &engine, &error),
           error.text);

    const input_spec spec = input_spec_for(&a.settings, a.file_count ? a.files[0] : NULL);
    const extent size = a.settings.size.width ? a.settings.size : (extent){1280, 720};
    session_begin(&p->session, &a.settings, &spec, seconds_now());
    p->session.wishes.frame_s = 1 / 60.0;
    pilot_resize(p, (int32_t)size.width, (int32_t)size.height, 1);
    p->analyser = analyser_start(&a.settings, engine, NULL, &p->session.wishes);
    insist(p->analyser, "out of memory");
    return p;
}

void pilot_stop(pilot *p)
{
    static news last;
    analyser_stop(p->analyser, &last);
    free(p->session.screen.painter.canvas.pixels);
    session_end(&p->session);
    free(p);
}

void pilot_resize(pilot *p, int32_t width, int32_t height, float scale)
{
    painter *paint = &p->session.screen.painter;
    free(paint->canvas.pixels);
    paint->canvas = (canvas){.pixels = allocate((size_t)width * (size_t)height, sizeof(colour)),
                             .stride = (size_t)width,
                             .clip = {0, 0, width, height}};
    insist(scale == paint->scale || painter_set_scale(paint, scale), "no fonts");
    p->session.stale = true;
    update(p);
}

void pilot_request(pilot *p, ui_request request)
{
    session_request(&p->session, request, seconds_now());
    update(p);
}

void pilot_send(pilot *p, ui_event event)
{
    pilot_request(p, screen_handle(&p->session.screen, &p->session.scene, &event));
}

void pilot_set(pilot *p, const char *name, const char *text)
{
    error_text error;
    insist(setting_set(&p->session.settings, setting_named(name), text, &error), error.text);
    p->session.stale = true;
    update(p);
}

void pilot_type(pilot *p, const int32_t *keys)
{
    while (*keys)
        pilot_send(p, (ui_event){.kind = EVENT_KEY, .key = *keys++});
}

void pilot_step(pilot *p)
{
    const news *n = analyser_news(p->analyser, 60);
    insist(n, "the analyser has gone silent");
    session_absorb(&p->session, n, seconds_now());
    analyser_return(p->analyser);
    update(p);
}

static bool is_settled(const session *s)
{
    const selection *chosen = &s->scene.selection;
    return s->intake.serial == s->wishes.input_serial && s->intake.state > INPUT_RUNNING &&
           (s->scene.view == VIEW_SPECTROGRAM ? s->analysed == 1 : s->measured) &&
           chosen->measured == chosen->made && s->save.serial == s->wishes.save.part.serial &&
           !s->file_errand.is_started;
}

void pilot_settle(pilot *p)
{
    const double deadline = seconds_now() + 60;
    do {
        insist(seconds_now() < deadline, p->session.scene.notice);
        pilot_step(p);
    } while (!is_settled(&p->session));
}

void write_wav(const char *name, uint32_t rate, uint32_t channels, const float *samples, int64_t frames,
               int64_t length)
{
    SF_INFO info = {
        .samplerate = (int)rate, .channels = (int)channels, .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    SNDFILE *file = sf_open(name, SFM_WRITE, &info);
    for (int64_t done = 0; done < length; done += frames)
        insist(sf_writef_float(file, samples, MIN(frames, length - done)) > 0, "cannot write a WAV");
    sf_close(file);
}
