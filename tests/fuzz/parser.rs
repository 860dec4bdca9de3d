//! Fuzzes the parser that `LIGHTLAB_PARSER` names.
#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("LIGHTLAB_PARSER").expect("scripts/fuzz.sh sets it"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    lightlab::fuzz::accepts(&PARSER, bytes);
});
