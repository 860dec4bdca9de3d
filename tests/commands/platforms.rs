//! File systems and terminals that lack something.

use crate::sandbox::{Outcome, Sandbox, wait_until};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Runs a command on a file system that behaves as the variables say.
fn preloaded(lab: &Sandbox, variables: &str, line: &str) -> Outcome {
    if !lab.path("file-system.so").exists() {
        lab.write("file-system.c", include_str!("../fixtures/file-system.c"));
        assert_eq!(lab.shell("cc -shared -fPIC -o file-system.so file-system.c").code, Some(0));
    }
    lab.shell(&format!("{variables} LD_PRELOAD=./file-system.so \"$0\" {line}"))
}

#[test]
fn a_file_system_without_locks_still_runs_and_says_what_to_mind() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'bot-optimum'\nlevels = ['1-1', '2-3', '2-6']");
    let table = lab.fresh_table("spec.toml");
    for errno in [libc::ENOSYS, libc::ENOLCK, libc::EOPNOTSUPP] {
        let notes = |line: &str| {
            let outcome = preloaded(&lab, &format!("FLOCK_ERRNO={errno}"), line);
            assert_eq!(outcome.code, Some(0), "{line}: {}", outcome.err);
            outcome.err
        };
        assert!(notes(&format!("run spec.toml --out lone-{errno}")).contains("no locks"));
        assert!(notes(&format!("status lone-{errno}")).contains("shows as stopped"));
        for shard in 1..=2 {
            assert!(notes(&format!("run spec.toml --out {errno} --shard {shard}/2")).contains("its own --out"));
        }
        notes(&format!("merge spec.toml --out {errno}"));
        assert_eq!(
            [lab.read(&format!("lone-{errno}/table.csv")), lab.read(&format!("{errno}/table.csv"))],
            [&*table; 2]
        );
    }
}

#[test]
fn a_running_shard_locks_a_file_apart_from_its_journal() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'lights-all-on'\nrows = 65");
    let mut run = lab.start("run spec.toml --out out");
    let file = |ending| lab.path(&format!("out/checkpoint/shard-1-of-1.{ending}"));
    assert!(wait_until(&mut run, || file("journal").exists()));
    let is_free = ["lock", "journal"].map(|ending| File::open(file(ending)).unwrap().try_lock().is_ok());
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_eq!(is_free, [false, true]);
}

#[test]
fn a_dumb_terminal_gets_plain_lines() {
    // `script` lends the command a terminal.
    let search =
        format!("'{}' bot solve 10 --pack lightbot-2008 --engine reference --time-limit 5", crate::sandbox::BINARY);
    let mut script = Command::new("script");
    script.args(["-qec", &search, "/dev/null"]).env("TERM", "dumb").stdin(Stdio::null()).stdout(Stdio::piped());
    let mut running = script.spawn().unwrap();
    let line = BufReader::new(running.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    running.kill().and_then(|()| running.wait()).unwrap();
    assert!(
        line.starts_with("level 10: ") && line.contains(" s") && line.contains("parts") && !line.contains('\x1b'),
        "{line}"
    );
}

#[test]
fn a_run_on_a_read_only_network_mount_can_be_read() {
    let lab = crate::sandbox::with_table("kind = 'lights-rank'\nrows = '1-9'");
    for line in ["export out", "status out", "run spec.toml --out out --dry-run"] {
        let outcome = preloaded(&lab, "READ_ONLY_MOUNT=1", line);
        assert!(outcome.code == Some(0) && !outcome.err.contains("lock"), "{line}: {}", outcome.err);
    }
    assert!(preloaded(&lab, "READ_ONLY_MOUNT=1", "merge spec.toml --out out").err.contains("cannot lock"));
}

#[test]
fn a_rename_is_followed_by_a_sync_of_its_directory() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'lights-rank'\nrows = '1-9'");
    let calls = preloaded(&lab, "SHOW_CALLS=1", "run spec.toml --out out -q").err;
    let after_table = calls.split_once("rename to out/table.csv\n").expect(&calls).1;
    assert!(after_table.starts_with("fsync of a directory\n") && calls.ends_with("fsync of a directory\n"), "{calls}");
}

#[test]
fn a_full_standard_output_does_not_cost_the_certificate() {
    let lab = Sandbox::new();
    let outcome = lab.shell("\"$0\" bot solve 1-1 --certificate c.json >/dev/full");
    assert!(outcome.code == Some(1) && outcome.err.contains("standard output"), "{}", outcome.err);
    lab.ok("bot verify c.json");
}
