//! What `bot solve` and its sweep give beyond the optimum.

use crate::sandbox::{Sandbox, assert_has, pack, rows_of, with_table};
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn all_gives_the_range_of_steps_and_counts_renamed_procedures_once() {
    let lab = Sandbox::new();
    let one = lab.json("bot solve 2-1 --all");
    let play = |program: &&str| lab.json(&format!("bot play 2-1 '{program}'"))["steps"].as_u64();
    let steps = Vec::from_iter(texts(&one["programs"]).iter().filter_map(play));
    assert_has(&one, json!({ "fewest_steps": steps.iter().min(), "most_steps": steps.iter().max() }));
    assert_ne!(one["fewest_steps"], one["most_steps"]);
    // The loop may be in P1 or in P2.
    lab.write("pack.toml", pack("a", "1, 3, 3", "0 0* 0* 0* 0*"));
    let two = lab.json("bot solve a --pack pack.toml --all");
    assert_eq!(two["optimal_programs"].as_u64(), two["distinct_programs"].as_u64().map(|count| 2 * count));
    let cut_short = lab.json("bot solve 2-1 --all --max-blocks 2");
    assert_has(&cut_short, json!({ "fewest_steps": null, "most_steps": null, "distinct_programs": null }));
}

#[test]
fn within_lists_the_winners_that_need_every_block_by_their_blocks() {
    let lab = Sandbox::new();
    lab.write("pack.toml", pack("a", "6", "0 0/0* 0"));
    let answer = lab.json("bot solve a --pack pack.toml --within 2");
    // RFX is the optimum, and the only other winners that need every block turn left three times, or go round.
    let programs = texts(&answer["programs"]);
    assert!(programs[0] == "RFX" && programs.contains(&"LLLFX") && !programs.contains(&"RFFX"), "{programs:?}");
    assert!(programs.iter().map(|program| program.len()).is_sorted());
    let mut by_blocks = BTreeMap::<String, usize>::new();
    programs.iter().for_each(|program| *by_blocks.entry(program.len().to_string()).or_default() += 1);
    assert_has(&answer, json!({ "within": 2, "programs_within": programs.len(), "programs_by_blocks": by_blocks }));
    let text = lab.ok("bot solve a --pack pack.toml --within 2 --all");
    assert!(
        text.contains("optimal programs: 1\n") && text.contains("(1 of 3 blocks, ") && text.contains("   5  LLLFX\n")
    );
    assert_eq!(lab.json("bot solve a --pack pack.toml --within 2 --all")["programs"], answer["programs"]);
    let cut_short = lab.json("bot solve a --pack pack.toml --within 2 --max-blocks 2");
    assert_has(&cut_short, json!({ "programs": null, "programs_by_blocks": null }));
}

#[test]
fn the_shortest_walk_does_not_depend_on_the_slots() {
    let lab = Sandbox::new();
    lab.write("pack.toml", pack("a", "2", "0 0/0* 0") + &pack("b", "9", "0 . 0*"));
    assert_has(&lab.json("bot solve a --pack pack.toml"), json!({ "status": "unsolvable", "shortest_walk": 3 }));
    assert_has(&lab.json("bot solve b --pack pack.toml"), json!({ "shortest_walk": null }));
    assert!(lab.ok("bot solve 1-1").contains("shortest walk: 3 steps\n"));
}

#[test]
fn a_bounded_answer_has_a_program_that_wins_and_is_not_called_optimal() {
    let lab = Sandbox::new();
    let answer = lab.json("bot solve 2-1 --max-blocks 3");
    let program = answer["best_program"].as_str().unwrap();
    assert_has(&answer, json!({ "status": "bounded", "blocks": null, "program": null }));
    assert_has(
        &lab.json(&format!("bot play 2-1 '{program}'")),
        json!({ "solved": true, "blocks": answer["upper_bound"] }),
    );
    assert!(lab.ok("bot solve 2-1 --max-blocks 3").contains("which is not proved optimal"));
    assert!(lab.ok("bot solve 1-1 --max-blocks 2").contains("which meets that bound, has 3 blocks: FFX"));
    assert!(lab.json("bot solve 2-1").get("upper_bound").is_none());
}

#[test]
fn a_sweep_has_the_answers_of_solve_as_columns_and_may_sweep_within() {
    let lab =
        with_table("kind = 'bot-optimum'\nlevels = ['1-3', '2-1']\nall = true\n[grid]\nwithin = ['default', 0, 1]");
    let rows = rows_of(&lab.read("out/table.csv"));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &*row["within"])), ["", "", "0", "0", "1", "1"]);
    for row in &rows {
        let within = if row["within"].is_empty() { String::new() } else { format!("--within {}", row["within"]) };
        let answer = lab.json(&format!("bot solve {} --all {within}", row["level"]));
        let steps = ["shortest_walk", "fewest_steps", "most_steps"];
        for key in steps.into_iter().chain(["distinct_programs", "programs_within", "programs_by_blocks"]) {
            assert_eq!(row[key], answer.get(key).map(Value::to_string).unwrap_or_default(), "{key}");
        }
        assert_eq!((&row["upper_bound"], &row["best_program"]), (&row["blocks"], &row["program"]));
    }
    std::fs::remove_dir_all(lab.path("out/checkpoint")).unwrap();
    lab.edit("spec.toml", "'default', 0, 1", "1, 'default'");
    lab.notes("run spec.toml --out out --extend", &["kept 4 rows, and computed 0"]);
    assert_eq!(lab.read("out/table.csv"), lab.fresh_table("spec.toml"));
    lab.write("spec.toml", "kind = 'bot-optimum'\nlevels = ['1-1']\nwithin = 2");
    assert_eq!(rows_of(&lab.fresh_table("spec.toml"))[0]["within"], "2");
    lab.write("spec.toml", "kind = 'bot-census'\nwithin = 1");
    lab.refuses("run spec.toml --out other", 2, &["unknown key `within`"]);
}

#[test]
fn the_blocks_of_a_bounded_row_lie_between_its_bounds() {
    let lab = with_table("kind = 'bot-optimum'\nlevels = ['2-1']\nmax_blocks = 3");
    let row = &rows_of(&lab.read("out/table.csv"))[0];
    let upper: usize = row["upper_bound"].parse().unwrap();
    assert!(row["blocks"].is_empty() && row["program"].is_empty() && upper >= 7);
    let passes = |test: String| lab.ok(&format!("export out --where '{test}'")).lines().count() == 2;
    assert!(passes(format!("blocks<={upper}")) && passes("blocks>=4".into()));
    assert!(!passes(format!("blocks<{upper}")) && !passes(format!("blocks={upper}")));
    #[cfg(feature = "report")]
    {
        lab.ok("report out");
        let table = lab.read("out/tables/optima.md");
        assert!(table.contains(&format!("| 4 to {upper} |")) && table.contains("not proved optimal"), "{table}");
        for figure in ["level-2-1", "path-2-1"] {
            assert!(lab.read(&format!("out/figures/{figure}.svg")).contains("not proved optimal"));
        }
    }
}
