#!/usr/bin/env bash
# Fails unless the Lean project in the given directory is the one in proof/.
set -euo pipefail

diff -r -x .lake -x lake-manifest.json -x README.md -x axioms.txt "$1" "$(dirname "$0")/../proof"
