#!/usr/bin/env bash
# Builds the wheel, and checks the stubs against it. Then installs the package into two clean environments outside the
# checkout: the wheel with the oldest Python that it serves, and the committed HEAD from a git URL. Each must reproduce
# results/ with no optional library, and then pass the tests, which execute the example notebook.
# It needs the tools of .ci/requirements.txt, in an environment that it may install into, and micromamba.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The builds share their compiled dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

check() {
  local environment=$scratch/$1
  mkdir "$environment-run"
  cd "$environment-run"
  "$environment/bin/lightlab" --quiet reproduce >/dev/null
  "$root/scripts/same-results.sh" results
  "$environment/bin/python" -m pip install --quiet "${@:2}" ipykernel nbclient networkx pandas pytest
  PATH=$environment/bin:$PATH "$environment/bin/python" -m pytest --quiet "$root/tests/python"
  echo "the install from the $1 reproduces the results, and passes the tests"
}

cd "$root"
maturin build --quiet --release --out "$scratch/dist"
python3 -m pip install --quiet --force-reinstall --no-deps "$scratch"/dist/*.whl
scripts/write_stubs.py --check
(cd "$scratch" && python3 -m mypy.stubtest --concise lightlab)

micromamba create --quiet --yes --prefix "$scratch/wheel" --override-channels --channel conda-forge python=3.10 pip
"$scratch/wheel/bin/python" -m pip install --quiet "$scratch"/dist/*.whl
check wheel

git clone --quiet "$root" "$scratch/clone"
python3 -m venv "$scratch/git"
"$scratch/git/bin/python" -m pip install --quiet "git+file://$scratch/clone"
check git --constraint "$root/.ci/requirements.txt"
