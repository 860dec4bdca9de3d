//! Seeded mutation fuzzing of every parser. `LIGHTLAB_TEST_SCALE=1000` makes it a soak run.

use crate::harness::built_in::REPRODUCE;
use crate::harness::shard::Shard;
use crate::harness::spec::Spec;
use crate::input::text::decode;
use crate::lightbot::certificate::Certificate;
use crate::lightbot::{Options, Pack, Program, play, solve};
use crate::lights_out::parse::{self, Hints};
use crate::lights_out::{Board, Size};
use crate::reading::Table;
use crate::reading::compare::compare;
use crate::reading::selection::Selection;
use crate::{Result, Stop};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

const SPLINTERS: [&str; 40] = [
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

/// Feeds `parse` damaged copies of the samples. It must never panic, and must both accept and refuse some.
fn fuzz(samples: &[&str], parse: impl Fn(&str) -> Result<()> + Sync) {
    let scale: u64 = std::env::var("LIGHTLAB_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let is_accepted = |seed: u64| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut bytes = samples.choose(&mut random).unwrap().as_bytes().to_vec();
        for _ in 0..random.random_range(1..=4) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..4));
            let patch = match random.random_range(0..10) {
                0 => vec![random.random()],
                1 | 2 => Vec::new(),
                3 => bytes[start..bytes.len().min(start + 30)].to_vec(),
                _ => SPLINTERS.choose(&mut random).unwrap().as_bytes().to_vec(),
            };
            bytes.splice(start..end, patch);
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| decode(bytes.clone()).and_then(|text| parse(&text))));
        outcome.unwrap_or_else(|_| panic!("seed {seed} panics on {:?}", String::from_utf8_lossy(&bytes))).is_ok()
    };
    let cases = 3000 * scale;
    let accepted = (0..cases).into_par_iter().filter(|&seed| is_accepted(seed)).count() as u64;
    assert!(0 < accepted && accepted < cases, "{accepted} of {cases} were accepted");
}

#[test]
fn boards_that_are_accepted_survive_a_round_trip() {
    let samples = [
        "101\n110\n",
        "2 3\n*.*/**.",
        "[[1, 0],\n [0, 1]]",
        "Title\n# note\nx-;-x\n\n1.0,0.0\n",
        "10/01\n11|00\n",
        "101110",
    ];
    for hints in [Hints::default(), Hints { size: Size::new(2, 3).ok(), on: Some('1') }] {
        let round_trip = |board: &Board| assert_eq!(board.to_string().parse().as_ref(), Ok(board));
        fuzz(&samples, |text| parse::one(text, hints).map(|board| round_trip(&board)));
        fuzz(&samples, |text| {
            parse::many(text, hints).map(|boards| boards.iter().for_each(|(_, board)| round_trip(board)))
        });
    }
}

#[test]
fn programs_that_are_accepted_survive_a_round_trip_and_a_run() {
    let pack = Pack::built_in("code-hour").unwrap();
    fuzz(&["1|J22L1|RJXF", "forward, light, jump, P1 | left right"], |text| {
        let program: Program = text.parse()?;
        assert_eq!(program.to_string().parse().as_ref(), Ok(&program));
        play(pack.level("2-6")?, &program).map(drop)
    });
}

#[test]
fn packs_that_are_accepted_can_be_searched() {
    let toml = "name = 'p'\n[[level]]\nid = 'a'\nslots = [2, 3]\ncommands = 'FJX'\nstart = { row = 0, col = 1, facing = 'west' }\nmap = '''\n0* 1\n. 2*\n'''\n";
    let json = r#"[{"direction":1,"position":{"x":0,"y":1},"map":[[{"h":1,"t":"b"},{"h":"2","t":"l"}],[{"h":1,"t":"b"},{"h":1,"t":"b"}]]}]"#;
    let options = Options { max_blocks: Some(4), ..Options::default() };
    fuzz(&[toml, json], |text| {
        Pack::parse(text, "pack")
            .map(|pack| pack.levels().for_each(|level| drop(solve(level, &options, &Stop::never()))))
    });
}

#[test]
fn specs_certificates_and_small_arguments_never_panic() {
    let specs: Vec<String> = REPRODUCE
        .iter()
        .map(|(_, spec)| spec.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n"))
        .collect();
    fuzz(&specs.iter().map(String::as_str).collect::<Vec<_>>(), |text| {
        Spec::parse("spec", text, Path::new("no-such-directory")).map(drop)
    });

    let (pack, options) = (Pack::built_in("code-hour").unwrap(), Options::default());
    let level = pack.level("1-1").unwrap();
    let certificate =
        Certificate::new(&pack, level, &options, &solve(level, &options, &Stop::never())).unwrap().to_json();
    fuzz(&[&certificate], |text| Certificate::parse(text)?.audit(None).map(drop));

    fuzz(&["5x7", "12"], |text| text.parse::<Size>().map(drop));
    fuzz(&["1/4"], |text| text.parse::<Shard>().map(drop));
}

#[test]
fn published_tables_and_filters_never_panic() {
    let dir = tempfile::tempdir().unwrap();
    let table = dir.path().join("table.csv");
    std::fs::write(&table, "rows,cols,nullity,lower,upper,exact,witness\n4,4,4,7,7,true,\n19,19,16,162,178,false,\n")
        .unwrap();
    let table = Table::open(&table, false).unwrap();
    fuzz(&["nullity>=4", "exact != TRUE"], |text| Selection::new(&table, &[text.into()], &[])?.for_each(|_| Ok(())));
    fuzz(&["# b-file\n4 7\n19 170\n", "Title\nn;lower;\"upper\"\n4;7;7\n19;1;2\n", "rows,cols,x\n4,4,7\n"], |text| {
        compare(&table, text, &[]).map(drop)
    });
}
