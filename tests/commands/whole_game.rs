//! Paint, coloured blocks, break and repeats, and the games that have them.

use crate::sandbox::{Sandbox, assert_has};
use serde_json::{Value, json};

const PUBLISHED: &str = include_str!("../../data/game-programs.csv");

/// A pack with the one level `a`, on which the robot starts at the top left and faces east.
fn with_level(keys: &str, map: &str) -> Sandbox {
    let lab = Sandbox::new();
    lab.write("pack.toml", format!("[[level]]\nid = 'a'\n{keys}\nmap = '>{map}'\n"));
    lab
}

fn play(lab: &Sandbox, program: &str) -> Value {
    lab.json(&format!("bot play a '{program}' --pack pack.toml"))
}

#[test]
fn every_published_program_wins_with_its_blocks_and_prints_as_it_was_written() {
    let lab = Sandbox::new();
    let rows = Vec::from_iter(PUBLISHED.lines().skip(1).map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(rows.len(), 46);
    for row in rows {
        let played = lab.json(&format!("bot play {} '{}' --pack {}", row[1], row[2], row[0]));
        assert_has(&played, json!({ "solved": true, "program": row[2], "blocks": row[3].parse::<u64>().unwrap() }));
    }
}

#[test]
fn paint_sets_changes_and_clears_the_colour_and_a_skipped_block_is_no_step() {
    let lab = with_level("slots = [20]\ncolours = 'pg'", "0G 0P 0*");
    assert_has(&play(&lab, "g:FXg:FXg:Lp:Fp:X"), json!({ "solved": true, "steps": 5, "blocks": 7 }));
    assert_has(&play(&lab, "XXg:Fp:F"), json!({ "solved": false, "steps": 2 }));
    let told = lab.ok("bot play a 'XFXX' --pack pack.toml --trace");
    assert!(["painted green", "painted pink", "paint cleared"].iter().all(|words| told.contains(words)), "{told}");
}

#[test]
fn a_break_ends_one_call_with_its_repeats_and_the_callers_go_on() {
    let lab = with_level("slots = [4, 8]\ncommands = 'FLXB'\ncolours = 'g'\nrepeats = 9", "0 0 0G 0*");
    assert_has(&play(&lab, "1FX|9(FXg:B)L"), json!({ "solved": true, "steps": 6, "passes": 0 }));
    // The turn comes after the recursive call, and runs once that has returned.
    assert_has(&play(&lab, "1|FXg:B1L"), json!({ "ending": "ended", "steps": 5, "passes": 2, "pose_cycle": null }));
    assert_has(&play(&lab, "FBFF"), json!({ "ending": "ended", "steps": 1 }));
}

#[test]
fn a_call_before_a_count_keeps_its_space() {
    let lab = with_level("slots = [9, 2]\nrepeats = 13\ncolours = 'g'", "0 0 0 0 0*");
    assert_has(&play(&lab, "P1, 3( forward ) GREEN: left X|F"), json!({ "program": "1 3(F)g:LX|F", "steps": 5 }));
    assert_has(&play(&lab, "13(F)X|F"), json!({ "program": "13(F)X|F", "steps": 14 }));
}

#[test]
fn a_run_that_is_too_long_to_follow_still_gets_its_verdict() {
    let lab = with_level("slots = [128, 128, 128, 128, 128]\nrepeats = 99\ncolours = 'g'", "0 0*");
    let nested = |depth: usize, body: &str| format!("{}{body}{}", "99(".repeat(depth), ")".repeat(depth));
    assert_has(&play(&lab, &nested(9, "L")), json!({ "ending": "ended", "steps": 99u64.pow(9) }));
    assert_has(&play(&lab, &(nested(9, "LR") + "FX")), json!({ "solved": true, "steps": 2 * 99u64.pow(9) + 2 }));
    assert_has(&play(&lab, &nested(100, "g:F")), json!({ "ending": "ended", "steps": 0 }));
    assert_has(&play(&lab, &format!("1|{}1", nested(5, "L"))), json!({ "ending": "loops-forever", "pose_cycle": 4 }));
    assert_has(&play(&lab, "1|g:F1F"), json!({ "ending": "loops-forever", "steps": 0 }));
    let calls = ["1", "2", "3", "4", "L"].map(|block| block.repeat(128)).join("|");
    assert_has(&play(&lab, &calls), json!({ "ending": "ended", "steps": 128u64.pow(5) }));

    let endless = format!("bot play a '{}' --pack pack.toml", nested(100, "L"));
    assert!(lab.ok(&endless).contains(&format!("at least {} steps", i64::MAX)));
    let limited = lab.json(&format!("{endless} --max-steps 123456789012"));
    assert_has(&limited, json!({ "ending": "out-of-steps", "steps": 123_456_789_012u64 }));
    lab.refuses(&format!("{endless} --trace"), 2, &["too long to list or draw"]);
}

#[test]
fn a_bad_colour_count_or_bracket_is_refused_with_its_place() {
    let lab = with_level("slots = [9, 9]\nrepeats = 20\ncolours = 'g'", "0 0*");
    for (program, place, cause) in [
        ("Fr:F", "main: block 3", "follows no colour"),
        ("1|Fp:X", "P1: block 2", "no pink blocks"),
        ("Fg:", "block 2", "no command after it"),
        ("2(Fg:)", "block 3", "no command after it"),
        ("g:g:F", "block 1", "two colours"),
        ("Fg:3(F)", "block 2", "cannot have a colour"),
        ("F0(F)", "block 2", "count must be from 1"),
        ("F99999999999999999999(F)", "block 2", "count must be from 1"),
        ("F21(F)", "block 2", "limit of 20"),
        ("F(X)", "block 2", "no count"),
        ("F2(X|F)", "main: block 2", "no `)`"),
        ("FX)", "after block 2", "closes no repeat"),
        ("F2()", "block 2", "no block between"),
        ("FB", "block 2", "does not offer B"),
    ] {
        lab.refuses(&format!("bot play a '{program}' --pack pack.toml"), 2, &[place, cause]);
    }
    lab.refuses("bot play 1-1 '2(F)X'", 2, &["block 1", "no repeats"]);
    for (keys, map, words) in [
        ("colours = 'red'", "0 0*", ["`colours`", "p, g, pg or none"]),
        ("repeats = 256", "0 0*", ["`repeats`", "255"]),
        ("commands = 'F g:X'", "0 0*", ["commands", "`colours`"]),
        ("", "0 0R 0*", ["col 1", "`P` or `G`"]),
    ] {
        with_level(&format!("slots = [4]\n{keys}"), map).refuses("bot levels --pack pack.toml", 2, &words);
    }
}

#[test]
fn a_certificate_states_the_new_rules_and_holds_under_no_others() {
    let lab = Sandbox::new();
    assert_has(&lab.json("bot solve 25 --pack logicbot --certificate paint.json"), json!({ "blocks": 6 }));
    assert_has(&lab.json("bot solve 1-2 --repeats 3 --certificate repeats.json"), json!({ "blocks": 5 }));
    let paint = lab.read("paint.json");
    assert!(["\"format\": 3", "X on paint", "robot is green", "B ends"].iter().all(|words| paint.contains(words)));
    assert!(lab.ok("bot verify paint.json repeats.json").contains("repeats of up to 3"));
    lab.write("repeats.json", lab.read("repeats.json").replace("\"repeats\": 3", "\"repeats\": 9"));
    lab.refuses("bot verify repeats.json", 1, &["rules"]);
    lab.refuses("bot lean 25 --pack logicbot --out proof", 2, &["paint", "breaks", "green blocks"]);
}

#[test]
fn the_census_counts_each_colour_and_each_count() {
    let lab = with_level("slots = [3]\ncommands = 'FX'\nrepeats = 5\ncolours = 'g'", "0 0 0*");
    let census = lab.json("bot solve a --pack pack.toml")["census"].clone();
    let spaces = Vec::from_iter(census.as_array().unwrap().iter().map(|row| row["program_space"].clone()));
    // Of 4 single blocks b and 5 counts n: b; bb and n(b); bbb, b n(b), n(b)b, n(bb) and n(n(b)).
    assert_eq!(spaces, [4, 16 + 20, 64 + 3 * 80 + 100].map(|count: u32| json!(count.to_string())));
}

/// The search of a size is split by the first blocks of its programs, and here those are nearly the whole optimum.
#[test]
fn an_optimum_of_deeply_nested_repeats_is_in_some_part_of_the_search() {
    let lab = Sandbox::new();
    let map = format!(">0 {}0a\n0a {}0*", "0* ".repeat(38), "0* ".repeat(38));
    lab.write(
        "pack.toml",
        format!("[[level]]\nid = 'a'\nslots = [12]\ncommands = 'FX'\nrepeats = 2\nmap = '''{map}'''"),
    );
    let solved = lab.json("bot solve a --pack pack.toml --all");
    assert_eq!(solved["blocks"], 9);
    assert!(solved["programs"].as_array().unwrap().contains(&json!("2(2(2(2(2(2(2(FX)))))))")));
    assert_eq!(lab.json("bot solve a --pack pack.toml --slots 9")["blocks"], 9);
}

#[test]
fn a_limit_on_steps_that_no_walk_meets_rules_out_every_size() {
    let solved = Sandbox::new().json("bot solve 1-1 --slots 128,128,128,128,128 --max-steps 1 --repeats 99");
    assert_has(&solved, json!({ "status": "unsolvable", "lower_bound": 641 }));
}
