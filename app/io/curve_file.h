/* Calibration files and saved spectra. */
#ifndef WF_IO_CURVE_FILE_H
#define WF_IO_CURVE_FILE_H

#include <wavefall/curve.h>

#include "error_text.h"
#include "units.h"

enum { LARGEST_CALIBRATION_MB = 1, LARGEST_TRACE_MB = 32 };

/* `unit`, unless it is NULL, gets the one that save_curve wrote, or nothing. */
bool load_curve(const char *name, size_t largest_mb, wf_curve *curve, label *unit, error_text *error);

/* As text that REW imports. `about` is one line. */
bool save_curve(const char *name, const wf_curve *curve, const char *unit, const char *about,
                error_text *error);

#endif
