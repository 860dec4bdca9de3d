#!/usr/bin/env bash
#SBATCH --job-name=lightlab
# One job of slurm-submit.sh. An array task runs the shard that is its index plus the offset.
set -euo pipefail

usage() {
  echo "usage: slurm-job.sh [--lightlab=BINARY] [--offset=N] shard SPEC DIR SHARDS [--extend]" >&2
  echo "       slurm-job.sh [--lightlab=BINARY] merge SPEC DIR" >&2
  exit 2
}

# These are arguments because sbatch --export may keep the environment from a job.
lightlab=${LIGHTLAB:-lightlab} offset=0
while [[ ${1:-} == --* ]]; do
  case $1 in
    --lightlab=*) lightlab=${1#*=} ;;
    --offset=*) offset=${1#*=} ;;
    *) usage ;;
  esac
  shift
done

# Slurm sets the first only for --cpus-per-task. The second is what the job got, as with --exclusive.
threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}

# With exec, Slurm's SIGTERM reaches lightlab, which stops cleanly.
if [[ ${1:-} == shard ]] && (($# >= 4)); then
  shard=$((offset + ${SLURM_ARRAY_TASK_ID:?a shard must run as a task of a job array}))
  exec -- "$lightlab" run --out="$3" --shard="$shard/$4" --threads="$threads" "${@:5}" -- "$2"
elif [[ ${1:-} == merge ]] && (($# == 3)); then
  exec -- "$lightlab" merge --out="$3" --threads="$threads" -- "$2"
fi
usage
