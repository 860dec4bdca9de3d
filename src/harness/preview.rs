//! What `run --dry-run` prints: the units of a shard, and which of them the run directory has finished already.

use super::question::Gaps;
use super::row::TABLE_FILE;
use super::shard::{Duty, Plan, Shard};
use super::spec::{Spec, Unit};
use super::store::Store;
use super::{import, manifest, run_dir};
use crate::core::{Result, counted};
use crate::formats::files::cannot;
use std::path::Path;

/// A line for each unit that is left to do, with its share of the estimated cost, and one for their sum. It writes
/// nothing in `dir`.
pub(crate) fn listing(spec: &Spec, dir: &Path, shard: Shard, extends: bool) -> Result<Vec<String>> {
    let scratch = tempfile::tempdir().map_err(cannot("write in", &std::env::temp_dir()))?;
    let store = answers_in(dir, spec, extends, &scratch.path().join("imported.journal"))?;
    let total: f64 = spec.units.iter().map(|unit| spec.cost(unit) as f64).sum();
    let mut lines = vec!["  unit  est. share  work".to_owned()];
    let mut count = 0;
    let mut finished = 0;
    let mut weight = 0.0;
    for Duty { unit, is_split, weight: own_weight } in Plan::new(spec, shard.of).duties(shard) {
        let kept = if store.held(unit).is_some() { Kept::All } else { kept_rows(&store, unit)? };
        if kept == Kept::All {
            finished += 1;
            continue;
        }
        let number = spec.units.element_offset(unit).unwrap_or_default() + 1;
        let split = if is_split { ", split among the shards" } else { "" };
        let partly = if kept == Kept::Some { ", of which some rows are kept" } else { "" };
        lines.push(format!("{number:>6}  {:>9.3}%  {}{split}{partly}", 100.0 * own_weight / total, spec.label(unit)));
        (count, weight) = (count + 1, weight + own_weight);
    }
    let to_do = if finished > 0 { " left to do" } else { "" };
    lines.push(format!(
        "shard {shard} of {} has {count} of the {}{to_do}, and {:.1}% of the estimated cost",
        spec.kind.name,
        counted(spec.units.len() as u64, "unit"),
        100.0 * weight / total
    ));
    lines.extend((finished > 0).then(|| format!("{} has finished {}", dir.display(), counted(finished, "unit"))));
    Ok(lines)
}

#[derive(PartialEq)]
enum Kept {
    None,
    Some,
    All,
}

/// How much of a unit follows from the answers to related questions.
fn kept_rows(store: &Store, unit: &Unit) -> Result<Kept> {
    Ok(match store.relatives(unit).answer(unit, Gaps::Skip)? {
        Some(answer) if !answer.has_gaps => Kept::All,
        Some(answer) if answer.rows.count > 0 => Kept::Some,
        _ => Kept::None,
    })
}

/// The answers that the run would start from. Those that `--extend` takes from a table go to the journal `scratch`.
fn answers_in(dir: &Path, spec: &Spec, extends: bool, scratch: &Path) -> Result<Store> {
    let journals = run_dir::look_at(dir)?;
    // Without `--extend`, the work of another spec is refused and not kept.
    if !extends && journals.iter().any(|journal| journal.header.fingerprint != spec.fingerprint) {
        return Ok(Store::new(spec));
    }
    let open = |spec: &Spec| {
        let mut store = Store::open(spec, dir, [])?;
        journals.iter().try_for_each(|journal| store.follow(&journal.path, None)).map(|()| store)
    };
    let mut store = open(spec)?;
    if let Some(recorded) = manifest::recorded(dir)?.filter(|_| extends && dir.join(TABLE_FILE).exists())
        && let Some(earlier) = recorded.spec(&spec.base)
    {
        import::table(dir, &earlier, &recorded, &open(&earlier)?, || Ok(scratch.into()))?;
        if scratch.exists() {
            store.follow(scratch, None)?;
        }
    }
    Ok(store)
}
