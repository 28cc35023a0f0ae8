/* How libwavefall reports failure. The library prints nothing. */
#ifndef WAVEFALL_STATUS_H
#define WAVEFALL_STATUS_H

typedef enum {
    WF_OK,
    WF_INVALID,       /* an argument is outside its documented range */
    WF_NO_MEMORY,     /* the job does not fit on the host or on the device */
    WF_NO_DEVICE,     /* the back end or device asked for is not there */
    WF_DEVICE_FAILED, /* the driver reported an error */
    WF_CANCELLED,     /* the engine's cancellation asked for it */
} wf_status;

/* The cause of the calling thread's last failure, as one line without a full stop. */
const char *wf_last_error(void);

#endif
