#include "units.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

label label_of(const char *format, ...)
{
    label made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

label fixed(double value, int32_t decimals)
{
    return label_of("%s%.*f", value <= -0.5 * pow(10, -decimals) ? "−" : "", decimals, fabs(value));
}

label hz_label(double hz)
{
    if (hz >= 1000)
        return label_of("%.5g kHz", hz / 1000);
    return label_of("%.3g Hz", hz);
}

label duration_label(double seconds)
{
    if (seconds >= 59.95)
        return clock_label(seconds, 0);
    if (seconds >= 0.9995)
        return label_of("%.1f s", seconds);
    if (seconds < 0.01)
        return label_of("%.2g ms", seconds * 1000);
    return label_of("%.0f ms", seconds * 1000);
}

/* Writes the seconds of a minute, with two digits before the point. */
static label seconds_field(double seconds, int32_t decimals)
{
    const int width = decimals ? decimals + 3 : 2;
    return label_of("%0*.*f", width, decimals, seconds);
}

label clock_label(double seconds, int32_t decimals)
{
    const double unit = pow(10, decimals), rounded = round(fabs(seconds) * unit) / unit;
    const long long minutes = (long long)(rounded / 60);
    const char *sign = seconds < 0 && rounded > 0 ? "−" : "";
    const label rest = seconds_field(rounded - 60.0 * (double)minutes, decimals);
    if (minutes >= 60)
        return label_of("%s%lld:%02lld:%s", sign, minutes / 60, minutes % 60, rest.text);
    return label_of("%s%d:%s", sign, (int)minutes, rest.text);
}

label time_of_day_label(double seconds, int32_t decimals)
{
    const double day = 86400, unit = pow(10, decimals), rounded = round(seconds * unit) / unit;
    const double within = rounded - day * floor(rounded / day);
    return label_of("%02d:%02d:%s", (int)within / 3600, (int)within / 60 % 60,
                    seconds_field(fmod(within, 60), decimals).text);
}

label exact_hz_label(double hz)
{
    if (hz < 9999.95)
        return label_of("%.1f Hz", hz);
    return label_of("%.3f kHz", hz / 1000);
}

label exact_duration_label(double seconds)
{
    if (seconds < 0.99995)
        return label_of("%#.4g ms", 1000 * seconds);
    if (seconds < 60)
        return label_of("%.3f s", seconds);
    return clock_label(seconds, 2);
}

label level_unit(bool spl, const char *weighting)
{
    const char *unit = spl ? "dB SPL" : "dBFS";
    if (*weighting == 'z')
        return label_of("%s", unit);
    return label_of("%s (%c)", unit, toupper((unsigned char)*weighting));
}

label bytes_label(double bytes)
{
    if (bytes >= 1e12)
        return label_of("%.1f TB", bytes / 1e12);
    if (bytes >= 1e9)
        return label_of("%.1f GB", bytes / 1e9);
    return label_of("%.0f MB", bytes / 1e6);
}
