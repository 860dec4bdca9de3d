//! One dear unit across several shards.

use crate::sandbox::{Sandbox, wait_until};
use serde_json::Value;
use std::fs;

/// The parts that a shard's journal records as searched.
fn parts_searched(lab: &Sandbox, journal: &str) -> u64 {
    let text = fs::read_to_string(lab.path(journal)).unwrap_or_default();
    let saved = text
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .map(|record| record["entry"]["saved"]["state"].clone());
    saved.filter_map(|piece| Some(piece["next_part"].as_u64()? - piece["first_part"].as_u64()?)).sum()
}

#[test]
fn shards_that_never_meet_each_search_their_share_of_one_unit() {
    let specs = [
        "kind = 'lights-all-on'\nshape = 'torus'\nstates = 3\nrows = 12",
        "kind = 'lights-clicks'\nrows = 9\nsamples = 50000",
        "kind = 'bot-deep'\nlevels = ['2-4']\nmax_blocks = 11",
    ];
    for spec in specs {
        let lab = Sandbox::new();
        lab.write("spec.toml", spec);
        let parts = [1, 2, 3].map(|shard| {
            lab.ok(&format!("run spec.toml --out apart-{shard} --shard {shard}/3"));
            let journal = format!("checkpoint/shard-{shard}-of-3.journal");
            lab.write(&format!("out/{journal}"), lab.read(&format!("apart-{shard}/{journal}")));
            assert_eq!(
                lab.json(&format!("status apart-{shard}"))["rows"],
                0,
                "{spec}: one shard found the whole answer"
            );
            parts_searched(&lab, &format!("out/{journal}"))
        });
        assert!(parts.iter().all(|&one| 4 * one > parts.iter().sum::<u64>()), "{spec}: {parts:?}");
        lab.ok("merge spec.toml --out out");
        assert_eq!(lab.read("out/table.csv"), lab.fresh_table("spec.toml"), "{spec}");
    }
}

#[test]
fn shards_that_run_together_find_an_optimum_together_and_survive_a_kill() {
    for all in [false, true] {
        let lab = Sandbox::new();
        lab.write("spec.toml", format!("kind = 'bot-optimum'\nlevels = ['2-4']\nall = {all}"));
        let line = |shard| format!("run spec.toml --out out --shard {shard}/3 --threads 1 --checkpoint-every 0");
        let parts = |shard| parts_searched(&lab, &format!("out/checkpoint/shard-{shard}-of-3.journal"));
        let [mut doomed, second, third] = [1, 2, 3].map(|shard| lab.start(&line(shard)));
        assert!(wait_until(&mut doomed, || parts(1) > 5));
        doomed.kill().unwrap();
        doomed.wait().unwrap();
        [second, third].iter_mut().for_each(|shard| assert!(shard.wait().unwrap().success()));
        assert!(parts(2) > 0 && parts(3) > 0);
        lab.ok("merge spec.toml --out out");
        assert_eq!(lab.read("out/table.csv"), lab.fresh_table("spec.toml"));
        assert_eq!(lab.read("out/certificates/2-4.json"), lab.read("fresh/certificates/2-4.json"));
    }
}

#[test]
fn an_idle_shard_helps_with_a_level_that_proves_dear() {
    let lab = Sandbox::new();
    // Twins have the same estimate, so neither is split. One is won at once, and the other takes seconds.
    let level = |id: &str, map: &str| crate::sandbox::pack(id, "12, 8, 8", map);
    let hard = level("hard", "0 0* 1 0*/1* 0 2* 1/0* 3 0 0*/2 0* 1* 0");
    lab.write("pack.toml", hard + &level("easy", "0* 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0"));
    lab.write("spec.toml", "kind = 'bot-census'\npack = 'pack.toml'\nengine = 'reference'\nmax_blocks = 10");
    let mut owner = lab.start("run spec.toml --out out --shard 1/2 --threads 1");
    assert!(wait_until(&mut owner, || parts_searched(&lab, "out/checkpoint/shard-1-of-2.journal") > 0));
    lab.ok("run spec.toml --out out --shard 2/2 --threads 1");
    assert!(owner.wait().unwrap().success());
    assert!(parts_searched(&lab, "out/checkpoint/shard-2-of-2.journal") > 0);
    lab.ok("merge spec.toml --out out");
    assert_eq!(lab.read("out/table.csv"), lab.fresh_table("spec.toml"));
}

#[test]
fn a_split_unit_needs_every_shard_and_keeps_its_parts_when_the_shards_change() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'lights-all-on'\nshape = 'torus'\nstates = 3\nrows = 12");
    ["1/2", "2/2"].iter().for_each(|shard| drop(lab.ok(&format!("run spec.toml --out whole --shard {shard}"))));
    let parts = |dir: &str, of| {
        (1..=of)
            .map(|shard| parts_searched(&lab, &format!("{dir}/checkpoint/shard-{shard}-of-{of}.journal")))
            .sum::<u64>()
    };
    lab.ok("run spec.toml --out out --shard 1/2");
    let (all, first) = (parts("whole", 2), parts("out", 2));

    let second = lab.read("whole/checkpoint/shard-2-of-2.journal");
    lab.write("out/checkpoint/shard-2-of-2.journal", second.split_inclusive('\n').take(2).collect::<String>());
    lab.refuses("merge spec.toml --out out", 1, &["shard 2/2 has finished 0 of its 1 units"]);

    ["1/3", "2/3", "3/3"]
        .iter()
        .for_each(|shard| drop(lab.ok(&format!("run spec.toml --out out --extend --shard {shard}"))));
    assert_eq!(parts("out", 3), all - first);
    lab.ok("merge spec.toml --out out");
    assert_eq!(lab.read("out/table.csv"), lab.fresh_table("spec.toml"));
}

#[test]
fn a_split_unit_at_its_time_limit_is_merged_into_bounds() {
    let lab = Sandbox::new();
    lab.write("spec.toml", "kind = 'bot-optimum'\npack = 'lightbot-2008'\nlevels = [10]\ntime_limit = 0.2");
    ["1/2", "2/2"].iter().for_each(|shard| drop(lab.ok(&format!("run spec.toml --out out --shard {shard}"))));
    lab.ok("merge spec.toml --out out");
    assert!(lab.read("out/table.csv").contains(",bounded,,"));
    lab.ok("bot verify out/certificates/10.json");
}
