#!/usr/bin/env bash
# Checks proof/: that its levels are those of data/, that Lean accepts it, and which axioms it rests on.
# Usage: scripts/check-proof.sh LIGHTLAB, with Lean's `lake` on PATH.
set -euo pipefail

lightlab=$(realpath "${1:?give the path of a lightlab binary}")
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$lightlab" --quiet bot lean --pack data/code-hour.toml --out "$scratch/proof" >/dev/null
if ! scripts/same-proof.sh "$scratch/proof"; then
  echo "proof/ is not what \`lightlab bot lean --out proof\` writes" >&2
  exit 1
fi

# Each could admit a false theorem, make the compiled code differ from its definition, or change what a statement says.
forbidden='sorry|admit|axiom|implemented_by|extern|export|unsafe|csimp|partial|opaque|debug|import Lean'
forbidden+='|notation|infix[lr]?|prefix|postfix|macro(_rules)?|syntax|elab(_rules)?|run_(cmd|elab|meta|tac)|eval|initialize'
if grep -rnwE --include='*.lean' --include=lakefile.toml --exclude-dir=.lake "$forbidden" proof; then
  echo "the proof may not use these" >&2
  exit 1
fi

cd proof
SECONDS=0
lake build | tee "$scratch/log"
echo "lake build took $SECONDS s"
lake env leanchecker Lightbot Levels Optima
# One line for each theorem and axiom.
tr -d '\n' <"$scratch/log" | grep -oE "'[^ ]+' depends on axioms: \[[^]]*\]" | tr -d "'[]," |
  awk '{ for (word = 5; word <= NF; word++) print $1, $word }' | LC_ALL=C sort | diff axioms.txt -
echo "the proof holds, on the axioms in proof/axioms.txt"
