#!/usr/bin/env bash
# Checks that DIR, written by `reproduce`, has the tables and certificates that results/ has.
# Figures are left out, as their last pixel may depend on the platform's floating point.
set -euo pipefail

diff -r -x extended -x 'extended.*' -x checkpoint -x manifest.json -x .lightlab-report.json -x figures -x index.html "$(dirname "$0")/../results" "${1:?usage: $0 DIR}"
