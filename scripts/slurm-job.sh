#!/usr/bin/env bash
#SBATCH --job-name=lightlab
# One job of slurm-submit.sh: `shard SPEC DIR SHARDS [--extend]` as an array task, or `merge SPEC DIR`.
set -euo pipefail

# With exec, Slurm's SIGTERM reaches lightlab, which stops cleanly.
case $1 in
  shard) exec "${LIGHTLAB:-lightlab}" run "$2" --out "$3" --shard "$SLURM_ARRAY_TASK_ID/$4" --threads "${SLURM_CPUS_PER_TASK:-1}" "${@:5}" ;;
  merge) exec "${LIGHTLAB:-lightlab}" merge "$2" --out "$3" ;;
  *) echo "the first argument must be shard or merge" >&2 && exit 2 ;;
esac
