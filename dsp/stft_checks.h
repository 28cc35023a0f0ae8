/* These check the arguments of the plans that transform audio. Each returns WF_INVALID with a cause. */
#ifndef WF_STFT_CHECKS_H
#define WF_STFT_CHECKS_H

#include "backend/backend.h"

wf_status wf_check_stft_spec(const wf_stft_spec *spec);

/* The job's plan is for this many channels. */
wf_status wf_check_stft_job(const stft_job *job, uint32_t channels);

#endif
