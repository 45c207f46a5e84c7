#!/bin/sh
# Runs reedcc's GPU conformance tests. They need NVIDIA's driver and nothing else.
# Arguments go to Catch2, as in `run.sh '[results]'`. The JUnit report goes to $OUT/junit.xml, by
# default in the current folder. Exits with 0 if all passed, 1 if not, and 77 if there is no GPU.
report="$(cd "${OUT:-.}" && pwd)/junit.xml" || exit 1
cd "$(dirname "$0")" || exit 1
if [ ! -e /dev/nvidiactl ] && [ ! -e /dev/dxg ]; then
  echo "skipped: this machine has no NVIDIA GPU"
  exit 77
fi
if [ $# = 0 ] && ! grep -q '^mixing-' programs.txt; then
  set -- '[results]'
fi
cat built-with.txt
./abi_gpu_tests --reporter junit --out "$report" "$@" || exit 1
