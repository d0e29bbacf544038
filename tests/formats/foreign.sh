#!/usr/bin/env bash
# The demo, packed by the system's own tools, gives the bare image's frames.
set -euo pipefail

arclander=$1/arclander
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch/data

digest() {
  "$arclander" "$1" --headless --frames 2 --digest 0x1FD8000:0x28000
}

expect_demo() {
  for form in "$@"; do
    if [[ $(digest "$form") != "$expected" ]]; then
      echo "$form does not give the demo's frames" >&2
      exit 1
    fi
  done
}

expected=$(digest "$root/roms/demo/demo.bin")
main='Démo/!App/Main,ff8'
mkdir -p 'Démo/!App'
cp "$root/roms/demo/demo.bin" "$main"
echo "Run <Obey\$Dir>.Main" >'Démo/!App/!Run,feb'
ln -s /nowhere Démo/link

tar cf plain.tar ./Démo
tar czf gzip.tgz Démo
LC_ALL=C.UTF-8 cmake -E tar cJf xz.txz Démo
LC_ALL=C.UTF-8 cmake -E tar cf seven.7z --format=7zip 'Démo/!App'
gzip -c "$main" >Main,ff8.gz
{ head -c 1000 "$main" | gzip; tail -c +1001 "$main" | gzip; } >Joined,ff8.gz
tar cf nested.tar seven.7z

expect_demo plain.tar gzip.tgz xz.txz seven.7z Main,ff8.gz Joined,ff8.gz nested.tar
"$arclander" --list plain.tar | grep -q ' Démo/!App/Main,ff8'

head -c 2000 seven.7z >half.7z
if digest half.7z 2>message || ! grep -q 'half.7z: .*cut off' message; then
  echo "half of a 7-Zip archive: $(<message)" >&2
  exit 1
fi
