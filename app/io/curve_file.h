/* Reads and writes calibration files and saved spectra. */
#ifndef WF_IO_CURVE_FILE_H
#define WF_IO_CURVE_FILE_H

#include <wavefall/curve.h>

#include "error_text.h"
#include "units.h"

enum { LARGEST_CALIBRATION_MB = 1, LARGEST_TRACE_MB = 32 };

/* Whether the name is that of a text file, which holds a curve and not audio. */
bool is_curve_file(const char *name);

/* Unless `unit` is NULL, it receives the unit that save_curve wrote. It is empty if the file names none. */
bool load_curve(const char *name, size_t largest_mb, wf_curve *curve, label *unit, error_text *error);

/* Writes the curve as text that REW imports. The first line of `about` becomes a comment. */
bool save_curve(const char *name, const wf_curve *curve, const char *unit, const char *about,
                error_text *error);

#endif
