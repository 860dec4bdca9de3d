//! Reads the journals of format 1, which knew a unit by its place in a list and a spec by a hash.
//!
//! So they can be read only beside their spec. Saved states of that format have no checksum, and are not used.

use super::columns::with_gained_cells;
use crate::core::{Error, Result, invalid, require};
use crate::formats::cells::Rows;
use crate::formats::files::sha256;
use crate::harness::journal::{Answered, Draft, Entry, Header, Reader};
use crate::harness::key::{Key, Topic};
use crate::harness::kinds::blocks::SizeBlock;
use crate::harness::lock;
use crate::harness::manifest::Process;
use crate::harness::question::{ToJson, UnitAnswer};
use crate::harness::run_dir::{Journal, state_path};
use crate::harness::spec::{ParsedSpec, Spec, Unit};
use crate::lights_out::rank::gcd_cost;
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

/// The fingerprint that an old journal's run had in format 1. None if the journal is not old.
pub(super) fn fingerprint_in(header: &Header) -> Option<&str> {
    if header.format == 1 { Some(&header.fingerprint) } else { header.retired_keys.get("began_as")?.as_str() }
}

/// The fingerprint that format 1 gave a spec. None if that format could not ask its questions.
pub(super) fn fingerprint(spec: &Spec) -> Option<String> {
    let parsed = ParsedSpec::parse(&spec.source.spec).ok().filter(|_| spec.points.len() == 1)?;
    let each = || spec.units.iter().map(|unit| json!(unit.question.to_json()));
    let member = |name: &str| each().map(|mut question| question[name].take()).collect::<Value>();
    let one = each().next()?;
    let inputs = match &*spec.kind.full_name() {
        // That format knew no rule but `torus`.
        "lights-rank" if spec.columns[spec.kind.columns.len()..].iter().any(|column| column.name != "torus") => {
            return None;
        }
        "lights-rank" => json!([{ "rows": rows_of(spec)?, "cols": one["block"]["cols"] }, one["torus"]]),
        "lights-singular" => singular_blocks(spec).map(|block| json!(block.first.0..=block.last().rows)).collect(),
        "lights-all-on" | "lights-worst" | "claims" => each().collect(),
        "lights-clicks" => {
            json!([member("size"), one["sampling"]["samples"], one["sampling"]["seed"], one["sampling"]["forced"]])
        }
        "bot-optimum" | "bot-census" | "bot-deep" => json!([one["pack"], member("level"), one["options"]]),
        _ => return None,
    };
    let meaning = json!([spec.kind.name, parsed.time_limit.map(|limit| limit.as_secs_f64()), inputs]);
    Some(sha256(meaning.to_string().as_bytes()))
}

fn block_of(unit: &Unit) -> Option<SizeBlock> {
    SizeBlock::deserialize(&json!(unit.question.to_json())["block"]).ok()
}

/// The range `rows` of a sweep in blocks.
fn rows_of(spec: &Spec) -> Option<std::ops::RangeInclusive<usize>> {
    Some(block_of(spec.units.first()?)?.first.0..=block_of(spec.units.last()?)?.last().rows)
}

/// The units into which format 1 cut a sweep of `lights-singular`: about ten seconds of full GCDs each.
fn singular_blocks(spec: &Spec) -> impl Iterator<Item = SizeBlock> {
    let (first, last) = rows_of(spec).map_or((1, 0), |rows| rows.into_inner());
    let from = move |side: usize| {
        let count = (10_000_000 / gcd_cost(side)).clamp(2, 1000) as usize;
        (side <= last).then(|| SizeBlock { first: (side, side), count: count.min(last + 1 - side), cols: None })
    };
    std::iter::successors(from(first), move |block| from(block.first.0 + block.count))
}

/// The costs by which format 1 shared a spec's units among the shards. With the same plan, a finished shard stays so.
pub(super) fn costs(spec: &Spec) -> Vec<Option<u64>> {
    // That release had no search by parity classes.
    let of_all_on = |question: Value| {
        let [rows, cols, nullity] = ["rows", "cols", "nullity"].map(|key| question[key].as_u64().unwrap_or(0));
        if nullity <= 56 { 20 + (1 << nullity.min(50)) / 5000 + rows * cols / 20 } else { 1_000_000 }
    };
    let cost = |unit: &Unit| match spec.kind.name {
        "lights-all-on" => of_all_on(json!(unit.question.to_json())),
        _ => unit.question.cost(true),
    };
    spec.units.iter().map(|unit| Some(cost(unit))).collect()
}

/// Whether format 1 may have cut the spec into other blocks. It took a full GCD for each square of the plain grid.
pub(super) fn had_other_units(spec: &Spec) -> bool {
    block_of(&spec.units[0]).is_some_and(|block| block.cols.is_none()) && spec.points[0].cells.is_empty()
}

/// Adds the records of a journal to one in today's format.
pub(super) fn convert(journal @ Journal { path, .. }: &Journal, spec: &Spec, draft: &mut Draft) -> Result<()> {
    let is_singular = spec.kind.name == "lights-singular";
    let singular_blocks = if is_singular { singular_blocks(spec).collect() } else { Vec::new() };
    let foreign = || invalid!("{} holds a unit that its spec does not have", path.display());
    let mut reader = Reader::open(path, 0)?;
    reader.header()?;
    let mut at = 0.0;
    while let Some((entry, bytes)) = reader.next()? {
        let Finished { unit, rows: count, seconds, files, failures, .. } = match entry {
            OldEntry::Finished(finished) => finished,
            OldEntry::Started(process) => {
                at = 0.0;
                draft.add(at, Entry::Started(process), &[])?;
                continue;
            }
        };
        // Only the torus had a cell for a setting, and no rank row has quotes.
        let bytes = match &spec.points[0].cells[..] {
            [cell] => String::from_utf8_lossy(bytes).replace(&format!(",{cell}\n"), "\n").into(),
            _ => bytes.to_vec(),
        };
        let mut answer = UnitAnswer { rows: Rows { bytes, count }, files, failures, ..UnitAnswer::default() };
        let answered = match block_of(&spec.units[0]) {
            None => {
                let unit = spec.units.get(unit).ok_or_else(foreign)?;
                answer.rows = with_gained_cells(spec.kind, &unit.question.to_json(), answer.rows)?;
                Answered::new(spec, unit, &answer, seconds)?
            }
            Some(_) if is_singular => of_block(spec, singular_blocks.get(unit).ok_or_else(foreign)?, &answer, seconds)?,
            // A rank has a row for every size, so the rows say which block they are.
            Some(today) => {
                let first = *answer.rows.parse()?.first().ok_or_else(foreign)?;
                of_block(spec, &SizeBlock { first, count: count as usize, ..today }, &answer, seconds)?
            }
        };
        at += seconds;
        draft.add(at, Entry::Answered(answered), &answer.rows.bytes)?;
    }
    let Summary { units, units_done, .. } = summary(journal)?;
    draft.add(at, Entry::Ended(units_done >= units), &[])
}

/// The answer for a block that may not be one of today's units. They take its rows by its topic.
fn of_block(spec: &Spec, block: &SizeBlock, answer: &UnitAnswer, seconds: f64) -> Result<Answered> {
    let like = Answered::new(spec, &spec.units[0], answer, seconds)?;
    let mut question = json!(like.question);
    question["block"] = json!(block);
    let topic = like.topic.clone().map(|topic| Topic { span: block.span(), ..topic });
    Ok(Answered { key: Key::of(&(spec.kind.name, &question)), question: question.to_json(), topic, ..like })
}

/// Whether a process is writing to an old journal. One of the first release locks the journal itself.
pub(super) fn is_running(journal: &Journal) -> bool {
    journal.is_running || cfg!(unix) && lock::is_held(&journal.path)
}

pub(in crate::harness) fn needs_its_spec(dir: &Path) -> Error {
    invalid!(
        "{} holds a run of format 1, which did not record its questions; first resume it with its own spec and levels, \
         if only for a moment",
        dir.display()
    )
}

/// What can be told of a shard without its spec.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::harness) struct Summary {
    pub is_running: bool,
    pub units: usize,
    pub cost: f64,
    pub units_done: usize,
    pub cost_done: f64,
    pub rows: u64,
    pub seconds: f64,
    pub position: Option<String>,
}

pub(in crate::harness) fn summary(journal @ Journal { path, .. }: &Journal) -> Result<Summary> {
    let mut reader = Reader::open(path, 0)?;
    let header = reader.next::<Summary>()?;
    require!(header.is_some(), "{} changed while it was being read", path.display());
    let mut summary = header.map(|(summary, _)| summary).unwrap_or_default();
    summary.is_running = is_running(journal);
    let mut state: Value =
        serde_json::from_slice(&std::fs::read(state_path(path)).unwrap_or_default()).unwrap_or_default();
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
