#!/usr/bin/env bash
# rusticl.sh TEST-BACKEND [PATTERN [SMALLEST LARGEST]]
# Runs the back end suite on Mesa's rusticl with its software device. AMD and Intel GPUs share that compiler.
set -euo pipefail
driver=/etc/OpenCL/vendors/rusticl.icd
[[ -f $driver ]] || { echo "Skipping: rusticl is not installed"; exit 77; }
# Older versions of Mesa take LP_CL, and newer ones RUSTICL_ENABLE.
OCL_ICD_VENDORS=$driver LP_CL=1 RUSTICL_ENABLE=llvmpipe exec "$1" opencl "${@:2}"
