/* Writes a row for each FFT frame and channel. The program never sets a locale, so the decimal mark is always
 * a point. */
#include <math.h>

#include "table.h"

static bool check_writes(const table *t, error_text *error)
{
    if (ferror(t->atomic_file.file))
        return write_failed(t->atomic_file.name, error);
    return true;
}

static bool write_header(table *t, error_text *error)
{
    fputs("time_s,channel", t->atomic_file.file);
    for (uint32_t bin = 0; bin < t->bins; bin++)
        fprintf(t->atomic_file.file, ",%.12g", (t->first_bin + bin) * t->bin_hz);
    fputc('\n', t->atomic_file.file);
    return check_writes(t, error);
}

/* Writes a comma and a level of less than 1000 dB, to two places. printf would take ten times as long as the
 * analysis. A sign or a leading digit is always stored, and is kept only if it is needed. */
static char *put_level(char *text, float db)
{
    const uint32_t hundredths = (uint32_t)(fabsf(db) * 100.0f + 0.5f);
    *text++ = ',';
    *text = '-';
    text += db < 0 && hundredths > 0;
    *text = (char)('0' + hundredths / 10000 % 10);
    text += hundredths >= 10000;
    *text = (char)('0' + hundredths / 1000 % 10);
    text += hundredths >= 1000;
    *text++ = (char)('0' + hundredths / 100 % 10);
    *text++ = '.';
    *text++ = (char)('0' + hundredths / 10 % 10);
    *text++ = (char)('0' + hundredths % 10);
    return text;
}

static void write_row(const table *t, const float *levels_db)
{
    enum { AT_ONCE = 2048 };
    char text[AT_ONCE * sizeof ",-200.00"];
    for (uint32_t bin = 0; bin < t->bins;) {
        char *end = text;
        for (const uint32_t last = MIN(bin + AT_ONCE, t->bins); bin < last; bin++)
            end = put_level(end, levels_db[bin]);
        fwrite(text, 1, (size_t)(end - text), t->atomic_file.file);
    }
    fputc('\n', t->atomic_file.file);
}

static bool write_levels(table *t, const float *levels_db, size_t fft_frames, error_text *error)
{
    for (size_t i = 0; i < fft_frames; i++) {
        for (uint32_t lane = 0; lane < t->lanes; lane++, levels_db += t->stride) {
            fprintf(t->atomic_file.file, "%.9f,", t->first_s + (double)(t->frames + (int64_t)i) * t->frame_s);
            if (t->lane_name)
                fputs(t->lane_name, t->atomic_file.file);
            else
                fprintf(t->atomic_file.file, "%u", lane + 1);
            write_row(t, levels_db + t->first_bin);
        }
    }
    return check_writes(t, error);
}

const table_format csv_format = {
    .extension = ".csv", .least_bytes = sizeof "-10.00", .begin = write_header, .write = write_levels};
