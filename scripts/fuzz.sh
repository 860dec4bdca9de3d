#!/usr/bin/env bash
# Coverage-guided fuzzing of each parser, or of those named. It needs `cargo install cargo-fuzz`.
# An input that fails lands among the samples, so `cargo test` fails on it until the fault is mended.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:?usage: $0 SECONDS [PARSER...]}
shift
(($#)) || set -- tests/fixtures/fuzz/*
for parser in "${@##*/}"; do
  mkdir -p "target/fuzz/corpus/$parser"
  # The parsers have no unsafe code, and without a sanitizer stable Rust will do.
  LIGHTLAB_PARSER=$parser cargo fuzz run --fuzz-dir tests/fuzz --target-dir target/fuzz --sanitizer none parser \
    "target/fuzz/corpus/$parser" "tests/fixtures/fuzz/$parser" -- \
    -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1024 -artifact_prefix="tests/fixtures/fuzz/$parser/"
done
