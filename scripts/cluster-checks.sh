# shellcheck shell=bash
# What check-snakemake.sh and check-slurm.sh share. Each defines `sweep SPEC DIR SHARDS [extend]`.

scripts=$(cd "$(dirname "$0")" && pwd)
binary=$(realpath "${1:?usage: $0 LIGHTLAB_BINARY}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
mkdir bin
ln -s "$binary" bin/lightlab
PATH=$scratch/bin:$PATH
unset LIGHTLAB
printf 'kind = "lights-all-on"\nrows = "1-12"\n' >small.toml

fail() {
  cat "$scratch/log" >&2
  echo "$0: $*" >&2
  exit 1
}

passes() {
  "$@" >log 2>&1 || fail "failed: $*"
}

said() {
  grep -qF -- "$1" log || fail "did not say: $1"
}

# refuses REASON COMMAND...
refuses() {
  if "${@:2}" >log 2>&1; then fail "did not refuse: ${*:2}"; fi
  said "$1"
}

# has_table SPEC DIR: the table is that of a single run.
has_table() {
  rm -rf single
  lightlab run --quiet --out single -- "$1" >/dev/null
  cmp -- single/table.csv "$2/table.csv" || fail "$2 does not hold the table of $1"
}

gives_table() {
  passes sweep "$@"
  has_table "$1" "$2"
}

check_sweeps() {
  cp "$scripts/../experiments/all-on-rectangles.toml" 'my study.toml'
  gives_table 'my study.toml' 'my run' 4
  printf 'kind = "lights-all-on"\nrows = "1-36"\ncols = "1-32"\n' >'my study.toml'
  gives_table 'my study.toml' 'my run' 3 extend
  passes lightlab status 'my run'
  said '1024 answers are kept'

  printf 'kind = "bot-deep"\nlevels = ["2-4"]\nmax_blocks = 11\n' >deep.toml
  passes lightlab run deep.toml --shard 1/4 --dry-run
  said 'split among the shards'
  gives_table deep.toml deep 4
}
