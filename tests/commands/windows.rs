//! What Windows does differently with files, their names and the shell.

use crate::sandbox::{Sandbox, pack, wait_until, with_table};
use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;

const FILE_SHARE_READ: u32 = 1;
const SPEC: &str = "kind = 'lights-rank'\nrows = '1-9'";
const WIDER_SPEC: &str = "kind = 'lights-rank'\nrows = '1-20'";

/// Opens a file as most programs do, so that nobody can replace it.
fn held(lab: &Sandbox, name: &str) -> File {
    File::options().read(true).share_mode(FILE_SHARE_READ).open(lab.path(name)).unwrap()
}

#[test]
fn a_run_waits_for_a_program_that_reads_its_files() {
    for name in ["out/table.csv", "out/manifest.json"] {
        let lab = with_table(SPEC);
        lab.write("spec.toml", WIDER_SPEC);
        let reader = held(&lab, name);
        let mut run = lab.start("run spec.toml --out out --extend");
        let is_publishing =
            || lab.path("out/checkpoint/table.partial").exists() || lab.read("out/table.csv").lines().count() > 10;
        assert!(wait_until(&mut run, is_publishing), "{name}");
        std::thread::sleep(Duration::from_secs(1));
        drop(reader);
        assert!(run.wait().unwrap().success(), "{name}");
        assert_eq!(lab.read("out/table.csv"), lab.fresh_table("spec.toml"));
    }
}

#[test]
fn a_table_that_stays_open_stops_the_run_and_the_same_command_resumes() {
    let lab = with_table(SPEC);
    lab.write("spec.toml", WIDER_SPEC);
    let reader = held(&lab, "out/table.csv");
    lab.refuses("run spec.toml --out out --extend", 1, &["cannot move", r"out\table.csv"]);
    drop(reader);
    lab.ok("run spec.toml --out out --extend");
    assert_eq!(lab.read("out/table.csv"), lab.fresh_table("spec.toml"));
}

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let lab = Sandbox::new();
    let out = ["a", "b", "c"].map(|letter| letter.repeat(100)).join("/");
    lab.write("spec.toml", "kind = 'bot-optimum'\nlevels = ['1-1']");
    lab.ok(&format!("run spec.toml --out {out}"));
    lab.ok(&format!("bot verify {out}/certificates/1-1.json"));
}

#[test]
fn a_level_with_the_name_of_a_device_gets_a_certificate() {
    let lab = Sandbox::new();
    lab.write("pack.toml", ["aux", "com1", "com10"].map(|id| pack(id, "4", "0 0*")).concat());
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'pack.toml'");
    lab.ok("run spec.toml --out out");
    let names = lab.list("out/certificates");
    assert!(names[0].starts_with("aux_") && names[1] == "com10.json" && names[2].starts_with("com1_"), "{names:?}");
    lab.ok("bot verify out");
}

#[test]
fn a_suggested_command_is_quoted_for_the_shells_of_windows() {
    let lab = Sandbox::new();
    lab.write("spec.toml", SPEC);
    for (out, word) in [(r"runs\a", r"runs\a"), (r"my runs\a", r#""my runs\a""#), (r"my runs\", r#""my runs\\""#)] {
        let answer = lab.ok(&format!("run spec.toml --out '{out}' --shard 1/2"));
        assert!(answer.ends_with(&format!("merge spec.toml --out {word}\n")), "{answer}");
    }
}
