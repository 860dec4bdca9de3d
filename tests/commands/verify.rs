use crate::sandbox::{Sandbox, assert_has, pack};
use serde_json::{Value, json};
use std::fs;

#[test]
fn verify_says_what_it_takes_on_trust() {
    let lab = Sandbox::new();
    lab.ok("bot solve 3-3 --certificate c.json");
    assert!(lab.ok("bot verify c.json --quick").contains("not checked: the lower bound"));
    for (flags, search) in [("", "fast"), ("--deep", "reference")] {
        let told = lab.ok(&format!("bot verify c.json {flags}"));
        assert!(
            told.contains("\nchecked: the lower bound") && told.contains(&format!("the {search} search proved it"))
        );
        assert_eq!(told.contains("not checked: that a second search agrees"), flags.is_empty());
        assert_has(&lab.json(&format!("bot verify c.json {flags}")), json!({ "valid": true, "outcome": "valid" }));
    }
}

#[test]
fn a_verdict_of_verify_has_its_question_and_says_only_what_ran() {
    let lab = Sandbox::new();
    lab.ok("bot solve 2-6 --max-passes 21 --certificate c.json");
    let verdict = lab.json("bot verify c.json --deep");
    assert_has(
        &verdict,
        json!({ "valid": true, "limits": { "slots": [12, 8, 8], "max_passes": 21, "max_blocks": null } }),
    );
    assert!(verdict["checked"].to_string().contains("fewer than 11 blocks wins with slots 12,8,8, at most 21 passes"));

    let outcome = lab.run("bot verify c.json --deep --time-limit 0 --json");
    assert_has(&serde_json::from_str(&outcome.out).unwrap(), json!({ "valid": null, "outcome": "unfinished" }));
    assert!(outcome.code == Some(1) && outcome.err.contains("unfinished"));

    lab.write("pack.toml", pack("a", "12, 8, 8", "0 . 0*"));
    lab.ok("bot solve a --pack pack.toml --certificate c.json");
    let told = lab.ok("bot verify c.json --deep");
    assert!(told.contains("no search ran") && !told.contains("reference search"), "{told}");
    #[cfg(feature = "report")]
    {
        lab.write("spec.toml", "kind = 'bot-deep'\npack = 'pack.toml'");
        lab.ok("run spec.toml --out out");
        let told = lab.ok("report out");
        assert!(told.contains("confirms 0 of 1") && told.contains("no search ran"), "{told}");
    }
}

#[test]
fn verify_catches_a_wrong_witness_level_or_census() {
    let lab = Sandbox::new();
    let forgeries = [
        ("\"FFX\"", "\"FXF\"", 1, "does not win"),
        ("0 0 0*", "0 0* 0", 1, "hash"),
        ("\"lower_bound\": 3", "\"lower_bound\": 2", 1, "lower bound"),
        ("\"solutions\": 0", "\"solutions\": 1", 1, "census"),
        ("\"program_space\": \"4\"", "\"program_space\": \"5\"", 1, "program space"),
        ("\"code-hour\"", "\"lightbot-2008\"", 1, "is not level"),
        ("a blocked move does nothing", "a blocked move loses", 1, "rules"),
        ("\"format\": 1", "\"format\": 4", 2, "newer release"),
    ];
    for (old, new, code, word) in forgeries {
        lab.ok("bot solve 1-1 --certificate c.json");
        lab.edit("c.json", old, new);
        lab.refuses("bot verify c.json", code, &["c.json", word]);
    }
}

#[test]
fn a_false_lower_bound_is_never_called_valid() {
    let lab = Sandbox::new();
    lab.ok("bot solve 2-6 --max-passes 21 --certificate c.json");
    lab.edit("c.json", "\"max_passes\": 21", "\"max_passes\": null");
    for flags in ["", "--deep"] {
        lab.refuses(&format!("bot verify c.json {flags}"), 1, &["the lower bound is false", "10 blocks"]);
        assert_has(&refusal(&lab, &format!("c.json {flags}"), 1), json!({ "valid": false, "outcome": "invalid" }));
    }
    for paths in ["c.json", "c.json ./c.json"] {
        assert_has(&lab.json(&format!("bot verify {paths} --quick")), json!({ "valid": null, "outcome": "replayed" }));
        assert_has(&refusal(&lab, &format!("{paths} --time-limit 0"), 1), json!({ "outcome": "unfinished" }));
    }
}

fn with_results(runs: &[&str]) -> Sandbox {
    let lab = Sandbox::new();
    for run in runs {
        lab.ok(&format!("run '{}/experiments/{run}.toml' --out {run}", env!("CARGO_MANIFEST_DIR")));
    }
    lab
}

/// The JSON of a verification that fails with this exit code.
fn refusal(lab: &Sandbox, arguments: &str, code: i32) -> Value {
    let outcome = lab.run(&format!("bot verify {arguments} --json"));
    assert_eq!(outcome.code, Some(code), "{}", outcome.err);
    serde_json::from_str(&outcome.out).unwrap()
}

#[test]
fn a_directory_gives_the_total_of_each_question_and_counts_a_level_once() {
    let lab = with_results(&["code-hour", "code-hour-21-passes"]);
    lab.write("code-hour/copy.json", lab.read("code-hour/certificates/2-6.json"));
    for paths in ["code-hour", "code-hour/certificates code-hour/certificates/1-1.json"] {
        assert_has(&lab.json(&format!("bot verify {paths}")), json!({ "valid": true, "total": 173 }));
    }
    let told = lab.ok("bot verify code-hour code-hour-21-passes");
    for fact in [
        "20 of 20 levels, with each level's own slots, any number of passes: total 173 blocks",
        "20 of 20 levels, with each level's own slots, at most 21 passes: total 174 blocks",
        "checked: every lower bound, by the fast search",
    ] {
        assert!(told.contains(fact), "{told}");
    }
    assert_has(&lab.json("bot verify code-hour code-hour-21-passes"), json!({ "total": null }));
    assert!(lab.ok("bot verify code-hour --quick").contains("total 173 blocks, as the certificates state"));
    assert_has(&refusal(&lab, "code-hour --deep --time-limit 0", 1), json!({ "valid": null, "outcome": "unfinished" }));
}

#[test]
fn no_other_certificate_stands_in_for_a_missing_level() {
    let lab = with_results(&["code-hour"]);
    fs::remove_file(lab.path("code-hour/certificates/2-3.json")).unwrap();
    lab.write("own.toml", format!("name = 'code-hour'\n{}", pack("2-3", "12, 8", "0*")));
    for other in ["1-1", "2-3 --slots 12,8,8", "2-3 --max-passes 9", "2-3 --pack own.toml"] {
        lab.ok(&format!("bot solve {other} --certificate code-hour/other.json"));
        assert_has(&refusal(&lab, "code-hour", 1), json!({ "valid": false, "outcome": "incomplete", "total": null }));
        lab.refuses("bot verify code-hour", 1, &["code-hour is not covered", "2-3"]);
    }
    lab.refuses("bot verify code-hour", 1, &["the built-in pack differs on 2-3", "--pack"]);
    let told = lab.ok("bot verify code-hour/other.json code-hour/other.json --pack own.toml");
    assert!(told.contains("total 1 block; not as in the built-in pack of this name: 2-3"), "{told}");
    lab.ok("bot solve 2-3 --max-blocks 7 --certificate code-hour/other.json");
    assert_has(&lab.json("bot verify code-hour"), json!({ "valid": true, "total": null }));
    assert!(lab.ok("bot verify code-hour").contains("at least 171 blocks; only bounded: 2-3"));
    let two_files = lab.ok("bot verify code-hour/certificates/1-1.json code-hour/certificates/1-2.json");
    assert!(two_files.contains("2 of 20 levels") && two_files.contains("sum 12 blocks"), "{two_files}");
}

#[test]
fn one_bad_certificate_is_named_and_leaves_no_total() {
    let lab = with_results(&["code-hour", "code-hour-21-passes"]);
    let no_total = json!({ "outcome": "invalid", "total": null, "totals": [] });
    let eleven = lab.read("code-hour-21-passes/certificates/2-6.json");
    lab.write("code-hour/extra.json", eleven.replace("\"max_passes\": 21", "\"max_passes\": null"));
    lab.refuses("bot verify code-hour --quick", 1, &["`2-6` disagree"]);
    assert_has(&refusal(&lab, "code-hour", 1), no_total.clone());
    lab.write("code-hour/extra.json", lab.read("code-hour/certificates/1-1.json").replace("FFX", "FXF"));
    lab.refuses("bot verify code-hour", 1, &["extra.json", "does not win", "1 of the 21"]);
    assert_has(&refusal(&lab, "code-hour", 1), no_total.clone());
    lab.write("code-hour/extra.json", &eleven[..99]);
    lab.refuses("bot verify code-hour", 2, &["extra.json", "not a certificate"]);
    assert_has(&refusal(&lab, "code-hour", 2), no_total);
    lab.refuses("bot verify .", 2, &["has no certificate"]);
}

#[test]
fn a_grid_has_a_total_for_each_point_and_a_pack_file_must_be_given_to_be_covered() {
    let lab = Sandbox::new();
    lab.write("pack.toml", pack("a", "3", "0 0*") + &pack("b", "2", "0 0 0*"));
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'pack.toml'\n[grid]\nslots = [[3], [1]]");
    lab.ok("run spec.toml --out grid");
    let totals = lab.json("bot verify grid --pack pack.toml --deep")["totals"].clone();
    assert_eq!(totals.as_array().unwrap().len(), 2);
    assert_has(&totals[0], json!({ "total": null, "unsolvable": ["a", "b"], "missing": [] }));
    assert_has(&totals[1], json!({ "total": 5, "limits": { "slots": [3, 0, 0], "max_passes": null } }));
    assert_has(&lab.json("bot verify grid")["totals"][1], json!({ "total": null, "missing": null, "lower_bound": 5 }));
}
