//! Feeds each parser its samples, and seeded mutations of them. `LIGHTLAB_TEST_SCALE=1000` makes it a soak run.

use super::{PARSERS, accepts, decode, filter};
use crate::core::Result;
use crate::formats::board::{self, BoardHints, Notes};
use crate::harness::built_in::REPRODUCE;
use crate::harness::shard::Shard;
use crate::harness::spec::Spec;
use crate::lights_out::Size;
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// What a mutation may put into a sample.
const FRAGMENTS: [&str; 40] = [
    "0",
    "1",
    "2",
    "64",
    "-1",
    "18446744073709551615",
    "99999999999999999999",
    "1e999",
    "nan",
    "null",
    "\n",
    "\r",
    "\t",
    " ",
    ",",
    ";",
    "/",
    "|",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "=",
    "#",
    "*",
    ".",
    "x",
    "-",
    "o",
    "×",
    "İ",
    "é",
    "\u{feff}",
    "\u{0}",
    "light",
    "p1",
    "\\",
    "\n\n",
];

fn samples(parser: &str) -> Vec<Vec<u8>> {
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/fuzz").join(parser);
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    paths.sorted().map(|path| fs::read(path).unwrap()).collect()
}

fn mutated(samples: &[Vec<u8>], seed: u64) -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut bytes = samples.choose(&mut random).unwrap().clone();
    for _ in 0..random.random_range(1..=4) {
        let start = random.random_range(0..=bytes.len());
        let end = bytes.len().min(start + random.random_range(0..4));
        let patch = match random.random_range(0..10) {
            0 => vec![random.random()],
            1 | 2 => Vec::new(),
            3 => bytes[start..bytes.len().min(start + 30)].to_vec(),
            _ => FRAGMENTS.choose(&mut random).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, patch);
    }
    bytes
}

/// Feeds a parser the samples, and damaged copies. It must never panic, and must both accept and refuse some.
fn fuzz(parser: &str, samples: &[Vec<u8>], accepts: impl Fn(&[u8]) -> bool + Sync) {
    let cases = 3000 * std::env::var("LIGHTLAB_TEST_SCALE").map_or(1, |scale| scale.parse::<u64>().unwrap());
    let is_accepted = |bytes: &Vec<u8>| {
        let outcome = catch_unwind(AssertUnwindSafe(|| accepts(bytes)));
        outcome.unwrap_or_else(|_| panic!("{parser} panics on {:?}", String::from_utf8_lossy(bytes)))
    };
    assert!(samples.iter().filter(|sample| is_accepted(sample)).count() > 0, "{parser} takes no sample");
    let accepted = (0..cases).into_par_iter().map(|seed| mutated(samples, seed)).filter(is_accepted).count() as u64;
    assert!(0 < accepted && accepted < cases, "{parser}: {accepted} of {cases} were accepted");
}

fn on_text<T>(parse: impl Fn(&str) -> Result<T>) -> impl Fn(&[u8]) -> bool {
    move |bytes| decode(bytes).and_then(|text| parse(&text)).is_ok()
}

#[test]
fn no_parser_panics_and_each_both_accepts_and_refuses() {
    for (parser, _) in PARSERS {
        fuzz(parser, &samples(parser), |bytes| accepts(parser, bytes));
    }
}

#[test]
fn readers_that_share_a_way_in_each_accept_and_refuse_alone() {
    let (boards, arguments) = (samples("boards"), samples("arguments"));
    for hints in
        [BoardHints::default(), BoardHints { size: Size::new(2, 3).ok(), on: Some('1'), ..BoardHints::default() }]
    {
        fuzz("one board", &boards, on_text(|text| board::one(text, hints, &mut Notes::default())));
        fuzz("a batch", &boards, on_text(|text| board::many(text, hints, &mut Notes::default())));
    }
    fuzz("a size", &arguments, on_text(str::parse::<Size>));
    fuzz("a shard", &arguments, on_text(str::parse::<Shard>));
    fuzz("a filter", &arguments, on_text(filter));
}

/// The entry point for specs stops short of listing a wide sweep.
#[test]
fn damaged_built_in_specs_are_read_in_full() {
    let bare = |spec: &str| spec.lines().filter(|line| !line.starts_with('#')).join("\n");
    let specs: Vec<Vec<u8>> = REPRODUCE.iter().map(|(_, spec)| bare(spec).into()).collect();
    fuzz("a spec", &specs, on_text(|text| Spec::parse("spec", text, Path::new("no-such-directory"))));
}
