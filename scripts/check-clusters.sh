#!/usr/bin/env bash
# Runs the Snakemake workflow with two workers, and the Slurm job through Slurm's environment
# variables. Both must give the table of a single run, also when they extend
# a run and when they split one level. Needs snakemake on PATH.
set -euo pipefail

scripts=$(cd "$(dirname "$0")" && pwd)
LIGHTLAB=$(realpath "${1:?usage: $0 LIGHTLAB_BINARY}")
export LIGHTLAB
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
spec='my study.toml'

# Runs the spec on so many shards under both, with or without extending what is there.
check() {
  local shards=$1 extend=$2 flags=()
  [[ $extend == false ]] || flags=(--extend)
  rm -rf single
  "$LIGHTLAB" run "$spec" --out single

  snakemake --quiet all -s "$scripts/Snakefile" --cores 2 \
    --config spec="$spec" out='by snakemake' shards="$shards" lightlab="$LIGHTLAB" extend="$extend"
  cmp single/table.csv 'by snakemake/table.csv'

  for task in $(seq "$shards"); do
    SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 "$scripts/slurm-job.sh" shard "$spec" 'by slurm' "$shards" "${flags[@]}"
  done
  "$scripts/slurm-job.sh" merge "$spec" 'by slurm'
  cmp single/table.csv 'by slurm/table.csv'
}

cp "$scripts/../experiments/all-on-rectangles.toml" "$spec"
check 4 false

printf 'kind = "lights-all-on"\nrows = "1-36"\ncols = "1-32"\n' >"$spec"
check 3 true
for dir in 'by snakemake' 'by slurm'; do
  "$LIGHTLAB" status "$dir" | grep '^1024 answers are kept'
done

rm -r 'by snakemake' 'by slurm'
printf 'kind = "bot-deep"\nlevels = ["2-4"]\nmax_blocks = 11\n' >"$spec"
"$LIGHTLAB" run "$spec" --shard 1/4 --dry-run | grep 'split among the shards'
check 4 false
echo "the Snakemake workflow and the Slurm job give the table of a single run"
