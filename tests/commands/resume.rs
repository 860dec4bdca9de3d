//! Kills real processes, and holds what they resume to against an undisturbed run.

use crate::sandbox::Sandbox;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const JOURNAL: &str = "out/checkpoint/shard-1-of-1.journal";
const STATE: &str = "out/checkpoint/shard-1-of-1.state";
const RUN: &str = "run spec.toml --out out --checkpoint-every 0 -q";

/// A sandbox with the spec, and the table of an undisturbed run.
fn prepared(spec: &str) -> (Sandbox, String) {
    let lab = Sandbox::new();
    lab.write("spec.toml", spec);
    lab.ok("run spec.toml --out whole");
    let table = lab.read("whole/table.csv");
    (lab, table)
}

fn start(lab: &Sandbox) -> Child {
    lab.command(RUN).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Waits until `reached` holds, and says whether the run was still going then.
fn wait_until(run: &mut Child, reached: impl Fn() -> bool) -> bool {
    while run.try_wait().unwrap().is_none() {
        if reached() {
            return true;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    false
}

fn send(signal: &str, run: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {signal} {}", run.id())]).status().unwrap().success());
}

/// Stops a run with each signal in turn, at seeded points of its progress, then lets it finish.
fn interrupt_at(lab: &Sandbox, mut points: [u64; 3], progress: impl Fn() -> u64) {
    points.sort_unstable();
    let mut interruptions = 0;
    for (signal, point) in ["KILL", "INT", "TERM"].into_iter().zip(points) {
        let (mut run, before) = (start(lab), progress());
        if wait_until(&mut run, || progress() > point.max(before)) {
            send(signal, &run);
        }
        let status = run.wait().unwrap();
        if !status.success() {
            assert_eq!(status.code(), (signal != "KILL").then_some(1), "{signal}");
            assert!(!lab.path("out/table.csv").exists() && lab.ok("status out").contains("stopped"));
            interruptions += 1;
        }
    }
    assert!(interruptions > 0, "the run always finished first");
    lab.ok(RUN);
}

#[test]
fn a_sweep_survives_signals_between_units() {
    let (lab, table) = prepared("kind = 'lights-rank'\nrows = '1-40000'");
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let points = [(); 3].map(|()| random.random_range(1000..table.len() as u64 / 2));
    interrupt_at(&lab, points, || fs::metadata(lab.path(JOURNAL)).map_or(0, |journal| journal.len()));
    assert!(lab.read("out/table.csv") == table);
}

#[test]
fn a_search_survives_signals_inside_one_unit() {
    let specs = [
        ("kind = 'bot-census'\npack = 'lightbot-2008'\nlevels = [6]\nmax_blocks = 12", 200),
        ("kind = 'lights-all-on'\nrows = 67", 20),
    ];
    for (seed, (spec, parts)) in specs.into_iter().enumerate() {
        let (lab, table) = prepared(spec);
        let mut random = ChaCha8Rng::seed_from_u64(seed as u64);
        let saved_part = || {
            let saved = serde_json::from_slice::<serde_json::Value>(&fs::read(lab.path(STATE)).unwrap_or_default());
            saved.map_or(0, |saved| saved["state"]["next_part"].as_u64().unwrap())
        };
        interrupt_at(&lab, [(); 3].map(|()| random.random_range(1..parts)), saved_part);
        assert_eq!(lab.read("out/table.csv"), table);
    }
}

#[test]
fn a_resumed_search_starts_from_its_saved_state() {
    let lab = Sandbox::new();
    lab.write("spec.toml", include_str!("../fixtures/format-1/census/spec.toml"));
    lab.write(JOURNAL, include_str!("../fixtures/format-1/census/checkpoint/shard-1-of-1.journal"));
    let mut saved: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/format-1/census/checkpoint/shard-1-of-1.state")).unwrap();
    saved["state"]["census"][0]["candidates"] = 987_654.into();
    lab.write(STATE, saved.to_string());
    lab.ok(RUN);
    assert!(lab.read("out/table.csv").contains(",987654,"));
}

#[test]
fn a_torn_or_damaged_journal_costs_only_its_tail() {
    let (lab, table) = prepared("kind = 'lights-rank'\nrows = '1-30'\ncols = '1-30'");
    let whole = fs::read(lab.path("whole/checkpoint/shard-1-of-1.journal")).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for case in 0..30 {
        let (mut journal, at) = (whole.clone(), if case < 4 { case * 5 } else { random.random_range(0..whole.len()) });
        if case % 2 == 0 {
            journal.truncate(at)
        } else {
            journal[at] ^= 0x10
        }
        let _ = fs::remove_dir_all(lab.path("out"));
        lab.write(JOURNAL, journal);
        lab.write(STATE, "{\"torn");
        lab.ok("run spec.toml --out out");
        assert_eq!(lab.read("out/table.csv"), table, "damage at byte {at}");
    }
}

#[test]
fn a_full_disk_stops_the_run_and_the_same_command_resumes() {
    let (lab, table) = prepared("kind = 'lights-rank'\nrows = '1-200'\ncols = '1-200'");
    // A limit on file size fails a write half way, as a full disk does.
    let outcome = lab.shell(&format!("trap '' XFSZ; ulimit -f 300; exec \"$0\" {RUN}"));
    assert!(outcome.code == Some(1) && outcome.err.contains("the same command resumes"), "{}", outcome.err);
    assert!(!lab.path("out/table.csv").exists());
    lab.ok(RUN);
    assert!(lab.read("out/table.csv") == table);
}

#[test]
fn a_second_process_on_the_same_shard_is_refused() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'lightbot-2008'\nlevels = [10]\ntime_limit = 60");
    let mut first = start(&lab);
    assert!(wait_until(&mut first, || lab.path(STATE).exists()));
    let (second, merge, status) = (lab.run(RUN), lab.run("merge spec.toml --out out"), lab.run("status out"));
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.code == Some(2) && second.err.contains("another process"), "{}", second.err);
    assert!(merge.code == Some(1) && merge.err.contains("wait for it"), "{}", merge.err);
    assert!(status.out.contains("running"), "{}", status.out);
}
