#include "units.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

label label_of(const char *format, ...)
{
    label l;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(l.text, sizeof l.text, format, arguments);
    va_end(arguments);
    return l;
}

label fixed(double value, int32_t decimals)
{
    return label_of("%s%.*f", value <= -0.5 * pow(10, -decimals) ? "−" : "", decimals, fabs(value));
}

label hz_label(double hz)
{
    return hz >= 1000 ? label_of("%.5g kHz", hz / 1000) : label_of("%.3g Hz", hz);
}

label duration_label(double seconds)
{
    if (seconds >= 59.95)
        return clock_label(seconds, 0);
    return seconds >= 0.9995 ? label_of("%.1f s", seconds)
                             : label_of(seconds < 0.01 ? "%.2g ms" : "%.0f ms", seconds * 1000);
}

label clock_label(double seconds, int32_t decimals)
{
    const double unit = pow(10, decimals), rounded = round(fabs(seconds) * unit) / unit;
    const int64_t minutes = (int64_t)(rounded / 60);
    const label head = minutes >= 60 ? label_of("%lld:%02d", (long long)minutes / 60, (int)(minutes % 60))
                                     : label_of("%d", (int)minutes);
    return label_of("%s%s:%0*.*f", seconds < 0 && rounded > 0 ? "−" : "", head.text,
                    decimals ? decimals + 3 : 2, decimals, rounded - 60.0 * (double)minutes);
}

label time_of_day_label(double seconds, int32_t decimals)
{
    const double day = 86400, unit = pow(10, decimals), rounded = round(seconds * unit) / unit;
    const double within = rounded - day * floor(rounded / day);
    return label_of("%02d:%02d:%0*.*f", (int)within / 3600, (int)within / 60 % 60,
                    decimals ? decimals + 3 : 2, decimals, fmod(within, 60));
}

label exact_hz_label(double hz)
{
    return hz < 9999.95 ? label_of("%.1f Hz", hz) : label_of("%.3f kHz", hz / 1000);
}

label exact_duration_label(double seconds)
{
    return seconds < 0.99995 ? label_of("%#.4g ms", 1000 * seconds)
           : seconds < 60    ? label_of("%.3f s", seconds)
                             : clock_label(seconds, 2);
}

label level_unit(bool spl, const char *weighting)
{
    return label_of(*weighting == 'z' ? "%s" : "%s (%c)", spl ? "dB SPL" : "dBFS",
                    toupper((unsigned char)*weighting));
}

label bytes_label(double bytes)
{
    return bytes >= 1e12  ? label_of("%.1f TB", bytes / 1e12)
           : bytes >= 1e9 ? label_of("%.1f GB", bytes / 1e9)
                          : label_of("%.0f MB", bytes / 1e6);
}
