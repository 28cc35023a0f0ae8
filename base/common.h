/* Every part of the project uses these macros. This header is not installed. */
#ifndef WF_BASE_COMMON_H
#define WF_BASE_COMMON_H

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)
#define CEIL_DIV(a, b) (((a) + (b)-1) / (b))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

/* Compiles a function for each x86-64 vector width; the loader picks one. Loader hooks run before a sanitizer
 * has started, so those builds go without. */
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#if __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
/* An older gcc can choose a clone by one feature, but not by a level. */
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#endif
#else
#define VECTORISED
#endif

#endif
