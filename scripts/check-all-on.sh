#!/usr/bin/env bash
# Holds the stored all-on minima against other searches, and their b-file against the table.
# Usage: check-all-on.sh LIGHTLAB [SIDE...] [--shuffled SIDE...]
# The first sides go to a second program. They must be odd, and 79 takes a few minutes. The others go to lightlab as
# graphs with shuffled vertices, which gives it another elimination, another basis and another order of the classes.
set -euo pipefail
lightlab=$(realpath "$1")
shift
cd "$(dirname "$0")/.."
run=results/extended/all-on-squares
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$lightlab" export "$run" --format bfile | diff - "$run/b075464.txt"
g++ -std=c++17 -O3 -march=native scripts/all-on-check.cpp -o "$scratch/check"
(($#)) || set -- 39 47 61 65 67 119 --shuffled 64 126

shuffled() {
  python3 - "$1" >"$scratch/grid.edges" <<'END'
import random, sys
side = int(sys.argv[1])
names = random.Random(1).sample(range(side * side), side * side)
for cell in range(side * side):
    for other in [cell + 1] * (cell % side + 1 < side) + [cell + side] * (cell + side < side * side):
        print(names[cell], names[other])
END
  "$lightlab" --quiet lights solve --all-on --graph "$scratch/grid.edges" --time-limit 36000 |
    sed -n "1s/.*: \([0-9]*\) clicks, proved minimal/n=$1 shuffled minimum=\1/p"
}

is_shuffled=false
for side; do
  [[ $side == --shuffled ]] && is_shuffled=true && continue
  stored=$(awk -F, -v side="$side" '$1 == side && $6 == "true" { print $4 }' "$run/table.csv")
  if $is_shuffled; then shuffled "$side"; else "$scratch/check" "$side"; fi >"$scratch/found"
  cat "$scratch/found"
  grep -qw "minimum=${stored:?$side is not proved in the table}" "$scratch/found"
done
