/* WF_API marks what libwavefall exports. Everything else in the library is hidden. */
#ifndef WAVEFALL_API_H
#define WAVEFALL_API_H

#if defined(__GNUC__)
#define WF_API __attribute__((visibility("default")))
#else
#define WF_API
#endif

#endif
