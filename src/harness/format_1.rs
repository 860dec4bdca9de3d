//! Opens the journals of format 1, which knew a unit by its place in a list and a spec by a hash.
//!
//! Both are worked out from the units at the first prices. So a kind that cuts or prices its units anew
//! must keep its old way; the runs in `tests/fixtures/format-1` tell. Saved states of that format have no
//! checksum, so their units start again.

use super::journal::{Draft, Entry, Header, Reader};
use super::manifest::Process;
use super::question::Answer;
use super::run_dir::{Journal, state_path};
use super::shard::Plan;
use super::spec::{Outline, Spec, Unit};
use crate::core::{Error, Result, invalid, require};
use crate::formats::cells::Rows;
use crate::formats::files::sha256;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum OldEntry {
    Started(Process),
    Finished(Finished),
}

#[derive(Deserialize)]
struct Finished {
    unit: usize,
    rows: u64,
    cost: f64,
    seconds: f64,
    files: BTreeMap<String, String>,
    failures: Vec<String>,
}

/// Whether a fingerprint of either format is that of the spec.
pub(super) fn is_of(spec: &Spec, format: u32, fingerprint: &str) -> bool {
    if format == 1 {
        old_fingerprint(spec).is_some_and(|old| old == fingerprint)
    } else {
        spec.fingerprint == fingerprint
    }
}

fn old_fingerprint(spec: &Spec) -> Option<String> {
    let outline = Outline::parse(&spec.study.spec).ok().filter(|_| spec.points.len() == 1)?;
    let (first, last) = (spec.units.first()?, spec.units.last()?);
    let one = json!(first.question.to_json());
    let each = || spec.units.iter().map(|unit| json!(unit.question.to_json()));
    let member = |name: &str| each().map(|mut question| question[name].take()).collect::<Value>();
    let rows = |first: &Unit, last: &Unit| {
        Some(
            json!({ "start": first.question.topic()?.span.start() >> 32, "end": last.question.topic()?.span.end() >> 32 }),
        )
    };
    let inputs = match spec.kind.name {
        // That format knew no rule but `torus`.
        "lights-rank" if spec.columns[(spec.kind.columns)().len()..].iter().any(|column| column.name != "torus") => {
            return None;
        }
        "lights-rank" => json!([{ "rows": rows(first, last), "cols": one["block"]["cols"] }, one["torus"]]),
        "lights-singular" => spec.units.iter().map(|unit| rows(unit, unit)).collect(),
        "lights-all-on" | "lights-worst" | "claims" => each().collect(),
        "lights-clicks" => {
            json!([member("size"), one["sampling"]["samples"], one["sampling"]["seed"], one["sampling"]["forced"]])
        }
        "bot-optimum" | "bot-census" | "bot-deep" => json!([one["pack"], member("level"), one["options"]]),
        _ => return None,
    };
    let meaning = json!([spec.kind.name, outline.time_limit.map(|limit| limit.as_secs_f64()), inputs]);
    Some(sha256(meaning.to_string().as_bytes()))
}

/// The fingerprint that a directory's run had in format 1, if it began so.
pub(super) fn began_as(journals: &[Journal]) -> Option<String> {
    let of =
        |header: &Header| if header.format == 1 { Some(header.fingerprint.clone()) } else { header.began_as.clone() };
    journals.iter().find_map(|journal| of(&journal.header))
}

/// The plan of a directory's run. One that began in format 1 keeps its own, so that its finished shards stay so.
pub(super) fn plan<'a>(spec: &'a Spec, of: usize, journals: &[Journal]) -> Plan<'a> {
    match began_as(journals) {
        Some(_) => Plan::deal(spec, of, spec.units.iter().map(|unit| Some(unit.question.cost(true))).collect()),
        None => Plan::new(spec, of),
    }
}

/// Rewrites those of the journals that are the spec's in today's format.
pub(super) fn upgrade(journals: &mut [Journal], spec: &Spec) -> Result<()> {
    let is_old = |journal: &Journal| journal.header.format == 1 && !journal.is_running;
    let fingerprint = journals.iter().any(is_old).then(|| old_fingerprint(spec)).flatten();
    for journal in journals {
        if is_old(journal) && fingerprint.as_ref() == Some(&journal.header.fingerprint) {
            journal.header = Header::new(spec, journal.header.shard, fingerprint.clone());
            rewrite(journal, spec)?;
        }
    }
    Ok(())
}

fn rewrite(Journal { header, path, .. }: &Journal, spec: &Spec) -> Result<()> {
    let mut reader = Reader::open(path, 0)?;
    let mut draft = Draft::new(spec, header, path)?;
    let mut at = 0.0;
    reader.header()?;
    while let Some((entry, rows)) = reader.next()? {
        match entry {
            OldEntry::Started(process) => {
                at = 0.0;
                draft.add(at, Entry::Started(process), &[])?;
            }
            OldEntry::Finished(Finished { unit, rows: count, cost, seconds, files, failures }) => {
                let unit =
                    spec.units.get(unit).filter(|unit| (unit.question.cost(true) as f64 - cost).abs() <= cost / 1e9);
                let unit =
                    unit.ok_or_else(|| invalid!("{} holds a unit that its spec does not have", path.display()))?;
                let mut bytes = rows.to_vec();
                // Only the torus had a cell for a setting, and no rank row has quotes.
                if let [cell] = &spec.points[0].cells[..] {
                    bytes = String::from_utf8_lossy(rows).replace(&format!(",{cell}\n"), "\n").into();
                }
                at += seconds;
                let answer = Answer { rows: Rows { bytes, count }, files, failures, ..Answer::default() };
                draft.add_answer(at, unit, &answer, seconds)?;
            }
        }
    }
    draft.publish()
}

pub(super) fn needs_its_spec(dir: &Path) -> Error {
    invalid!(
        "{} holds a run of format 1, which did not record its questions; first resume it with its own spec and levels, \
         if only for a moment",
        dir.display()
    )
}

/// What `status` can tell without the spec.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Summary {
    pub units: usize,
    pub cost: f64,
    pub units_done: usize,
    pub cost_done: f64,
    pub rows: u64,
    pub seconds: f64,
    pub position: Option<String>,
}

pub(super) fn summary(journal: &Path) -> Result<Summary> {
    let mut reader = Reader::open(journal, 0)?;
    let header = reader.next::<Summary>()?;
    require!(header.is_some(), "{} changed while it was being read", journal.display());
    let mut summary = header.map(|(summary, _)| summary).unwrap_or_default();
    let mut state: Value =
        serde_json::from_slice(&std::fs::read(state_path(journal)).unwrap_or_default()).unwrap_or_default();
    while let Some((entry, _)) = reader.next()? {
        if let OldEntry::Finished(Finished { unit, rows, cost, seconds, .. }) = entry {
            summary.units_done += 1;
            summary.cost_done += cost;
            summary.rows += rows;
            summary.seconds += seconds;
            if state["unit"] == unit {
                state = Value::Null;
            }
        }
    }
    summary.seconds += state["seconds"].as_f64().unwrap_or(0.0);
    summary.position = state["position"].as_str().map(|position| format!("{position} (that unit starts again)"));
    Ok(summary)
}
