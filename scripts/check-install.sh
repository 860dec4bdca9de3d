#!/usr/bin/env bash
# Installs the committed HEAD from a git URL and from the packaged crate. Each binary must run `reproduce` in an empty
# directory, and give the tables in results/ and the Lean project in proof/.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The two installs share their compiled dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

check() {
  mkdir "$scratch/$1-run"
  (cd "$scratch/$1-run" && "$scratch/$1/bin/lightlab" --quiet reproduce >/dev/null)
  "$root/scripts/same-results.sh" "$scratch/$1-run/results"
  "$scratch/$1/bin/lightlab" --quiet bot lean --out "$scratch/$1-proof" >/dev/null
  "$root/scripts/same-proof.sh" "$scratch/$1-proof"
  echo "the install from $1 reproduces the results and the proof"
}

git clone --quiet "$root" "$scratch/clone"
cargo install --quiet --locked --git "file://$scratch/clone" --root "$scratch/git" lightlab
check git

(cd "$scratch/clone" && cargo package --quiet --locked --no-verify --target-dir "$scratch/package")
tar -xzf "$scratch"/package/package/lightlab-*.crate -C "$scratch"
rm -rf "$scratch/clone"
cargo install --quiet --locked --path "$scratch"/lightlab-*/ --root "$scratch/crate"
check crate
