//! Compares the Lean project with the interpreter and the searches. These tests need `lake` on PATH:
//! `cargo test --test lightbot_searches -- --ignored`.

use crate::board::Case;
use crate::brute_force::BLOCKS;
use crate::generate;
use lightlab::lightbot::{Block, Level, Program};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The tests take turns in one directory, so that the library is compiled once.
struct Project {
    dir: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Project {
    fn open() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let dir = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("lean");
        fs::create_dir_all(&dir).unwrap();
        Self { dir, _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    fn run(&self, program: &str, line: &str) -> Output {
        let output = Command::new(program).args(shlex::split(line).unwrap()).current_dir(&self.dir).output();
        output.unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"))
    }

    /// The JSON of a command that answers.
    fn lightlab(&self, line: &str) -> Option<Value> {
        serde_json::from_slice(&self.run(env!("CARGO_BIN_EXE_lightlab"), &format!("{line} --json")).stdout).ok()
    }

    /// What it printed, as an error if it failed.
    fn lake(&self, line: &str) -> Result<String, String> {
        let Output { status, stdout, stderr } = self.run("lake", line);
        let text = String::from_utf8([stdout, stderr].concat()).unwrap();
        if status.success() { Ok(text) } else { Err(text) }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.dir.join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.dir.join(name), text).unwrap();
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.write(name, &text.replace(old, new));
    }

    /// Writes the project for a pack in which each case has its index as its id.
    fn of_cases(&self, cases: &[Case], flags: &str) -> Value {
        let level = |(index, case): (usize, &Case)| {
            case.text.replace("format = 1\n", "").replace("id = 'case'", &format!("id = '{index}'"))
        };
        self.write("pack.toml", &cases.iter().enumerate().map(level).collect::<String>());
        self.lightlab(&format!("bot lean --pack pack.toml {flags} --out .")).unwrap()
    }

    #[track_caller]
    fn fails_in(&self, tactic: &str) {
        let errors = self.lake("build").expect_err("a false theorem was accepted");
        let first = errors.lines().find(|line| line.starts_with("error: Optima.lean"));
        assert!(first.is_some_and(|line| line.contains(tactic)) && errors.contains("is false"), "{errors}");
    }
}

fn seeded_cases(count: u64) -> Vec<Case> {
    let case = |seed| match seed % 2 {
        0 => generate::scattered(seed, |_| true),
        _ => generate::planted(seed, 7..=11, 2, |_| true),
    };
    (0..count).map(case).collect()
}

#[test]
#[ignore = "needs Lean"]
fn the_proof_of_2_6_holds_for_10_and_fails_for_11_and_for_9() {
    let project = Project::open();
    let claim = |theorem: &str| {
        project.write("Optima.lean", &format!("import Levels\nimport Lightbot\nopen Lightbot\n{theorem}\n"));
    };
    project.lightlab("bot lean 2-6 --out .").unwrap();
    assert!(project.lake("build").unwrap().contains("'results' depends on axioms"));
    project.edit("Levels.lean", "Fewest 10", "Fewest 9");
    assert!(project.lake("build").is_err(), "the proof is not held to the statement in Levels.lean");
    project.edit("Optima.lean", "Fewest 10", "Fewest 9");
    project.fails_in("`decide`");

    // This witness is a true one, so only the search can object.
    let eleven = project.lightlab("bot solve 2-6 --max-passes 21").unwrap();
    assert_eq!(eleven["blocks"], 11);
    let witness = in_lean(&eleven["program"].as_str().unwrap().parse().unwrap());
    let steps = format!("((List.range 999).findIdx fun steps => level_2_6.AllLit (level_2_6.after ({witness}) steps))");
    let proof = |search| {
        format!("theorem t : level_2_6.Fewest 11 := Level.fewest ({witness}) {steps} (by native_decide) {search}")
    };
    claim(&format!("axiom assumed : (level_2_6.search 10).isNone\n{}", proof("assumed")));
    project.lake("build").unwrap();
    claim(&proof("(by native_decide)"));
    project.fails_in("`native_decide`");
}

#[test]
#[ignore = "needs Lean"]
fn lean_proves_every_kind_of_verdict_on_seeded_levels() {
    let project = Project::open();
    let cases = seeded_cases(200);
    let runs: [(&[Case], &str, &[&str]); 2] = [
        (&cases, "", &["fewest", "unsolvable_of_search", "unsolvable_of_map"]),
        (&cases[..20], "--max-blocks 3", &["needsAtLeast"]),
    ];
    for (cases, flags, ways) in runs {
        let claims = project.of_cases(cases, flags);
        let axioms = project.lake("build").unwrap();
        for claim in claims["levels"].as_array().unwrap() {
            assert!(axioms.contains(&format!("{}._native", claim["theorem"].as_str().unwrap())), "{claim}");
        }
        for way in ways {
            assert!(project.read("Optima.lean").matches(&format!("Level.{way} ")).count() >= 5, "few levels use {way}");
        }
    }
}

#[test]
#[ignore = "needs Lean"]
fn odd_names_a_long_run_and_a_wide_map_are_proved_too() {
    let project = Project::open();
    let level = |id: &str, commands, map: &str| {
        format!(
            "[[level]]\nid = {id:?}\nslots = [1, 9]\ncommands = '{commands}'\n\
             start = {{ row = 0, col = 0, facing = 'east' }}\nmap = '''\n{map}'''\n"
        )
    };
    let step = |row: usize| (0..64).map(move |col| if (row..=row + 1).contains(&col) { "0* " } else { ". " });
    let stairs: String = (0..64).flat_map(|row| step(row).chain(["\n"])).collect();
    let lone_light = "0 ".repeat(63) + "0*\n" + &("0 ".repeat(64) + "\n").repeat(63);
    let levels = [
        level("a-b", "FX", "0 0*"),
        level("a_b", "FX", "0* 0*"),
        level("-/ » \" #exit /- é", "FLX", &stairs),
        level("total", "FLRX", &lone_light),
    ];
    project.write("pack.toml", &format!("name = '-/ #exit'\n{}", levels.concat()));
    assert!(project.lightlab("bot lean --pack pack.toml --out .").unwrap()["total"].is_number());
    assert!(project.lake("build").unwrap().contains("'results' depends on axioms"));
    assert!(project.read("Optima.lean").contains("replay := by native_decide"));
}

fn in_lean(program: &Program) -> String {
    let name = |block: &Block| format!("{}{block}", if block.callee().is_some() { "P" } else { "" });
    let list = |blocks: &Vec<Block>| format!("[{}]", blocks.iter().map(name).collect::<Vec<_>>().join(", "));
    format!("program {}", [0, 1, 2].map(|index| list(&program.procedures()[index])).join(" "))
}

/// Any filling of the slots, with dead blocks and calls anywhere. One in ten may break the level's limits.
fn any_program(rng: &mut ChaCha8Rng, level: &Level) -> Program {
    let ignores_limits = rng.random_ratio(1, 10);
    let blocks: Vec<_> = BLOCKS.into_iter().filter(|&block| ignores_limits || level.offers(block)).collect();
    Program::new(level.slots().map(|slots| {
        let most = slots + usize::from(ignores_limits);
        let length = rng.random_range(0..=most).max(rng.random_range(0..=most));
        (0..length).map(|_| blocks[rng.random_range(0..blocks.len())]).collect()
    }))
}

/// A run as `Trace.lean` prints it.
fn trace_of(answer: &Value) -> String {
    let mut lit = 0;
    let state = |line: &Value| {
        let line = line.as_str().unwrap();
        lit += i32::from(line.ends_with("light on")) - i32::from(line.ends_with("light off"));
        let words: Vec<&str> =
            line[line.find("row ").unwrap()..].split([' ', ',']).filter(|word| !word.is_empty()).collect();
        format!("{},{},{},{lit} ", words[1], words[3], words[5])
    };
    let states: String = answer["trace"].as_array().unwrap().iter().map(state).collect();
    states + answer["ending"].as_str().unwrap()
}

#[test]
#[ignore = "needs Lean"]
fn lean_s_rules_and_the_interpreter_agree_after_every_block() {
    let project = Project::open();
    let cases = seeded_cases(100);
    let mut rng = ChaCha8Rng::seed_from_u64(13);
    let claims = project.of_cases(&cases, "");
    let mut script = include_str!("Trace.lean").to_owned();
    let mut expected = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let witness = claims["levels"][index]["program"].as_str().map(|text| text.parse().unwrap());
        let mut runs = Vec::new();
        for program in witness.into_iter().chain((0..20).map(|_| any_program(&mut rng, &case.level))) {
            let answer = project.lightlab(&format!("bot play {index} '{program}' --pack pack.toml --trace"));
            let blocks = answer.as_ref().map_or(0, |answer| answer["trace"].as_array().unwrap().len());
            runs.push(format!("({}, {blocks})", in_lean(&program)));
            expected.push((answer.as_ref().map_or("unfit".into(), trace_of), program, &case.text));
        }
        script += &format!("#eval report level_{index} [{}]\n", runs.join(", "));
    }
    project.write("Trace.lean", &script);
    let printed = project.lake("--quiet lean Trace.lean").unwrap();
    assert_eq!(printed.lines().count(), expected.len(), "{printed}");
    for (theirs, (ours, program, level)) in printed.lines().zip(&expected) {
        assert_eq!(theirs, ours, "{program} on\n{level}");
    }
    for ending in ["won", "ended", "loops-forever", "unfit"] {
        assert!(printed.lines().filter(|line| line.ends_with(ending)).count() >= 50, "few runs are {ending}");
    }
}
