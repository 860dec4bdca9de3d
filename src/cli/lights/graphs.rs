//! Answers for a file of several graphs: a CSV row for each, or an object in one JSON list.

use super::setup::{extend, with_question};
use crate::cli::console::Console;
use crate::core::Result;
use crate::formats::cells::{Rows, spell};
use crate::formats::graph::Stream;
use crate::formats::graph::nauty::Entry;
use crate::harness::progress::Progress;
use crate::lights_out::{Puzzle, Rules};
use rayon::prelude::*;
use serde_json::{Value, json};

const COLUMNS: [&str; 7] = ["graph", "graph6", "vertices", "rank", "nullity", "quiet_patterns", "solvable_fraction"];
/// How many graphs a thread takes at a time where only ranks are wanted. Searches go one by one.
const RANKS_AT_A_TIME: usize = 1024;
const TASKS_BETWEEN_WRITES: usize = 64;

/// What a verb adds to the rank: the keys of its JSON that become columns, and how to find it.
pub(super) type Search<'a> = (&'a [&'a str], &'a (dyn Fn(&Puzzle) -> Result<Value> + Sync));

pub(super) struct Graphs {
    pub stream: Stream,
    pub rules: Rules,
}

struct Writer<'a> {
    rules: Rules,
    search: Option<Search<'a>>,
    columns: Vec<&'a str>,
    json: bool,
}

impl Graphs {
    pub fn name(&self) -> &str {
        &self.stream.name
    }

    /// The graphs before a bad one get their rows.
    pub fn tabulate(self, search: Option<Search>, json: bool, console: &mut Console) -> Result<()> {
        let Self { stream, rules } = self;
        let unusual = [(rules.no_self, "no_self"), (rules.states != 2, "states")].into_iter().filter(|rule| rule.0);
        let own = COLUMNS.iter().chain(search.iter().flat_map(|search| search.0)).copied();
        let writer = Writer { rules, search, columns: own.chain(unusual.map(|rule| rule.1)).collect(), json };
        console.line(if json { r#"{"graphs":["#.into() } else { writer.columns.join(",") });
        let progress = Progress::new("graphs", "graphs", console.quiet);
        let mut done = 0;
        let each = if search.is_some() { 1 } else { RANKS_AT_A_TIME };
        stream.by_chunks(|entries| {
            for batch in entries.chunks(each * TASKS_BETWEEN_WRITES) {
                let write = |(task, entries): (usize, &[Entry])| {
                    let mut text = Vec::new();
                    let mut numbered = entries.iter().zip(done + 1 + (task * each) as u64..);
                    let outcome = numbered.try_for_each(|(entry, number)| writer.write(entry, number, &mut text));
                    (text, outcome)
                };
                for (text, outcome) in batch.par_chunks(each).enumerate().map(write).collect::<Vec<_>>() {
                    console.bytes(&text);
                    outcome?;
                }
                done += batch.len() as u64;
                progress.set(&format!("graph {done}"), 0.0, done, None);
                console.flush();
                if !console.is_open() {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        console.lines(json.then_some("]}"));
        Ok(())
    }
}

impl Writer<'_> {
    fn write(&self, entry: &Entry, number: u64, text: &mut Vec<u8>) -> Result<()> {
        if self.search.is_none()
            && !self.json
            && let Some((vertices, nullity)) = entry.small_rank(self.rules)
        {
            self.write_small_rank(entry, number, vertices, nullity, text);
            return Ok(());
        }
        let puzzle = entry.puzzle(self.rules)?;
        let at_line = |error| entry.at_line(error);
        let answer = self.search.map_or(Ok(Value::Null), |(_, search)| search(&puzzle)).map_err(at_line)?;
        let object = listed(number, &String::from_utf8_lossy(entry.text), &puzzle, answer).map_err(at_line)?;
        if self.json {
            text.extend(format!("{}{object}\n", if number > 1 { "," } else { "" }).bytes());
        } else {
            let mut row = Rows::default();
            row.push_cells(self.columns.iter().map(|&column| cell(&object[column])));
            text.append(&mut row.bytes);
        }
        Ok(())
    }

    /// Writes the same row, many times as fast.
    fn write_small_rank(&self, entry: &Entry, number: u64, vertices: usize, nullity: usize, text: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        text.extend_from_slice(digits.format(number).as_bytes());
        text.push(b',');
        // Of the characters that make a cell active, graph6 has only this one.
        match entry.text {
            b"@" => text.extend_from_slice(spell("@").as_bytes()),
            other => text.extend_from_slice(other),
        }
        for count in [vertices, vertices - nullity, nullity] {
            text.push(b',');
            text.extend_from_slice(digits.format(count).as_bytes());
        }
        text.push(b',');
        text.extend_from_slice(digits.format(1u128 << nullity).as_bytes());
        text.extend_from_slice(b",1/2^");
        text.extend_from_slice(digits.format(nullity).as_bytes());
        text.extend_from_slice(if self.rules.no_self { b",true\n" } else { b"\n" });
    }
}

/// A graph's entry in the list: its number and its line, its rank, and then the verb's own answer.
pub(super) fn listed(number: u64, graph6: &str, puzzle: &Puzzle, answer: Value) -> Result<Value> {
    let mut object = json!({ "graph": number, "graph6": graph6 });
    extend(&mut object, with_question(puzzle, super::rank::as_json(&puzzle.rank()?)));
    extend(&mut object, answer);
    Ok(object)
}

/// A list is split by blanks, and of an object its first two values stand as `key:count`.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => fields.values().take(2).map(cell).collect::<Vec<_>>().join(":"),
        other => other.to_string(),
    }
}
