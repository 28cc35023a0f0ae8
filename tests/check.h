/* cmocka, with the headers that it needs first, and seeded test data. */
#ifndef WF_TESTS_CHECK_H
#define WF_TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include <wavefall/status.h>

#include "common.h"
#include "seeded.h"

#define assert_ok(call)                      \
    do {                                     \
        if ((call) != WF_OK)                 \
            fail_msg("%s", wf_last_error()); \
    } while (0)

#define assert_contains(text, part)                      \
    do {                                                 \
        if (!strstr(text, part))                         \
            fail_msg("\"%s\" lacks \"%s\"", text, part); \
    } while (0)

/* NaN is near nothing. */
#define assert_near(actual, expected, tolerance)                                                    \
    do {                                                                                            \
        const double got = (double)(actual), want = (double)(expected);                             \
        if (!(fabs(got - want) <= (double)(tolerance)))                                             \
            fail_msg("%s is %.9g, not within %g of %.9g", #actual, got, (double)(tolerance), want); \
    } while (0)

#endif
