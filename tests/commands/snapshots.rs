//! The whole JSON of every verb. Scripts depend on these keys, so a change may only add to them.
//! `INSTA_UPDATE=always cargo test snapshots` writes them again.

use crate::sandbox::{Sandbox, pack};
use serde_json::Value;

const COMMANDS: [(&str, &str); 38] = [
    ("bot-levels", "bot levels 1-1"),
    ("bot-play", "bot play 3-1 '1|FX1'"),
    ("bot-play-trace", "bot play 1-1 FFX --trace"),
    ("bot-solve", "bot solve 1-1 --all --certificate good.json"),
    ("bot-solve-within", "bot solve 1-3 --within 0"),
    ("bot-solve-bounded", "bot solve 2-4 --max-blocks 1 --max-passes 3"),
    ("bot-solve-unsolvable", "bot solve a --pack pack.toml"),
    ("bot-solve-wide", "bot solve 3-1 --slots 1,3,2,2 --light set --max-drop 1 --max-steps 20 --max-blocks 1"),
    ("bot-play-wide", "bot play a X --pack lift.toml --trace"),
    ("bot-grade", "bot grade study.csv"),
    ("bot-generate", "bot generate --count 1 --seed 1 --size 2x3 --lifts 1"),
    ("bot-generate-optimum", "bot generate --count 1 --size 2x2 --lights 1 --paints 1 --optimum 3-4"),
    ("bot-verify", "bot verify good.json --deep"),
    ("bot-verify-unfinished", "bot verify good.json --deep --time-limit 0"),
    ("bot-verify-invalid", "bot verify good.json --pack pack.toml"),
    ("bot-verify-directory", "bot verify ."),
    ("bot-lean", "bot lean 1-1 3-1 --out proof"),
    ("lights-rank", "lights rank 5x7"),
    ("lights-rank-long", "lights rank 2x100000000000000000000 --shape cylinder"),
    ("lights-rank-graphs", "lights rank --graph graphs --states 4"),
    ("lights-solve-all", "lights solve holed --all --states 3 --hole X"),
    ("lights-solve", "lights solve board"),
    ("lights-solve-unsolvable", "lights solve odd"),
    ("lights-solve-batch", "lights solve board --batch --goal on"),
    ("lights-chase", "lights chase board"),
    ("lights-chase-table", "lights chase --table 2"),
    ("lights-worst", "lights worst 3"),
    ("lights-clicks", "lights clicks 1x2"),
    ("lights-clicks-sampled", "lights clicks 1x2 --samples 4 --seed 3"),
    ("lights-press", "lights press board 1,1"),
    ("lights-matrix", "lights matrix 2"),
    ("lights-tuple", "lights tuple odd"),
    ("lights-quiet", "lights quiet 2x3"),
    ("lights-list", "lights list 1x2"),
    ("lights-random", "lights random 3 --seed 1"),
    ("status-complete", "status whole"),
    ("status-stopped", "status half"),
    ("status-bare", "status bare"),
];

/// Times differ from run to run, and paths and the last digits of a real number from platform to platform.
fn steady(key: &str, value: &mut Value) {
    match value {
        Value::Object(object) => object.iter_mut().for_each(|(key, value)| steady(key, value)),
        Value::Array(values) => values.iter_mut().for_each(|value| steady(key, value)),
        Value::Number(_) if key.contains("seconds") => *value = "a number of seconds".into(),
        Value::String(path) if key == "file" => *path = path.replace(std::path::MAIN_SEPARATOR, "/"),
        Value::Number(real) if real.is_f64() => *value = ((real.as_f64().unwrap() * 1e6).round() / 1e6).into(),
        _ => {}
    }
}

#[test]
fn the_json_of_every_verb_is_as_recorded() {
    let lab = Sandbox::new();
    lab.write("board", "101/110/011");
    lab.write("odd", "10");
    lab.write("holed", "11X");
    lab.write("graphs", "A_\nBg\n");
    lab.write("pack.toml", pack("a", "4", "0 . 0*"));
    lab.write("lift.toml", pack("a", "4", "0^ 2*"));
    lab.write("study.csv", "who,level,program\na,1-1,FFX\nb,1-1,Q");
    lab.write("spec.toml", "kind = 'lights-all-on'\nrows = '1-4'");
    lab.ok("run spec.toml --out whole");
    lab.ok("run spec.toml --out half --shard 1/2");
    lab.write("bare/table.csv", lab.read("whole/table.csv"));
    for (name, line) in COMMANDS {
        let outcome = lab.run(&format!("{line} --json"));
        let mut object: Value = serde_json::from_str(&outcome.out).unwrap();
        steady("", &mut object);
        insta::assert_snapshot!(name, format!("exit code {}\n{object:#}", outcome.code.unwrap()), line);
    }
}

#[test]
fn no_verb_lacks_a_snapshot() {
    for group in ["bot", "lights"] {
        let help = Sandbox::new().ok(&format!("{group} --help"));
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let verbs: Vec<&str> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
        assert!(verbs.len() > 4);
        for verb in verbs.into_iter().filter(|verb| !["", "help"].contains(verb)) {
            assert!(COMMANDS.iter().any(|(name, _)| *name == format!("{group}-{verb}")), "{group} {verb}");
        }
    }
}
