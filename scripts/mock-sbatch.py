#!/usr/bin/env python3
"""Stands in for sbatch in check-slurm.sh. It adds a line to the file `queue`, and runs the job at once.

MOCK_MAX_ARRAY_SIZE is Slurm's MaxArraySize, and MOCK_MAX_JOBS is how many submissions it takes.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

# Like sbatch, argparse takes abbreviations and joined letters, and the last of a repeated option wins.
parser = argparse.ArgumentParser(prog="sbatch")
for names in ("--parsable", "--exclusive", "-H --hold", "-W --wait"):
    parser.add_argument(*names.split(), action="store_const", const="yes")
for names in ("-a --array", "-d --dependency", "-A --account", "-p --partition", "-t --time", "-c --cpus-per-task"):
    parser.add_argument(*names.split())
for names in ("-D --chdir", "-M --clusters", "--export", "--kill-on-invalid-dep"):
    parser.add_argument(*names.split())
parser.add_argument("command", nargs=argparse.REMAINDER)
parser.set_defaults(array=os.environ.get("SBATCH_ARRAY_INX"))
job = parser.parse_args()

queue = Path("queue")
number = len(queue.read_text().splitlines()) + 1
if number > int(os.environ.get("MOCK_MAX_JOBS", 100)):
    sys.exit("sbatch: error: too many jobs")
first, last = map(int, job.array.split("%")[0].split("-")) if job.array else (0, 0)
if last >= int(os.environ.get("MOCK_MAX_ARRAY_SIZE", 1001)):
    sys.exit("sbatch: error: Invalid job array specification")

options = [
    f"{name}={value}" for name, value in sorted(vars(job).items()) if value and name not in ("command", "parsable")
]
with queue.open("a") as file:
    print(*options, file=file)
print(f"{number};{job.clusters.split(',')[-1]}" if job.clusters else number)

environment = {"PATH": os.defpath} if job.export == "NONE" else dict(os.environ)
environment["SLURM_CPUS_ON_NODE"] = "16" if job.exclusive else job.cpus_per_task or "1"
if job.cpus_per_task:
    environment["SLURM_CPUS_PER_TASK"] = job.cpus_per_task
command = [os.path.abspath(job.command[0]), *job.command[1:]]
for index in range(first, last + 1):
    task = {"SLURM_ARRAY_TASK_ID": str(index)} if job.array else {}
    status = subprocess.run(command, env=environment | task, cwd=job.chdir, stdout=sys.stderr).returncode
    if status and job.wait:
        sys.exit(status)
