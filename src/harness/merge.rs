//! Checks that the shards are finished, and combines the units that were split among them.

use super::journal::{Draft, Header};
use super::keeper::Replay;
use super::migrate;
use super::plan::Plan;
use super::publish::{WrittenTable, publish};
use super::question::Gaps;
use super::run_dir::{Journal, RunDir, checkpoint_dir};
use super::runner::resumable;
use super::shard::Shard;
use super::spec::{Spec, Unit};
use super::store::Store;
use crate::core::ErrorKind::Unfinished;
use crate::core::{Job, Monitor, Result, Stop, failed, invalid, require};
use std::collections::BTreeMap;
use std::path::Path;

pub(crate) fn merge(spec: &Spec, path: &Path, monitor: &Monitor) -> Result<WrittenTable> {
    let _step = monitor.step("writing the table", "");
    let nothing_run = || failed!("{} holds no shard of this run; run the shards there first", path.display());
    if !checkpoint_dir(path).is_dir() {
        return Err(nothing_run());
    }
    let dir = RunDir::lock(path)?;
    let journals = migrate::upgrade(&dir, spec)?;
    let of = journals.first().ok_or_else(nothing_run)?.header.shard.of;
    check_shards(spec, &journals, of)?;
    let mut store = Store::open(spec, path, &journals)?;
    let split: Vec<&Unit> = spec.units.iter().filter(|unit| store.stored(unit).is_none()).collect();
    if !split.is_empty() {
        let plan = Plan::new(spec, of, &journals);
        journals.iter().try_for_each(|journal| check_finished(journal, &plan, &store))?;
        let name = dir.kept_name()?;
        combine(spec, &split, &store, &name)?;
        store.follow(&name, None)?;
    }
    publish(spec, path, &store, monitor.stop()).map_err(resumable)
}

fn check_shards(spec: &Spec, journals: &[Journal], of: usize) -> Result<()> {
    let mut seen = BTreeMap::new();
    for Journal { header, path, .. } in journals {
        let file = path.display();
        require!(
            header.fingerprint == spec.fingerprint,
            "{file} is foreign: it is from another spec or other levels; move it away, or merge with its spec"
        );
        require!(
            header.shard.of == of,
            "{file} is foreign: it is shard {}, among shards of {of}; move one set away",
            header.shard
        );
        if let Some(twin) = seen.insert(header.shard.number, path) {
            return Err(invalid!(
                "{file} is a duplicate of {}: both are shard {}; move one away",
                twin.display(),
                header.shard
            ));
        }
    }
    let missing: Vec<String> = Shard::all(of)
        .filter(|shard| !seen.contains_key(&shard.number))
        .map(|shard| shard.to_string())
        .take(20)
        .collect();
    match missing.first() {
        Some(first) => {
            Err(failed!("missing shards: {}; run each, as with --shard {first}, then merge again", missing.join(", "))
                .of_kind(Unfinished))
        }
        None => Ok(()),
    }
}

fn check_finished(journal: &Journal, plan: &Plan, store: &Store) -> Result<()> {
    let shard = journal.header.shard;
    let units = plan.duties(shard).count();
    let done = plan.duties(shard).filter(|duty| store.has_done(*duty, shard)).count();
    let remedy = if journal.is_running { "wait for it".into() } else { format!("resume it with --shard {shard}") };
    if done < units {
        Err(failed!("shard {shard} has finished {done} of its {units} units; {remedy}").of_kind(Unfinished))
    } else {
        Ok(())
    }
}

/// Runs each search once more, on the shards' pieces alone. A block of a migrated run gets the rows that it lacks.
fn combine(spec: &Spec, units: &[&Unit], store: &Store, path: &Path) -> Result<()> {
    let mut journal = Draft::new(spec, &Header::new(spec, Shard::WHOLE, None), path)?;
    for unit in units {
        let mut replay = Replay { pieces: store.pieces(unit), has_left_parts: false };
        let answer = match store.relatives(unit).answer(unit, Gaps::Fill)? {
            Some(answer) => answer,
            None => unit.question.answer(&mut Job::new(&Stop::never().or_after(spec.time_limit), &mut replay))?,
        };
        let reached = || store.logs.iter().filter_map(|log| log.reached.get(&unit.key)).map(|reached| reached.seconds);
        let ran_out_of_time =
            spec.time_limit.is_some_and(|limit| reached().any(|seconds| seconds >= limit.as_secs_f64()));
        if replay.has_left_parts && !ran_out_of_time {
            return Err(failed!(
                "the shards' parts of {} do not add up, as when other builds ran them; run each \
                 shard again with this one",
                spec.label(unit)
            ));
        }
        journal.add_answer(0.0, unit, &answer, reached().sum())?;
    }
    journal.publish()
}
