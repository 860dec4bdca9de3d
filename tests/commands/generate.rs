use crate::sandbox::{Sandbox, assert_has};
use lightlab::Stop;
use lightlab::lightbot::{Options, Pack, Verdict, solve};
use serde_json::json;

#[test]
fn the_seed_decides_the_levels_and_a_longer_pack_starts_with_the_shorter() {
    let lab = Sandbox::new();
    let levels = |flags: &str| lab.json(&format!("bot generate {flags}"))["levels"].as_array().unwrap().clone();
    assert_eq!(levels("--count 3 --seed 7 --threads 1"), levels("--count 9 --seed 7")[..3]);
    assert_ne!(levels("--count 3 --seed 7"), levels("--count 3 --seed 8"));
}

#[test]
fn levels_have_what_was_asked_for_and_none_is_ruled_out_by_its_map() {
    let lab = Sandbox::new();
    // Without a turn or a drop, most maps would be.
    let flags = "--count 40 --size 3x5 --lights 2 --gaps 3 --lifts 1 --teleports 1 --commands FJX --max-drop 0";
    let text = lab.ok(&format!("bot generate {flags}"));
    let maps: Vec<&str> = text.split("\"\"\"").skip(1).step_by(2).collect();
    assert_eq!(maps.len(), 40);
    for map in maps {
        assert_eq!((map.trim().lines().count(), map.split_whitespace().count()), (3, 15), "{map}");
        assert_eq!(['*', '.', '^', 'a'].map(|mark| map.matches(mark).count()), [2, 3, 1, 2], "{map}");
    }
    let mut options = Options::default();
    options.max_blocks = Some(0);
    for level in Pack::parse(&text, "pack").unwrap().levels() {
        assert_eq!(level.rules().max_drop, Some(0));
        assert_eq!(solve(level, &options, &Stop::never()).verdict, Verdict::Bounded);
    }
}

#[test]
fn a_range_of_optima_keeps_just_the_levels_that_have_one_in_it() {
    let lab = Sandbox::new();
    let flags = "--seed 3 --size 3x3 --lights 2";
    let answer = lab.json(&format!("bot generate {flags} --count 4 --optimum 6-7"));
    assert_eq!(answer, lab.json(&format!("bot generate {flags} --count 4 --optimum 6-7 --threads 1")));
    let all = lab.json(&format!("bot generate {flags} --count 30"));
    let pack = Pack::parse(all["toml"].as_str().unwrap(), "pack").unwrap();
    let optima = pack.levels().map(|level| solve(level, &Options::default(), &Stop::never()).lower_bound);
    let wanted = all["levels"].as_array().unwrap().iter().zip(optima).filter(|(_, blocks)| (6..=7).contains(blocks));
    let (levels, optima): (Vec<_>, Vec<_>) = wanted.take(4).unzip();
    assert_eq!(answer["optima"], json!(optima));
    for (index, (level, blocks)) in levels.into_iter().zip(optima).enumerate() {
        assert_has(&answer["levels"][index], json!({ "map": level["map"], "start": level["start"] }));
        let heading = format!("# Proved optimum: {blocks} blocks\n[[level]]\nid = \"{}\"", index + 1);
        assert!(answer["toml"].as_str().unwrap().contains(&heading), "{}", answer["toml"]);
    }
}

#[test]
fn paint_has_the_colours_on_offer_or_else_both() {
    let lab = Sandbox::new();
    for (flags, expected) in [("--colours g", [0, 4]), ("--colours pg", [2, 2]), ("", [2, 2])] {
        let text = lab.ok(&format!("bot generate --count 5 --paints 4 {flags}"));
        let maps = Vec::from_iter(text.split("\"\"\"").skip(1).step_by(2));
        assert_eq!(maps.len(), Pack::parse(&text, "pack").unwrap().levels().count());
        maps.iter().for_each(|map| assert_eq!(['P', 'G'].map(|mark| map.matches(mark).count()), expected, "{map}"));
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_cause() {
    let lab = Sandbox::new();
    let faults = [
        ("--size 2x2 --lights 5", "need 5 places"),
        ("--lights 0", "at least one light"),
        ("--size 65x2", "64 x 64"),
        ("--commands FJ", "draws"),
        ("--size 1x1 --count 99", "same as an earlier level"),
        ("--size 2x2 --paints 2", "need 5 places"),
        ("--optimum 9-8", "reversed"),
        ("--optimum 0-3", "leaves the limits"),
        ("--optimum 5-9 --slots 4", "hold only 4 blocks"),
        ("--optimum 1-2", "in 1000 levels, which is the limit"),
        ("--optimum 9 --size 1x2 --lights 1", "widen --optimum"),
        ("--size 64x64 --count 9999", "4 MiB"),
    ];
    for (flags, words) in faults {
        lab.refuses(&format!("bot generate {flags}"), 2, &[words]);
    }
}

#[cfg(feature = "report")]
#[test]
fn the_report_of_a_large_pack_ranks_its_levels_and_draws_the_hardest() {
    let lab = Sandbox::new();
    lab.write("pack.toml", lab.ok("bot generate --count 60 --size 3x3"));
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'pack.toml'");
    lab.ok("run spec.toml --out out");
    assert!(lab.ok("report out").contains("hardest 5 of 60"));
    let ranking = lab.read("out/tables/ranking.md");
    let rows: Vec<Vec<&str>> = ranking.lines().skip(4).map(|row| row.split(" | ").collect()).collect();
    let blocks: Vec<usize> = rows.iter().map(|row| row[5].parse().unwrap()).collect();
    let most =
        lab.ok("export out --column blocks").lines().filter_map(|row| row.rsplit(',').next()?.parse().ok()).max();
    assert!(blocks.len() == 20 && blocks.iter().rev().is_sorted() && Some(blocks[0]) == most, "{ranking}");
    let figures = lab.list("out/figures");
    assert!(figures.contains(&"histogram.svg".into()) && figures.len() == 4 * (1 + 2 * 5), "{figures:?}");
    assert!(rows[..5].iter().all(|row| figures.contains(&format!("level-{}.svg", row[1]))));
}
