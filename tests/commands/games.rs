//! The built-in games `haan` and `logicbot`: importing them, their claims, and their sections of the report.

use crate::sandbox::{Sandbox, assert_has};
use serde_json::{Value, json};

/// The levels 0 and 8 of `haan`, in the JSON of that game.
const HAAN_MAPS: &str = include_str!("../fixtures/format-2/haan/maps.json");

#[test]
fn a_file_of_haan_s_own_levels_gets_the_rules_of_that_game() {
    let lab = Sandbox::new();
    lab.write("maps.json", HAAN_MAPS);
    let answer = lab.json("bot solve 2 --pack maps.json");
    assert_has(&answer, json!({ "blocks": 3 }));
    assert_has(&answer["limits"], json!({ "slots": [99, 0, 0], "rules": { "repeats": 99 } }));
    let caveat = answer["caveat"].as_str().unwrap();
    assert!(caveat.contains("that game's rules") && !caveat.contains("12,8,8"), "{caveat}");
    assert_has(&lab.json("bot solve 2 --pack maps.json --slots 12,8,8 --repeats 0"), json!({ "program": "1|FX1" }));
    lab.write("study.csv", "level,program\n2,7(FX)\n2,1|FX1");
    assert_has(&lab.json("bot grade study.csv --pack maps.json"), json!({ "wins": 1, "invalid": 1 }));
}

#[test]
fn a_file_with_any_other_level_or_start_is_a_fork() {
    let lab = Sandbox::new();
    lab.write("study.csv", "level,program\n2,1|FX1");
    let changes: [fn(&mut Value); 2] =
        [|maps| maps[0]["direction"] = 1.into(), |maps| maps[0]["map"][0][0]["h"] = 5.into()];
    for change in changes {
        let mut maps: Value = serde_json::from_str(HAAN_MAPS).unwrap();
        change(&mut maps);
        lab.write("maps.json", maps.to_string());
        assert!(lab.notes("bot solve 2 --pack maps.json", &["--slots 99 --repeats 99", "12,8,8"]).contains("1|FX1"));
        assert_has(&lab.json("bot solve 2 --pack maps.json --slots 99 --repeats 99"), json!({ "blocks": 3 }));
        assert_has(&lab.json("bot grade study.csv --pack maps.json"), json!({ "wins": 1 }));
    }
}

#[test]
fn the_published_sizes_are_checked_as_enough_and_not_as_the_fewest() {
    let lab = Sandbox::new();
    let rulings =
        lab.ok("claims haan-gold haan-programs logicbot-programs").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(rulings.matches(": confirmed").count(), 3, "{rulings}");
    for words in
        ["125 blocks suffice", "119 blocks suffice", "our own on 7", "Fewer blocks may do", "no true call stack"]
    {
        assert!(rulings.contains(words), "{words} in {rulings}");
    }
    let ruling = |claimed: &str, check: &str| {
        let claim = format!("[[claim]]\nid = 'c'\nsource = 's'\nclaim = 'c'\nclaimed = '{claimed}'\n");
        lab.write("ledger.toml", format!("{claim}lightbot = [{{ check = 'enough-blocks', {check} }}]"));
        lab.run("claims --ledger ledger.toml")
    };
    for (claimed, check, verdict) in [
        ("4", "pack = 'haan', levels = '0', blocks = [4]", "confirmed"),
        ("2", "pack = 'haan', levels = '0', blocks = [2]", "refuted"),
        ("too few", "pack = 'haan', levels = '0', blocks = [2]", "confirmed"),
        ("3", "pack = 'haan', levels = '0', slots = [2], blocks = [3]", "refuted"),
        ("9", "levels = '3-', without = ['3-3', '3-4', '3-5', '3-6'], blocks = [4, 5]", "confirmed"),
        ("7", "levels = '3-', without = ['3-3', '3-4', '3-5', '3-6'], blocks = [4, 3]", "refuted"),
    ] {
        let out = ruling(claimed, check).out;
        assert!(out.starts_with(&format!("c: {verdict}\n")), "{check}: {out}");
    }
    for (check, cause) in [
        ("levels = '3-', blocks = [4]", "a size for each of 6 levels, and has 1"),
        ("levels = '1-1', without = ['1-1'], blocks = []", "leaves no level"),
        ("levels = '1-1', without = ['9'], blocks = [3]", "no level `9`"),
    ] {
        let outcome = ruling("3", check);
        assert!(outcome.code == Some(2) && outcome.err.contains(cause), "{check}: {}", outcome.err);
    }
}

#[cfg(feature = "report")]
mod report {
    use crate::sandbox::{Sandbox, with_table};

    fn told(lab: &Sandbox) -> String {
        lab.ok("report out").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_game_s_published_sizes_stand_beside_the_optima_and_the_brackets() {
        let lab = with_table("kind = 'bot-optimum'\npack = 'haan'\nlevels = [0, 7, 8]\nmax_blocks = 3");
        let summary = told(&lab);
        assert!(summary.contains("3 levels take 22 blocks") && !summary.contains("what-if"), "{summary}");
        let table = lab.read("out/tables/published.md");
        for words in ["| 0 | 3 | 3 | 0 |", "| 7 | 16 | 4 to ", "| 22 |", "10 to ", "On level 7 the program"] {
            assert!(table.contains(words), "{words} in {table}");
        }
        // Only a level that has its repeats admits this program.
        assert!(lab.read("out/figures/path-8.tex").contains("(FX)"));
    }

    #[test]
    fn other_rules_than_the_game_s_own_are_not_held_against_its_programs() {
        for change in ["repeats = 0", "repeats = 3", "slots = [9, 9]"] {
            let lab = with_table(&format!("kind = 'bot-optimum'\npack = 'haan'\nlevels = [0]\n{change}"));
            let summary = told(&lab);
            assert!(summary.contains("what-if") && !summary.contains("published"), "{summary}");
        }
    }

    #[test]
    fn every_result_on_logicbot_says_where_its_game_differs() {
        let differs = "no true call stack";
        let lab = with_table("kind = 'bot-optimum'\npack = 'logicbot'\nlevels = [1, 13, 18]\nmax_blocks = 6");
        let summary = told(&lab);
        assert!(summary.contains(differs) && !summary.contains("what-if"), "{summary}");
        let table = lab.read("out/tables/published.md");
        assert!(table.contains("On level 13 we have no") && table.contains("Total of the published"), "{table}");
        for file in ["tables/published.md", "tables/optima.md", "figures/path-18.tex"] {
            assert!(lab.read(&format!("out/{file}")).contains(differs), "{file}");
        }
        lab.write("study.csv", "level,program\n1,FFFX");
        let claim =
            "id = 'c'\nsource = 's'\nclaim = 'c'\nclaimed = 4\nlightbot = [{ check = 'fewest-blocks', levels = '1' }]";
        lab.write("ledger.toml", format!("pack = 'logicbot'\n[[claim]]\n{claim}"));
        for spec in [
            "kind = 'bot-census'\npack = 'logicbot'\nlevels = [1]",
            "kind = 'bot-grade'\npack = 'logicbot'\nprograms = 'study.csv'",
            "kind = 'claims'\nledger = 'ledger.toml'",
        ] {
            std::fs::remove_dir_all(lab.path("out")).unwrap();
            lab.write("spec.toml", spec);
            lab.ok("run spec.toml --out out");
            assert!(told(&lab).contains(differs), "{spec}");
        }
        assert!(!told(&with_table("kind = 'bot-optimum'\nlevels = ['1-1']")).contains(differs));
    }

    #[test]
    fn a_deep_check_confirms_a_level_with_paint_as_it_does_a_classic_one() {
        let lab = with_table("kind = 'bot-deep'\npack = 'logicbot'\nlevels = [1, 18]");
        let summary = told(&lab);
        assert!(summary.contains("the deep check confirms 2 of 2 lower bounds"), "{summary}");
    }
}
