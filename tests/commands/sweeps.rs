use crate::sandbox::{Sandbox, pack};
use std::fs;

const RANK: &str = "kind = 'lights-rank'\nrows = '1-40'\ncols = '3-50'\n";

/// One small spec of each kind.
const SPECS: [&str; 15] = [
    RANK,
    "kind = 'lights-rank'\nrows = '1-30'\ntorus = true",
    "kind = 'lights-rank'\nrows = '1-12'\ncols = '1-9'\nshape = 'cylinder'\n[grid]\nstates = [2, 3, 6]",
    "kind = 'lights-all-on'\nrows = '2-3'\ncols = '11-14'\npattern = 'king'\nstates = 3",
    "kind = 'lights-clicks'\nrows = '3-6'\nshape = 'torus'",
    "kind = 'lights-singular'\nrows = '1-3000'",
    "kind = 'lights-all-on'\nrows = '29-48'",
    "kind = 'lights-worst'\nrows = '1-8'\ncols = '4-6'",
    "kind = 'lights-clicks'\nrows = '8-9'\nsamples = 500\nseed = 3",
    "kind = 'bot-optimum'\nlevels = ['2-5', '2-6', '3-6']",
    "kind = 'bot-census'\nlevels = ['2-4', '2-6', '3-6']",
    "kind = 'bot-census'\nlevels = ['1-1', '3-1']\n[grid]\nmax_passes = '0-2'\nall = [false, true]",
    "kind = 'bot-deep'\nlevels = ['1-8', '2-1', '3-6']",
    "kind = 'bot-census'\nlevels = ['2-3']\nslots = [12, 8, 8, 8]\nall = true\n[grid]\nmax_steps = [30, 'default']",
    "kind = 'bot-grade'\nmax_blocks = 9",
];

#[test]
fn every_kind_gives_the_same_bytes_on_any_threads_and_any_shards() {
    for spec in SPECS {
        let lab = Sandbox::new();
        lab.write("spec.toml", spec);
        lab.ok("run spec.toml --out one --threads 1");
        lab.ok("run spec.toml --out five --threads 5");
        let shards = [3, 1, 4, 2].map(|shard| {
            lab.command(&format!("run spec.toml --out shards --shard {shard}/4 -q"))
                .stdout(std::process::Stdio::null())
                .spawn()
                .unwrap()
        });
        shards.into_iter().for_each(|mut shard| assert!(shard.wait().unwrap().success(), "{spec}"));
        lab.ok("merge spec.toml --out shards");
        let table = lab.read("one/table.csv");
        assert!(
            table.lines().count() > 3 && table == lab.read("five/table.csv") && table == lab.read("shards/table.csv"),
            "{spec}"
        );
        #[cfg(feature = "report")]
        assert!(lab.ok("report one").contains("index.html"), "{spec}");
    }
}

#[test]
fn the_rank_table_has_the_documented_columns_and_a_manifest() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = \"lights-rank\"\nrows = \"3-5\"\n");
    lab.ok("run spec.toml --out out --threads 3");
    assert_eq!(
        lab.read("out/table.csv"),
        "rows,cols,rank,nullity,solvable_fraction\n3,3,9,0,1/2^0\n4,4,12,4,1/2^4\n5,5,23,2,1/2^2\n"
    );
    let manifest: serde_json::Value = serde_json::from_str(&lab.read("out/manifest.json")).unwrap();
    assert_eq!(manifest["spec"], lab.read("spec.toml"));
    assert_eq!(manifest["sittings"][0]["threads"], 3);
    assert_eq!(
        manifest["sha256"]["table.csv"],
        format!("{:x}", <sha2::Sha256 as sha2::Digest>::digest(lab.read("out/table.csv")))
    );
    assert!(lab.ok("status out").contains("complete"));
}

#[test]
fn shards_are_balanced_and_a_dry_run_writes_nothing() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'lights-rank'\nrows = '1-100000'");
    for shard in 1..=3 {
        let plan = lab.ok(&format!("run spec.toml --out out --shard {shard}/3 --dry-run"));
        let share: f64 = plan.rsplit("and ").next().unwrap().split('%').next().unwrap().parse().unwrap();
        assert!((32.0..35.0).contains(&share), "{plan}");
    }
    assert!(!lab.path("out").exists());
}

#[test]
fn merge_refuses_missing_duplicate_and_foreign_shards() {
    let lab = Sandbox::new();
    lab.write("spec.toml", RANK);
    lab.write("other.toml", RANK.replace("40", "41"));
    lab.ok("run spec.toml --out out --shard 1/2");
    lab.refuses("merge spec.toml --out out", 1, &["missing", "2/2"]);
    lab.refuses("run spec.toml --out out --shard 2/3", 2, &["--shard I/2"]);
    lab.ok("run other.toml --out other --shard 2/2");
    for (source, word) in
        [("out/checkpoint/shard-1-of-2.journal", "duplicate"), ("other/checkpoint/shard-2-of-2.journal", "foreign")]
    {
        fs::copy(lab.path(source), lab.path("out/checkpoint/shard-2-of-2.journal")).unwrap();
        lab.refuses("merge spec.toml --out out", 2, &[word]);
    }
    assert!(!lab.path("out/table.csv").exists());
}

#[test]
fn a_changed_spec_or_level_is_refused_but_a_changed_comment_is_not() {
    let lab = Sandbox::new();
    lab.write("study/pack.toml", pack("a", "4", "0 0*"));
    lab.write("study/spec.toml", "kind = 'bot-optimum'\npack = 'pack.toml'\n");
    lab.ok("run study/spec.toml --out out");
    let table = lab.read("out/table.csv");
    lab.edit("study/spec.toml", "kind", "# A remark.\nKIND");
    assert!(lab.run("run study/spec.toml --out out").err.contains("no unit was left"));
    lab.edit("study/pack.toml", "0 0*", "0 0 0*");
    lab.refuses("run study/spec.toml --out out", 2, &["another spec or other levels", "--out"]);
    fs::remove_dir_all(lab.path("out/checkpoint")).unwrap();
    lab.refuses("run study/spec.toml --out out", 2, &["table of another spec"]);
    assert_eq!(lab.read("out/table.csv"), table);
}

#[test]
fn reproduce_leaves_the_work_of_another_spec_alone() {
    let lab = Sandbox::new();
    lab.write("spec.toml", RANK);
    lab.ok("run spec.toml --out results/code-hour");
    lab.refuses("reproduce", 2, &["another spec"]);
    assert!(lab.ok("status results/code-hour").contains("complete"));
}

#[test]
fn a_table_without_a_checkpoint_is_computed_again_and_kept_if_it_differs() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'lights-rank'\nrows = 4");
    let stale = "rows,cols,rank,nullity,solvable_fraction\n4,4,16,0,1/2^0\n";
    lab.write("out/table.csv", stale);
    let notes = lab.run("run spec.toml --out out").err;
    assert!(lab.read("out/table.csv").ends_with("4,4,12,4,1/2^4\n"));
    assert_eq!(lab.read(notes.trim().rsplit(' ').next().unwrap()), stale);
}

#[test]
fn a_unit_at_its_time_limit_becomes_a_row_of_bounds_and_the_sweep_goes_on() {
    let lab = Sandbox::new();
    lab.write("pack.toml", include_str!("../../data/lightbot-2008.toml").to_owned() + &pack("shut", "3", "0 . 0*"));
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'pack.toml'\nlevels = [10, 'shut']\ntime_limit = 0.2");
    lab.ok("run spec.toml --out out");
    let table = lab.read("out/table.csv");
    assert!(table.contains(",10,\"12,8,8\",,bounded,,") && table.contains(",shut,3,,unsolvable,"), "{table}");
    lab.ok("bot verify out/certificates/10.json");
}

#[test]
fn init_writes_specs_that_all_plan_and_keeps_existing_files() {
    let lab = Sandbox::new();
    lab.write("data/code-hour.toml", "mine");
    let listing = lab.ok("init").replace(std::path::MAIN_SEPARATOR, "/");
    assert_eq!(lab.read("data/code-hour.toml"), "mine");
    let specs: Vec<&str> = listing.lines().filter_map(|line| line.strip_prefix("wrote ./experiments/")).collect();
    specs.iter().for_each(|spec| {
        assert!(lab.ok(&format!("run experiments/{spec} --dry-run")).contains("100.0% of the estimated cost"))
    });
    let shipped = ["", "extended", "overnight"]
        .map(|dir| fs::read_dir(format!("{}/experiments/{dir}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    assert_eq!(
        shipped.into_iter().flatten().filter(|entry| entry.as_ref().unwrap().path().is_file()).count(),
        specs.len(),
        "a spec is not built in"
    );
}
