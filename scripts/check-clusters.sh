#!/usr/bin/env bash
# Runs the Snakemake workflow with two workers, and the Slurm job through Slurm's environment
# variables. Both must give the table of a single run. Needs snakemake on PATH.
set -euo pipefail

scripts=$(cd "$(dirname "$0")" && pwd)
LIGHTLAB=$(realpath "${1:?usage: $0 LIGHTLAB_BINARY}")
export LIGHTLAB
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
spec='all on.toml'
cp "$scripts/../experiments/all-on-rectangles.toml" "$spec"

"$LIGHTLAB" run "$spec" --out single

snakemake --quiet all -s "$scripts/Snakefile" --cores 2 --config spec="$spec" out='by snakemake' shards=4 lightlab="$LIGHTLAB"
cmp single/table.csv 'by snakemake/table.csv'

for task in 1 2 3; do
  SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 "$scripts/slurm-job.sh" shard "$spec" 'by slurm' 3
done
"$scripts/slurm-job.sh" merge "$spec" 'by slurm'
cmp single/table.csv 'by slurm/table.csv'
echo "the Snakemake workflow and the Slurm job give the table of a single run"
