use super::{LettersChoice, PackChoice, RulesChoice, SlotsChoice, limits};
use crate::cli::TimeLimit;
use crate::cli::console::Console;
use crate::core::{Result, counted};
use crate::formats::cells::{or_blank, spell, unguard};
use crate::formats::sheet::{Entry, LEVEL_COLUMN, PROGRAM_COLUMN, Sheet};
use crate::formats::sources::Sources;
use crate::formats::text::{self, MAX_DATA_BYTES};
use crate::lightbot::grade::{Grade, Mark, slots_for};
use crate::lightbot::solve::{Purpose, solve_for};
use crate::lightbot::{Level, Options, Program, Solution, Verdict};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

const ADDED_COLUMNS: [&str; 5] = ["verdict", "blocks", "steps", "optimum", "gap"];
/// The most invalid rows whose reasons go to the terminal.
const MAX_REASONS: usize = 20;

/// Grade a CSV of programs: does each win, and how far is it from the optimum?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lightlab bot grade data/screenshot-programs.csv\n  lightlab bot grade study.csv --pack maps.json --letters W=F,S=X > graded.csv\n\nA pack in JSON states no slots, so it is graded with four procedures of 128 slots.\nFor a report of the gaps, run a spec of the kind bot-grade."
)]
pub(super) struct Args {
    /// A CSV with a header, or - for standard input
    #[arg(value_name = "CSV")]
    file: PathBuf,
    #[command(flatten)]
    pack: PackChoice,
    #[command(flatten)]
    slots: SlotsChoice,
    #[command(flatten)]
    rules: RulesChoice,
    #[command(flatten)]
    letters: LettersChoice,
    /// The column with the level's id
    #[arg(long, value_name = "NAME", default_value = LEVEL_COLUMN)]
    level_column: String,
    /// The column with the program
    #[arg(long, value_name = "NAME", default_value = PROGRAM_COLUMN)]
    program_column: String,
    /// Leave the optimum of a level open after exhausting this size
    #[arg(long, value_name = "N")]
    max_blocks: Option<usize>,
    #[command(flatten)]
    limit: TimeLimit,
}

/// A level that some row names, and its one search.
struct Searched {
    level: Level,
    solution: Solution,
}

struct Graded<'a> {
    entry: &'a Entry,
    on: Option<&'a Searched>,
    grade: Grade,
}

impl Args {
    pub fn run(self, json: bool, console: &mut Console) -> Result<()> {
        let pack = Sources::default().pack(&self.pack.pack)?;
        let name = text::display_name(&self.file);
        let caveat = pack.caveat_for(true);
        console.caveats(&caveat);
        let slots = slots_for(&pack, self.slots.read()?);
        let changes = self.rules.changes();
        let text = text::read(&self.file, MAX_DATA_BYTES)?;
        let sheet = Sheet::parse(&text, &self.level_column, &self.program_column).map_err(|error| error.at(&name))?;
        console.caveats(sheet.notes.iter().map(|note| format!("{name}: {note}")));
        let named: HashSet<&str> =
            sheet.entries.iter().filter_map(|entry| Some(entry.on(&pack).ok()?.0.id())).collect();
        let options = Options { max_blocks: self.max_blocks, ..Options::default() };
        let search = |own: &Level| {
            let (level, title) = (own.changed(slots, changes), format!("level {}", own.id()));
            // The time limit is for each level, so that a hard one leaves the others their optimum.
            let stop = self.limit.start();
            let solution = console.watching(&title, &stop, |job| solve_for(Purpose::Answer, &level, &options, job));
            Searched { level, solution }
        };
        let levels: Vec<Searched> = pack.levels().filter(|level| named.contains(level.id())).map(search).collect();
        let by_id: HashMap<&str, &Searched> = levels.iter().map(|one| (one.level.id(), one)).collect();
        let grade = |entry| match Entry::on(entry, &pack).map(|(own, program)| (by_id[own.id()], program)) {
            Ok((on, program)) => {
                Graded { entry, on: Some(on), grade: Grade::of(&on.level, program, &self.letters.letters) }
            }
            Err(error) => Graded { entry, on: None, grade: Grade::invalid(error) },
        };
        let rows: Vec<Graded> = console.busy("grading", || sheet.entries.par_iter().map(grade).collect());
        if json {
            let count = |mark| rows.iter().filter(|row| row.grade.verdict == mark).count();
            console.json(json!({
                "pack": pack.name(), "caveat": caveat, "columns": sheet.header,
                "wins": count(Mark::Wins), "fails": count(Mark::Fails), "invalid": count(Mark::Invalid),
                "levels": levels.iter().map(Searched::to_json).collect::<Value>(),
                "rows": rows.iter().map(Graded::to_json).collect::<Value>(),
            }));
        } else {
            console.line(as_csv(sheet.header.iter().cloned().chain(ADDED_COLUMNS.map(String::from))));
            console.lines(rows.iter().map(Graded::to_csv));
            remark(&name, &levels, &rows, console);
        }
        Ok(())
    }
}

/// A number such as -1 is no formula, so it stays as it came.
fn as_csv(cells: impl Iterator<Item = String>) -> String {
    let is_number = |cell: &str| cell.parse().is_ok_and(f64::is_finite);
    cells.map(|cell| if is_number(&cell) { cell } else { spell(unguard(&cell)).into() }).collect::<Vec<_>>().join(",")
}

/// What the table cannot say: why rows are invalid, and the terms of each optimum.
fn remark(file: &str, levels: &[Searched], rows: &[Graded], console: &mut Console) {
    let reasons: Vec<_> = rows.iter().filter_map(|row| Some((row.entry.line, row.grade.reason.as_ref()?))).collect();
    console.caveats(reasons.iter().take(MAX_REASONS).map(|(line, reason)| format!("{file}: line {line}: {reason}")));
    if reasons.len() > MAX_REASONS {
        console.caveat(format!("and {} more are invalid; --json has every reason", reasons.len() - MAX_REASONS));
    }
    let mut by_level: HashMap<&str, Vec<&Graded>> = HashMap::new();
    rows.iter().for_each(|row| row.on.iter().for_each(|on| by_level.entry(on.level.id()).or_default().push(row)));
    for Searched { level, solution } in levels {
        let rows = &by_level[level.id()];
        let gaps: Vec<usize> = rows.iter().filter_map(|row| row.gap()).collect();
        let optimum = match &solution.verdict {
            Verdict::Optimal(program) => format!("optimum {}", program.blocks()),
            Verdict::Unsolvable(_) => "unsolvable".into(),
            Verdict::Bounded => format!("no optimum, as a limit stopped the search at {} blocks", solution.lower_bound),
        };
        let wins = rows.iter().filter(|row| row.grade.verdict == Mark::Wins).count();
        let range = gaps.iter().min().zip(gaps.iter().max()).map(|(least, most)| {
            if least == most { format!(", gap {least}") } else { format!(", gaps {least} to {most}") }
        });
        let programs = counted(rows.len() as u64, "program");
        console.caveat(format!(
            "level {}, with {}: {optimum}; {programs}, {wins} winning{}",
            level.id(),
            level.terms(),
            range.unwrap_or_default()
        ));
    }
}

impl Searched {
    fn optimum(&self) -> Option<usize> {
        self.solution.verdict.program().map(Program::blocks)
    }

    fn to_json(&self) -> Value {
        let Self { level, solution } = self;
        json!({
            "level": level.id(), "limits": limits(level), "status": solution.verdict.status(), "optimum": self.optimum(),
            "lower_bound": solution.lower_bound, "program": solution.verdict.program(),
        })
    }
}

impl Graded<'_> {
    fn optimum(&self) -> Option<usize> {
        self.on?.optimum()
    }

    fn gap(&self) -> Option<usize> {
        self.grade.gap(self.optimum())
    }

    fn to_csv(&self) -> String {
        let Grade { verdict, blocks, steps, .. } = self.grade;
        let added =
            [verdict.name().into(), or_blank(blocks), or_blank(steps), or_blank(self.optimum()), or_blank(self.gap())];
        as_csv(self.entry.cells.iter().cloned().chain(added))
    }

    fn to_json(&self) -> Value {
        let Self { entry, grade, .. } = self;
        json!({
            "line": entry.line, "level": entry.level(), "program": entry.program(), "verdict": grade.verdict,
            "blocks": grade.blocks, "steps": grade.steps, "optimum": self.optimum(), "gap": self.gap(),
            "reason": grade.reason, "cells": entry.cells,
        })
    }
}
