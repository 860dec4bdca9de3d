#!/usr/bin/env bash
# Checks the Slurm scripts against a mock sbatch.
set -euo pipefail
# shellcheck source=scripts/cluster-checks.sh
source "$(dirname "$0")/cluster-checks.sh"

unset "${!SLURM_@}" "${!SBATCH_@}"
ln -s "$scripts/mock-sbatch.py" bin/sbatch
cat >bin/scontrol <<'END'
#!/bin/sh
[ -n "$MOCK_MAX_ARRAY_SIZE" ] && echo "MaxArraySize            = $MOCK_MAX_ARRAY_SIZE" && echo "$MOCK_SCHEDULER"
END
# Stands in for lightlab where only its arguments matter.
printf '#!/bin/sh\necho "$@"\n' >bin/echoing
chmod +x bin/scontrol bin/echoing

submit() {
  : >queue
  "$scripts/slurm-submit.sh" "$@"
}

sweep() {
  submit ${4:+--extend} "$1" "$2" "$3" -c 2
}

# mock SHARDS [SBATCH OPTIONS...]
mock() {
  LIGHTLAB=echoing submit small.toml mock "$@"
}

# The options of each job, a job to an argument.
queued() {
  diff <(for job; do echo "$job"; done) queue || fail "other jobs were submitted"
}

check_sweeps

# The job script works alone.
for task in 1 2; do SLURM_ARRAY_TASK_ID=$task passes "$scripts/slurm-job.sh" shard small.toml alone 2; done
passes "$scripts/slurm-job.sh" merge small.toml alone
has_table small.toml alone

# Paths and the binary are found from any directory, and with no environment.
cp -- small.toml -a.toml
LIGHTLAB=bin/lightlab passes submit -a.toml '-b c' 2 --chdir=bin --export=NONE
has_table -a.toml '-b c'

# Shards past an array's limit go into further arrays.
kill=kill_on_invalid_dep=yes
passes mock 1001
queued array=1-1000 array=1-1 "dependency=afterok:1:2 $kill"
diff <(seq 1001) <(sed -n 's/.*--shard=\([0-9]*\).*/\1/p' log)
MOCK_MAX_ARRAY_SIZE=3 gives_table small.toml arrays 5
said 'shards: job 1 2 3; merge: job 4'
MOCK_MAX_ARRAY_SIZE=9 MOCK_SCHEDULER=max_array_tasks=2 passes mock 3 -d afterany:77
queued 'array=1-2 dependency=afterany:77' 'array=1-1 dependency=afterany:77' "dependency=afterok:1:2 $kill"
MOCK_MAX_ARRAY_SIZE=0 refuses 'no job arrays' mock 2

# A throttle and a dependency reach only the shards, in any spelling.
for words in '-a %2 -d after:77' '-a%2 -dafter:77' '--array=1-3%2 --dependency=after:77' \
  '--array %2 --dependency after:77' '--arr=%2 --dep after:77'; do
  read -ra options <<<"$words"
  passes mock 3 "${options[@]}"
  queued 'array=1-3%2 dependency=after:77' "dependency=afterok:1 $kill"
done
SBATCH_ARRAY_INX=%2 passes mock 3 -Hd after:77 --kill-on-invalid-dep=no
queued 'array=1-3%2 dependency=after:77 hold=yes kill_on_invalid_dep=no' "dependency=afterok:1 $kill"
MOCK_MAX_ARRAY_SIZE=3 passes mock 3 -a %2 -d after:77
queued 'array=1-2%2 dependency=after:77' "array=1-1%2 dependency=afterok:1 $kill" "dependency=afterok:1:2 $kill"

# --wait ends as the jobs do.
MOCK_MAX_ARRAY_SIZE=3 passes mock 3 -W -d after:77
queued 'array=1-2 dependency=after:77 wait=yes' "array=1-1 dependency=afterok:1 $kill wait=yes" \
  "dependency=afterok:2 $kill wait=yes"
refuses 'job 1 was submitted and failed' submit small.toml arrays 2 --wait

# Other options reach every job.
passes mock 2 -A lab --partition short --time=5
queued 'account=lab array=1-2 partition=short time=5' "account=lab dependency=afterok:1 $kill partition=short time=5"
passes mock 2 -M east,west
queued 'array=1-2 clusters=east,west' "clusters=west dependency=afterok:1 $kill"

# A shard uses the CPUs that it was given.
SLURM_CPUS_PER_TASK=3 passes mock 1 --exclusive
said '--shard=1/1 --threads=16 '
passes mock 1 --exclusive -c 4
said '--shard=1/1 --threads=4 '

# A refusal submits nothing.
refused() {
  refuses "$@"
  queued
}
refused 'only set a throttle' mock 4 --array=1-2
refused 'only set a throttle' mock 4 -a 3
refused 'needs a value' mock 4 -d
refused 'no job id' mock 4 --test-only
refused 'cannot be used' mock 4 --wrap=true
refused 'must come first' mock 4 --extend
refused 'not an sbatch option' mock 4 --time=5 stray
refused 'SHARDS must be' mock 0
refused 'from 1 to 10000' submit small.toml bad 10001
refused 'cannot read' submit none.toml bad 2

# A failure names the jobs that went in before it.
MOCK_MAX_ARRAY_SIZE=2 MOCK_MAX_JOBS=2 refuses '"scancel 1 2"' mock 3
MOCK_MAX_JOBS=1 refuses '"scancel 1"' mock 3
echo "the Slurm scripts submit the right jobs, which give the table of a single run"
