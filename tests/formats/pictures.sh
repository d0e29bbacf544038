#!/usr/bin/env bash
# Every form of the demo gives the bare image's pictures, and bad input gives one line and status 1.
set -euo pipefail

build=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch/data

fail() {
  echo "$1" >&2
  exit 1
}

# play IMAGE NAME: the digest covers both screen banks on every frame.
play() {
  "$build/arclander" "$1" --headless --input "$root/tests/flights/demo.flight" --frames 6 \
    --digest 0x1FD8000:0x28000 --screenshot "$2.png" >"$2.digest"
}

play "$root/roms/demo/demo.bin" bare
(($(cut -d' ' -f2 bare.digest | sort -u | wc -l) > 1)) || fail "the bare image's picture is still"

"$build/tests/write-forms" >forms
mapfile -t forms <forms
((${#forms[@]} > 0)) || fail "no forms were written"
for form in "${forms[@]}"; do
  play "$form" form || fail "$form did not run"
  cmp bare.digest form.digest || fail "$form gives other frames"
  cmp bare.png form.png || fail "$form gives another screenshot"
done

"$build/arclander" --list "zips/disc inside.zip" >listing
grep -qF 'Disc 1/Apps.adf/!Demo/Code/Main' listing || fail "--list does not look inside the disc"

head -c 500 "zips/no types.zip" >half.zip
status=0
"$build/arclander" half.zip --headless --frames 1 2>message || status=$?
((status == 1)) || fail "a cut-off zip gave status $status"
[[ $(wc -l <message) -eq 1 && $(<message) == *"half.zip: "*"cut off"* ]] || fail "$(<message)"

# The harness, where it is built, opens files the same way.
if [[ -x $build/arclander-xcheck ]]; then
  "$build/arclander-xcheck" lockstep "zips/disc inside.zip" --instructions 100 >/dev/null
fi
