#!/usr/bin/env bash
# oclgrind.sh TEST-BACKEND SMALLEST LARGEST
# Runs the kernels on a simulated GPU with the least that OpenCL promises. oclgrind exits with 0 whatever it finds.
set -euo pipefail
command -v oclgrind >/dev/null || { echo "Skipping: oclgrind is not installed"; exit 77; }
log=$(mktemp)
trap 'rm -f "$log"' EXIT
oclgrind --data-races --uniform-writes --check-api --max-wgsize 256 --local-mem-size 32768 --log "$log" \
    "$1" opencl 'kernel_*' "$2" "$3"
head -n 60 "$log"
[[ ! -s $log ]]
