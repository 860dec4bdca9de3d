//! Lightbot beyond the classic game. `tests/wider_rules` holds the searches themselves against a brute force.

use crate::sandbox::{Sandbox, assert_has, pack};
use serde_json::{Value, json};

fn with_level(slots: &str, map: &str) -> Sandbox {
    let lab = Sandbox::new();
    lab.write("pack.toml", pack("a", slots, map));
    lab
}

#[test]
fn a_limit_changes_the_optimum_and_is_named_with_it() {
    let cases = [
        ("8", "3 0*/2 1", 2, "--max-drop 1", 7, "drops of at most 1"),
        ("8, 8", "0 0 0 0 0* 0 0 0 0*", 4, "--max-steps 10", 7, "at most 10 steps"),
    ];
    for (slots, map, classic, flag, blocks, words) in cases {
        let lab = with_level(slots, map);
        assert_eq!(lab.json("bot solve a --pack pack.toml")["blocks"], classic, "{flag}");
        let told = lab.ok(&format!("bot solve a --pack pack.toml {flag}"));
        assert!(told.contains(&format!("optimal, {blocks} blocks")) && told.contains(words), "{told}");
    }
}

#[test]
fn a_flag_goes_before_a_level_s_rule_and_that_before_the_pack_s() {
    let lab = Sandbox::new();
    let level = |id| pack(id, "8", "0* 0*");
    lab.write("pack.toml", format!("light = 'set'\nmax_steps = 9\n{}{}light = 'toggle'\n", level("a"), level("b")));
    let play = |line: &str| lab.json(&format!("bot play {line} XXFX --pack pack.toml"));
    assert_has(&play("a"), json!({ "solved": true }));
    assert_eq!(play("a")["limits"]["rules"], json!({ "light": "set", "max_steps": 9 }));
    assert_has(&play("b"), json!({ "solved": false, "steps": 4 }));
    assert_has(&play("b --light set"), json!({ "solved": true }));
    assert_has(&play("a --max-steps 4"), json!({ "solved": true }));
    assert_has(&play("a --max-steps 3"), json!({ "solved": false, "steps": 3 }));
}

#[test]
fn lifts_and_teleports_are_worked_by_x() {
    let lab = with_level("8, 8", "0^ 3* 4*");
    assert_has(&lab.json("bot solve a --pack pack.toml --all"), json!({ "programs": ["1|JX1", "1|XJ1"] }));
    let solved = |program| lab.json(&format!("bot play a {program} --pack pack.toml"))["solved"] == true;
    assert_eq!(["XJXJX", "XXXJXJX", "XXXXJXJX"].map(solved), [true, false, true]);
    let lab = with_level("8", "0 0a . 3a 3*");
    assert_has(&lab.json("bot solve a --pack pack.toml"), json!({ "program": "FXFX", "engine": "fast" }));
    for (map, words) in [("0a 0*", ["`a`", "row 0, col 0"]), ("0a 0a 0a 0*", ["`a`", "row 0"])] {
        with_level("4", map).refuses("bot levels --pack pack.toml", 2, &words);
    }
}

#[test]
fn four_procedures_of_128_slots_can_be_played_and_searched() {
    let lab = with_level("1, 2, 2, 2, 2", &format!("0 {}", "0* ".repeat(8)));
    let solution = lab.json("bot solve a --pack pack.toml --no-loops --all");
    // The four procedures may have their names in any order.
    assert_has(&solution, json!({ "blocks": 9, "optimal_programs": 24 }));
    let full = format!("4||||{}{}", "LR".repeat(56), "FX".repeat(8));
    assert_eq!(lab.json(&format!("bot play a '{full}' --pack pack.toml --slots 1,0,0,0,128"))["solved"], true);
    lab.refuses(&format!("bot play a '{full}X' --pack pack.toml --slots 1,0,0,0,128"), 2, &["P4", "128"]);
    lab.refuses("bot solve 1-1 --slots 1,1,1,1,1,1", 2, &["up to four more"]);
}

#[test]
fn a_certificate_states_its_rules_and_holds_under_no_others() {
    let lab = Sandbox::new();
    lab.ok("bot solve 3-3 --max-steps 30 --certificate steps.json");
    lab.ok("bot solve 3-3 --light set --certificate set.json");
    lab.ok("bot solve 3-3 --certificate classic.json");
    let read = |name| serde_json::from_str::<Value>(&lab.read(name)).unwrap();
    assert_has(&read("steps.json"), json!({ "format": 2, "blocks": 9, "engine": "fast" }));
    assert_has(&read("classic.json"), json!({ "format": 1, "blocks": 8 }));
    let told = lab.ok("bot verify steps.json --deep");
    assert!(told.contains("at most 30 steps") && told.contains("the reference search proved it again"), "{told}");
    assert!(lab.ok("bot verify steps.json").contains("not checked: that a second search agrees"));
    assert!(!told.contains("second search"), "{told}");
    assert_eq!(lab.json("bot verify steps.json set.json classic.json")["totals"].as_array().unwrap().len(), 3);

    let honest = lab.read("steps.json");
    lab.write("steps.json", honest.replace("\"max_steps\": 30", "\"max_steps\": 200"));
    lab.refuses("bot verify steps.json", 1, &["rules"]);
    let with_limit = |most: &str| {
        honest.replace("steps\": 30", &format!("steps\": {most}")).replace("after 30", &format!("after {most}"))
    };
    lab.write("steps.json", with_limit("20"));
    lab.refuses("bot verify steps.json", 1, &["witness"]);
    lab.write("steps.json", with_limit("200"));
    lab.refuses("bot verify steps.json --deep", 1, &["8 blocks"]);
}

#[test]
fn lean_proves_only_the_classic_game() {
    let lab = with_level("8, 8", "0^ 3* 4*");
    lab.refuses("bot lean a --pack pack.toml --out proof", 2, &["lifts", "only the classic game"]);
    lab.refuses("bot lean 1-1 --slots 3,2,2,2 --out proof", 2, &["only the classic game"]);
    assert!(!lab.path("proof").exists());
}

#[test]
fn a_spec_s_rules_stand_in_its_table_and_in_the_captions_of_its_report() {
    let lab = crate::sandbox::with_table("kind = 'bot-optimum'\nlevels = ['3-3']\nlight = 'set'\nmax_steps = 30");
    let table = lab.read("out/table.csv");
    assert!(table.lines().next().unwrap().ends_with(",light,max_steps") && table.ends_with(",set,30\n"), "{table}");
    lab.edit("spec.toml", "30", "31");
    lab.refuses("run spec.toml --out out", 2, &["--extend"]);
    #[cfg(feature = "report")]
    {
        lab.write("bare/table.csv", table);
        assert!(lab.ok("report bare").contains("what-if"));
        assert!(lab.read("bare/tables/optima.md").contains("lights that only switch on, at most 30 steps"));
    }
}

#[cfg(feature = "report")]
#[test]
fn a_grid_of_rules_gets_a_table_of_totals() {
    let lab = with_level("8", "3 0*/2 1");
    lab.write("pack.toml", lab.read("pack.toml") + &pack("b", "8", "0 0*"));
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'pack.toml'\n[grid]\nmax_drop = ['default', 1, 0]");
    lab.ok("run spec.toml --out out");
    lab.ok("report out");
    let totals = lab.read("out/tables/totals.md");
    for row in ["| default | 4 |  |", "| 1 | 9 | a: 2 to 7 |", "| 0 | none | a: 2 to none |"] {
        assert!(totals.contains(row), "no {row} in {totals}");
    }
}

#[cfg(feature = "report")]
#[test]
fn a_pack_whose_levels_have_their_own_rules_is_one_pack_in_the_report() {
    let lab = Sandbox::new();
    let plain = (1..=30).map(|id| pack(&id.to_string(), "8", "0 0*"));
    let limited = pack("steep", "8", "3 0*/2 1") + "max_drop = 1\n";
    lab.write("pack.toml", plain.chain([limited]).collect::<String>());
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'pack.toml'");
    lab.ok("run spec.toml --out out");
    let told = lab.ok("report out").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(told.contains("each level's own max_drop") && told.contains("31 of 31 levels, which take 67"), "{told}");
    assert!(!told.contains("grid") && !told.contains("what-if"), "{told}");
    let ranking = lab.read("out/tables/ranking.md");
    let row = |start| ranking.lines().find(|line| line.starts_with(start)).unwrap();
    assert!(row("| 1 | steep |").ends_with("| 1 |") && row("| 2 | 1 |").ends_with("| default |"), "{ranking}");
    let page = lab.read("out/index.html");
    assert!(page.contains("on level steep, drops of at most 1.") && page.contains("on level 1. "));

    lab.write("study.csv", "level,program\nsteep,JX\n1,FX\nsteep,JX,too long\n");
    lab.write("spec.toml", "kind = 'bot-grade'\npack = 'pack.toml'\nprograms = 'study.csv'");
    lab.ok("run spec.toml --out graded");
    assert!(lab.ok("report graded").contains("1 winning, 1 failing and 1 invalid"));
    let gaps = lab.read("graded/tables/gaps.md");
    assert!(gaps.lines().any(|line| line.starts_with("| steep |") && line.ends_with("| 1 |")), "{gaps}");
}
