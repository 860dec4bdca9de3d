#!/usr/bin/env bash
# Checks the graphs against nauty itself: the census in results/, the ranks against a second program, and sparse6.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
lightlab=${1:?usage: $0 LIGHTLAB}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$lightlab" --quiet run "$root/experiments/extended/graphs-10.toml" --out "$scratch/census" >/dev/null
cmp "$scratch/census/table.csv" "$root/results/extended/graphs-10/table.csv"

ranks() { "$lightlab" --quiet lights rank --graph - | cut -d, -f3-5; }
for vertices in 2 3 4 5 6 7 8; do nauty-geng -q "$vertices"; done >"$scratch/graphs"
for vertices in 15 16 17 31 32 33 62; do nauty-genrang -q -g -S1 -P1/5 "$vertices" 200; done >>"$scratch/graphs"
python3 "$root/scripts/graph_ranks.py" "$scratch/graphs" | cut -d, -f3-5 >"$scratch/expected"
ranks <"$scratch/graphs" | cmp - "$scratch/expected"
nauty-copyg -q -s "$scratch/graphs" | ranks | cmp - "$scratch/expected"
echo "the census of graphs repeats, and a second program gives the same ranks"
