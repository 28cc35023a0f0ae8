/* This program prints the loudest bin of each quarter of a second of a tone that rises in steps. */
#include <math.h>
#include <stdio.h>

#include <wavefall/wavefall.h>

enum { RATE = 48000, STEP = RATE / 4, COLUMNS = 4, SIZE = 4096, BINS = SIZE / 2 + 1 };

int main(void)
{
    static float samples[COLUMNS * STEP], levels_db[COLUMNS][BINS];
    for (int i = 0; i < COLUMNS * STEP; i++) {
        const int hz = 750 << i / STEP;
        samples[i] = (float)(0.5 * sin(2 * acos(-1) * hz * i / RATE));
    }

    const wf_audio audio = wf_audio_of(samples, sizeof samples / sizeof *samples, 1);
    const wf_grid grid = wf_grid_of_hop(STEP / 2, STEP);
    wf_engine *engine = NULL;
    wf_stft *stft = NULL;
    wf_status status = wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_AUTO}, &engine);
    if (status == WF_OK)
        status = wf_stft_create(engine, &(wf_stft_spec){.size = SIZE, .channels = 1}, &stft);
    if (status == WF_OK)
        status = wf_stft_run(stft, &audio, &grid, 0, COLUMNS, levels_db[0]);
    wf_stft_destroy(stft);
    wf_engine_close(engine);
    if (status != WF_OK) {
        fprintf(stderr, "%s\n", wf_last_error());
        return 1;
    }

    for (int column = 0; column < COLUMNS; column++) {
        int loudest = 0;
        for (int bin = 1; bin < BINS; bin++)
            if (levels_db[column][bin] > levels_db[column][loudest])
                loudest = bin;
        printf("%d Hz at %.2f dBFS\n", loudest * RATE / SIZE, (double)levels_db[column][loudest]);
    }
}
