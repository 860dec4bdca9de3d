#!/usr/bin/env bash
# Submits a spec as a Slurm job array, with a merge that runs once every shard has succeeded.
# Submit it again to resume. DIR must be on a file system that the nodes share.
set -euo pipefail

flags=()
if [[ ${1:-} == --extend ]]; then
  flags=(--extend)
  shift
fi
if (($# < 3)) || ! [[ $3 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: [LIGHTLAB=BINARY] $0 [--extend] SPEC DIR SHARDS [SBATCH OPTIONS...]" >&2
  exit 2
fi
spec=$1 out=$2 shards=$3
shift 3
job=$(dirname "$0")/slurm-job.sh

# A bad spec should fail here, not in the queue.
"${LIGHTLAB:-lightlab}" run "$spec" --shard "1/$shards" --dry-run >/dev/null

array=$(sbatch --parsable --array="1-$shards" "$@" "$job" shard "$spec" "$out" "$shards" ${flags[@]+"${flags[@]}"})
array=${array%%;*}
merge=$(sbatch --parsable --dependency="afterok:$array" --kill-on-invalid-dep=yes "$@" "$job" merge "$spec" "$out")
echo "shards: job $array; merge: job ${merge%%;*}"
