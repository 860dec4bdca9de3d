#!/usr/bin/env bash
# Checks the Snakemake workflow and the Slurm scripts. Needs snakemake on PATH, and no Slurm.
set -euo pipefail

: "${1:?usage: $0 LIGHTLAB_BINARY}"
"$(dirname "$0")/check-slurm.sh" "$1"
"$(dirname "$0")/check-snakemake.sh" "$1"
