//! Kills real processes, and holds what they resume to against an undisturbed run.

use crate::sandbox::{Sandbox, wait_until};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::fs;
use std::process::{Child, Command};

const JOURNAL: &str = "out/checkpoint/shard-1-of-1.journal";
const STATE: &str = "out/checkpoint/shard-1-of-1.state";
const RUN: &str = "run spec.toml --out out --checkpoint-every 0 -q";

/// A sandbox with the spec, and the table of an undisturbed run.
fn prepared(spec: &str) -> (Sandbox, String) {
    let lab = Sandbox::new();
    lab.write("spec.toml", spec);
    let table = lab.fresh_table("spec.toml");
    (lab, table)
}

fn send(signal: &str, run: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {signal} {}", run.id())]).status().unwrap().success());
}

fn saved_state(lab: &Sandbox) -> serde_json::Value {
    serde_json::from_slice(&fs::read(lab.path(STATE)).unwrap_or_default()).unwrap_or_default()
}

fn saved_part(lab: &Sandbox) -> u64 {
    saved_state(lab)["state"]["next_part"].as_u64().unwrap_or(0)
}

/// Runs until the saved position has this text, and stops there.
fn interrupt_in(lab: &Sandbox, position: &str) {
    // On many threads, all the parts of a short stage could end at once.
    let mut run = lab.start(&format!("{RUN} --threads 1"));
    assert!(wait_until(&mut run, || saved_state(lab)["reached"]["position"]
        .as_str()
        .is_some_and(|at| at.contains(position))));
    send("TERM", &run);
    assert_eq!(run.wait().unwrap().code(), Some(1));
}

/// Changes the saved state, and gives it a checksum that fits.
fn forge(lab: &Sandbox, change: impl Fn(&mut serde_json::Value)) {
    let mut state = saved_state(lab);
    change(&mut state);
    state.as_object_mut().unwrap().shift_remove("crc32");
    let members = &state.to_string()[1..];
    lab.write(STATE, format!("{{\"crc32\":\"{:08x}\",{members}\n", crc32fast::hash(members.as_bytes())));
}

/// Stops a run with each signal in turn, at seeded points of its progress, then lets it finish.
fn interrupt_at(lab: &Sandbox, mut points: [u64; 3], progress: impl Fn() -> u64) {
    points.sort_unstable();
    let mut interruptions = 0;
    for (signal, point) in ["KILL", "INT", "TERM"].into_iter().zip(points) {
        let (mut run, before) = (lab.start(RUN), progress());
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
        ("kind = 'lights-all-on'\nshape = 'torus'\nstates = 3\nrows = 12", 20),
        ("kind = 'lights-clicks'\nrows = 9\nsamples = 20000", 200),
        ("kind = 'bot-census'\nlevels = ['3-6']\nslots = [12, 8, 8, 8]\nmax_steps = 60\nmax_blocks = 10", 20),
    ];
    for (seed, (spec, parts)) in specs.into_iter().enumerate() {
        let (lab, table) = prepared(spec);
        let mut random = ChaCha8Rng::seed_from_u64(seed as u64);
        interrupt_at(&lab, [(); 3].map(|()| random.random_range(1..parts)), || saved_part(&lab));
        assert_eq!(lab.read("out/table.csv"), table);
    }
}

#[test]
fn a_search_by_classes_goes_on_from_its_lists_and_from_its_rounds() {
    let (lab, table) = prepared("kind = 'lights-all-on'\nrows = 125");
    ["listing class 2", "at most 73"].into_iter().for_each(|position| interrupt_in(&lab, position));
    lab.ok(RUN);
    assert_eq!(lab.read("out/table.csv"), table);
    assert!(table.contains("125,125,50,7311,7311,true"));
}

#[test]
fn a_saved_state_is_used_only_if_its_checksum_its_split_and_its_engines_fit() {
    let (lab, table) = prepared("kind = 'bot-census'\nlevels = ['2-4']\nmax_blocks = 12");
    interrupt_in(&lab, "11 blocks");
    lab.copy(&lab.path("out"), "stopped");
    let resume_after = |damage: &dyn Fn()| {
        fs::remove_dir_all(lab.path("out")).unwrap();
        lab.copy(&lab.path("stopped"), "out");
        forge(&lab, |state| state["earlier"][5]["tally"]["candidates"] = 987_654.into());
        damage();
        lab.ok("run spec.toml --out out");
        lab.read("out/table.csv")
    };
    assert!(resume_after(&|| {}).contains(",987654,"));
    assert_eq!(resume_after(&|| lab.edit(STATE, "987654", "987655")), table);
    assert_eq!(resume_after(&|| forge(&lab, |state| state["earlier"][5]["split"][0] = 1.into())), table);
    assert_eq!(resume_after(&|| forge(&lab, |state| state["engines"] = "another build".into())), table);
}

#[test]
fn a_changed_part_number_gives_no_false_optimum() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'bot-optimum'\nlevels = ['2-6']\nengine = 'reference'");
    interrupt_in(&lab, "10 blocks");
    // Size 10 has 8 parts, so this says that all of it has failed.
    let mut state = saved_state(&lab);
    state["state"]["next_part"] = 8.into();
    lab.write(STATE, state.to_string());
    lab.ok(RUN);
    assert!(lab.read("out/table.csv").contains(",optimal,10,10,"));
}

#[test]
fn a_worst_case_search_goes_on_from_where_it_stopped() {
    let (lab, table) = prepared("kind = 'lights-worst'\nrows = 16\ntime_limit = 3600");
    interrupt_in(&lab, "trying orders of the patterns");
    let (stopped_at, mut run) = (saved_part(&lab), lab.start(RUN));
    // The old state moves to the journal, so the next one on disk is of the resumed search.
    assert!(wait_until(&mut run, || ![0, stopped_at].contains(&saved_part(&lab))));
    let resumed = saved_state(&lab);
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(
        resumed["state"]["next_part"].as_u64().unwrap() > stopped_at && resumed["state"]["tally"]["below"].is_number()
    );
    lab.ok("run spec.toml --out out");
    assert_eq!(lab.read("out/table.csv"), table);
}

#[test]
fn a_torn_or_damaged_journal_costs_only_its_tail() {
    let (lab, table) = prepared("kind = 'lights-rank'\nrows = '1-30'\ncols = '1-30'");
    let whole = fs::read(lab.path("fresh/checkpoint/shard-1-of-1.journal")).unwrap();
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
    let mut first = lab.start(RUN);
    assert!(wait_until(&mut first, || lab.path(STATE).exists()));
    let (second, merge, status) = (lab.run(RUN), lab.run("merge spec.toml --out out"), lab.run("status out"));
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.code == Some(2) && second.err.contains("another process"), "{}", second.err);
    assert!(merge.code == Some(1) && merge.err.contains("wait for it"), "{}", merge.err);
    assert!(status.out.contains("running"), "{}", status.out);
}

#[test]
fn a_run_directory_stands_for_its_spec_and_the_files_that_it_names() {
    let lab = Sandbox::new();
    lab.write("graphs.g6", "A_\nBg\nBw\n");
    lab.write("spec.toml", "kind = 'lights-all-on'\ngraph = 'graphs.g6'");
    let table = lab.fresh_table("spec.toml");
    lab.ok("run spec.toml --out half --shard 1/2");
    lab.write("graphs.g6", "another text");
    lab.ok("run half --shard 2/2");
    lab.ok("merge half");
    assert_eq!(lab.read("half/table.csv"), table);
    // Without its checkpoint, the manifest has the spec.
    lab.write("bare/manifest.json", lab.read("half/manifest.json"));
    lab.ok("run bare --out again");
    assert_eq!(lab.read("again/table.csv"), table);
    lab.refuses("run .", 2, &["holds no run with its spec"]);
}
