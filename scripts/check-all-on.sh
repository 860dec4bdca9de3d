#!/usr/bin/env bash
# Holds the stored all-on minima against a second search, and their b-file against the table.
# Usage: check-all-on.sh LIGHTLAB [SIDE...]. The sides must be odd; 79 takes a few minutes.
set -euo pipefail
lightlab=$(realpath "$1")
shift
cd "$(dirname "$0")/.."
run=results/extended/all-on-125
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$lightlab" export "$run" --format bfile | diff - "$run/b075464.txt"
g++ -std=c++17 -O3 -march=native scripts/all-on-check.cpp -o "$scratch/check"
(($#)) || set -- 39 47 61 65 67 119
for side; do
  stored=$(awk -v side="$side" '$1 == side { print $2 }' "$run/b075464.txt")
  "$scratch/check" "$side" >"$scratch/found"
  cat "$scratch/found"
  grep -qw "minimum=$stored" "$scratch/found"
done
