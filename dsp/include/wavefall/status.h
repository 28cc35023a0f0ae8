/* This is how libwavefall reports failure. The library prints nothing.
 *
 * Every function checks its arguments. A bad argument is a NULL pointer, a value that its enumeration lacks,
 * or a number outside its documented range. Unless a function's comment says otherwise:
 *
 *   - one that returns a wf_status gives WF_INVALID, and sets the object that it would have made to NULL or
 *     to all zeros;
 *   - one that returns a floating-point value gives NaN;
 *   - one that returns a count, a position or a truth value gives zero;
 *   - one that returns nothing does nothing.
 *
 * An array may be NULL if it has no elements. No check can tell that a pointer is stale or that an array is
 * too short. */
#ifndef WAVEFALL_STATUS_H
#define WAVEFALL_STATUS_H

#include <wavefall/api.h>

typedef enum {
    WF_OK,
    WF_INVALID,       /* An argument is bad, or the call is not allowed at this point. */
    WF_NO_MEMORY,     /* The job does not fit on the host or on the device. */
    WF_NO_DEVICE,     /* The back end or device that was asked for is not there. */
    WF_DEVICE_FAILED, /* The driver reported an error. */
    WF_CANCELLED,     /* The engine's cancellation ended the call. */
} wf_status;

/* Returns the cause of the last status other than WF_OK that this thread was given, as one line without a
 * full stop. Read it before the next call that can fail. It is never NULL. */
WF_API const char *wf_last_error(void);

#endif
