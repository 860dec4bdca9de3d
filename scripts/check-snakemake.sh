#!/usr/bin/env bash
# Checks that the Snakemake workflow does what `lightlab run` does. Needs snakemake on PATH.
set -euo pipefail
# shellcheck source=scripts/cluster-checks.sh
source "$(dirname "$0")/cluster-checks.sh"

snake=(snakemake -s "$scripts/Snakefile" --cores 2 --config)

sweep() {
  "${snake[@]}" spec="$1" out="$2" shards="$3" ${4:+extend=true}
}

# Waits for up to 30 s.
eventually() {
  for _ in {1..300}; do
    if "$@"; then return; fi
    sleep 0.1
  done
  fail "never came true: $*"
}

check_sweeps

# A foreign table is kept, be it older than the spec in a new directory, or newer than a finished run.
mkdir foreign
for date in 200001010000 203701010000; do
  { head -n 1 'my run/table.csv' && echo "$date"; } >foreign/table.csv
  touch -t $date foreign/table.csv
  gives_table small.toml foreign 2
  grep -qx $date foreign/table.csv.replaced-* || fail "the table of $date is lost"
done

# A changed pack is noticed, though the spec is as it was.
pack() {
  printf 'name = "mine"\n[[level]]\nid = "a"\nslots = [6]\nstart = { row = 0, col = 0, facing = "east" }\n' >pack.toml
  echo "map = '$1'" >>pack.toml
}
printf 'kind = "bot-optimum"\npack = "pack.toml"\n' >packed.toml
pack '0 0*'
gives_table packed.toml packed 2
cp packed/table.csv before.csv
pack '0 0 0*'
refuses 'another spec or other levels' sweep packed.toml packed 2
cmp before.csv packed/table.csv
gives_table packed.toml packed 2 extend

# Snakemake is killed while shard 2 hangs. Shard 1 has left a marker, but its journal is then lost.
cat >hanging <<'END'
#!/bin/sh
case $* in *--shard=2/*) echo $$ >hanging.pid && exec sleep 60 ;; esac
exec lightlab "$@"
END
chmod +x hanging
has_ended() {
  ! grep -qs '^State:.[^Z]' "/proc/$1/status"
}
rm -rf .snakemake
"${snake[@]}" spec=small.toml out=killed shards=2 lightlab=./hanging >log 2>&1 &
eventually test -s hanging.pid
eventually grep -q '^1 of . steps' log
kill -KILL $!
wait $! 2>/dev/null || true
setpriv --pdeathsig TERM true 2>/dev/null || kill "$(<hanging.pid)"
eventually has_ended "$(<hanging.pid)"
rm killed/checkpoint/shard-1-of-2.journal
gives_table small.toml killed 2

# Names stay text.
named() {
  cp -- small.toml "$1"
  ln -s "$binary" "bin/$3"
  passes "${snake[@]}" spec="$1" out="$2" lightlab="$3" shards=1 threads=2
  has_table "$1" "$2"
}
named 007 2026_12_25 1e3
named '{a}' '-b {shard} #c' True
named -d.toml "{e}'s \$f" '-g {h}'

echo 'out: 2026_12_25' >config.yaml
refuses 'quote it' "${snake[@]}" spec=small.toml --configfile config.yaml
refuses 'spec is missing' "${snake[@]}" out=bad
refuses 'cannot read none.toml' sweep none.toml bad 2
refuses 'shards must be a whole number' sweep small.toml bad 0
refuses 'extend must be true or false' "${snake[@]}" spec=small.toml out=bad extend=ture
refuses 'shard is not a key' "${snake[@]}" spec=small.toml out=bad shard=8
refuses 'cannot run ./none' "${snake[@]}" spec=small.toml out=bad lightlab=./none
echo "the Snakemake workflow does what a single run does"
