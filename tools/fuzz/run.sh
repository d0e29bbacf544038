#!/usr/bin/env bash
# tools/fuzz/run.sh [SECONDS [TARGET...]]
# Runs each target (by default all, for 600 seconds each) under libFuzzer, ASan and UBSan. Corpora,
# logs and failing inputs stay in build/fuzz, and a later run carries on from them.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build/fuzz
fuzzer=$build/arclander-fuzz
seconds=${1:-600}
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 [SECONDS [TARGET...]]" >&2
  exit 2
fi

cmake -S "$root" -B "$build" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_C_FLAGS="-O2 -g -fsanitize=fuzzer-no-link" -DARCLANDER_SANITIZE=ON -DARCLANDER_FUZZ=ON >&2
cmake --build "$build" --parallel "$(nproc)" --target arclander-fuzz >&2

targets=("${@:2}")
if ((${#targets[@]} == 0)); then
  mapfile -t targets < <("$fuzzer")
fi

status=0
TIMEFORMAT=%0U
for target in "${targets[@]}"; do
  corpus=$build/corpus/$target
  log=$build/$target.log
  limit=$("$fuzzer" --target="$target" --seed="$corpus")
  if cpu=$({ time "$fuzzer" --target="$target" -max_total_time="$seconds" -max_len="$limit" \
    -timeout=60 -close_fd_mask=1 -print_final_stats=1 -artifact_prefix="$build/$target-" "$corpus" &>"$log"; } 2>&1); then
    verdict=passed
  else
    verdict="FAILED: see $log"
    status=1
  fi
  echo "$target: $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") inputs, $cpu CPU seconds, $verdict"
done
exit $status
