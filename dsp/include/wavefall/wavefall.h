/* This header gives all of libwavefall to C or C++. status.h has the rules for errors and bad arguments. */
#ifndef WAVEFALL_H
#define WAVEFALL_H

#ifdef __cplusplus
extern "C" {
#endif

#include <wavefall/fft.h>
#include <wavefall/histogram.h>
#include <wavefall/measure.h>
#include <wavefall/meter.h>
#include <wavefall/pitch.h>
#include <wavefall/scope.h>
#include <wavefall/stft.h>

#ifdef __cplusplus
}
#endif

#endif
