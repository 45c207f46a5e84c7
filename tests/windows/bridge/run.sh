#!/bin/bash
# Runs what scripts/windows-gpu-bundle has put beside this file.
cd "$(dirname "$0")" || exit 2
export wine=$PWD/wine/wine-gpu
PATH=$PATH:/usr/local/cuda/bin

# An example must print just what nvcc's Linux build of it prints.
judge() {
  local name=${1%.exe} said wanted
  said=$(timeout 60 "$wine" "$1" 2>&1) || { echo "FAIL $1: status $?, $(tail -n 3 <<<"$said")" && return; }
  if [[ $1 == examples/* ]]; then
    shopt -s nullglob
    nvcc -arch=sm_90 "$name".c[u] "$name"/*.cu -rdc="$([[ -d $name ]] && echo true || echo false)" \
      -lcublas -lcufft -o "$name.nvcc" && wanted=$("$name.nvcc")
    [[ ${said//$'\r'/} == "$wanted" ]] || { echo "FAIL $1: $said; nvcc: $wanted" && return; }
  fi
  echo "ok $1"
}
export -f judge

verdicts=$(
  find examples projects cases \( -name '*.exe' -o -name '*.case' \) -print0 2>/dev/null |
    xargs -0 -r -P 6 -n 1 bash -c 'judge "$@"' judge | sort
)
grep -v '^ok cases/' <<<"$verdicts"
failed=$(grep -c ^FAIL <<<"$verdicts")
echo "$(grep -c ^ok <<<"$verdicts") passed, $failed failed"
if [[ -d abi ]]; then
  REEDCC_ABI_LAUNCHER=$wine abi/run.sh || failed=1
fi
[[ $failed == 0 ]]
