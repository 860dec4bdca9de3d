//! Pictures of the levels and programs in a table of optima.

use super::ranking;
use crate::core::{Result, invalid, quote};
use crate::formats::files::safe_name;
use crate::formats::pack::correction::Correction;
use crate::harness::kinds::optimum::OptimumRow;
use crate::lightbot::level::LevelText;
use crate::lightbot::map::Pose;
use crate::lightbot::{Level, Pack, Program, Rules};
use crate::report::document::ReportSection;
use crate::report::figures::{Drawing, Figure, isometric, path};
use crate::report::runs::RunRows;
use std::str::FromStr;

/// The most levels of one grid that get pictures.
const MAX_LEVELS: usize = 100;
/// No further level is drawn once those drawn have this many tiles.
const MAX_TILES: usize = 12_000;

/// The levels drawn so far, so that a later run or point adds only what it changes.
#[derive(Default)]
pub(super) struct Gallery {
    drawn: Vec<Drawn>,
}

struct Drawn {
    level: Level,
    program: Option<Program>,
    is_optimal: bool,
}

impl Gallery {
    pub fn add_to(&mut self, section: &mut ReportSection, run: &RunRows) -> Result<()> {
        let mut comparisons = Vec::new();
        let mut figures = Vec::new();
        // The points of a grid share a gallery, and so its limits.
        let levels_before = if run.point.is_empty() { self.drawn.len() } else { 0 };
        let is_large = ranking::is_large(run);
        let has_own_rules = !run.rules_by_level().is_empty();
        let chosen = if is_large { ranking::hardest(run, ranking::DRAWN)? } else { run.rows.clone() };
        let mut shown = 0;
        let rules = rules_by_row(&RunRows { rows: chosen.clone(), ..run.clone() })?;
        for (row, rules) in chosen.typed::<OptimumRow>()?.into_iter().zip(rules) {
            let counted = &self.drawn[levels_before..];
            let tiles: usize = counted.iter().map(|drawn| drawn.level.map().tiles().count()).sum();
            if counted.len() >= MAX_LEVELS || tiles >= MAX_TILES {
                break;
            }
            shown += 1;
            let own_rules = if has_own_rules { rules.as_suffix() } else { String::new() };
            let (level, program) =
                with_program(&row, rules).map_err(|error| error.at(format!("level {}", quote(&row.level))))?;
            let earlier = || self.drawn.iter().filter(|drawn| drawn.level.with_rules(rules) == level);
            let is_optimal = program.is_some() && !row.has_unproved_program();
            let blocks = |program: &Option<Program>| program.as_ref().map(Program::blocks);
            if earlier().any(|drawn| (blocks(&drawn.program), drawn.is_optimal) == (blocks(&program), is_optimal)) {
                continue;
            }
            let earlier = earlier().next().filter(|drawn| run.point.is_empty() && drawn.is_optimal && is_optimal);
            let id = level.id();
            let name = |what: &str| run.file_name(&format!("{what}-{}", safe_name(id)));
            let subject = match program {
                Some(_) if is_optimal => "an optimal program",
                Some(_) => "the shortest program that was found",
                None => "no program, as none was found",
            };
            let first_figure = figures.len();
            let caption = format!("Level {id} at its start, with {subject}{own_rules}.");
            figures.push(Figure::new(name("level"), caption, isometric::still(&level, program.as_ref())));
            if let Some(program) = &program {
                if let Some(Drawn { level: as_earlier, program: Some(earlier), .. }) = earlier {
                    let caption = format!(
                        "Level {id} in {} blocks by {program}, and in {} by {earlier} under the rules of an \
                         earlier section.",
                        program.blocks(),
                        earlier.blocks()
                    );
                    let both =
                        Drawing::pair("", [path::drawing(&level, program)?, path::drawing(as_earlier, earlier)?]);
                    let animation = Some((as_earlier.clone(), earlier.clone()));
                    comparisons.push(Figure { animation, ..Figure::new(name("compare"), caption, both) });
                }
                let caption = format!("The path of {program} on level {id}{own_rules}.");
                figures.push(Figure::new(name("path"), caption, path::drawing(&level, program)?));
            }
            if row.has_unproved_program() {
                let notice = format!("The program is not proved optimal: the lower bound is {}.", row.lower_bound);
                for figure in &mut figures[first_figure..] {
                    figure.caption += &format!(" {notice}");
                    figure.drawing.warn(&notice);
                }
            }
            self.drawn.push(Drawn { level, program, is_optimal });
        }
        let all = run.rows.height();
        let which = if is_large { "hardest" } else { "first" };
        if shown < all {
            let finding = format!("Only the {which} {shown} of {all} levels are drawn; `bot solve --draw` draws any.");
            section.findings.push(finding);
        }
        section.figures.extend(comparisons.into_iter().chain(figures));
        Ok(())
    }
}

/// The rules that all the rows share. One in which they differ is left as in the classic game.
pub(super) fn rules_of(run: &RunRows) -> Result<Rules> {
    rules_in(|key| run.setting(key))
}

/// The rules of each row. A rule that is not the classic one always has a column.
pub(super) fn rules_by_row(run: &RunRows) -> Result<Vec<Rules>> {
    run.rows.map(|record| {
        rules_in(|key| Some(&record[run.table.position(key)?]).filter(|cell| !cell.is_empty()).map(Into::into))
    })
}

/// The rules that some cells state. `cell` gives the one for a key.
fn rules_in(cell: impl Fn(&str) -> Option<String>) -> Result<Rules> {
    fn read<T: FromStr>(cell: impl Fn(&str) -> Option<String>, key: &str) -> Result<Option<T>> {
        let parse =
            |cell: String| cell.parse().map_err(|_| invalid!("`{key}` is {}, which is out of range", quote(&cell)));
        cell(key).map(parse).transpose()
    }
    Ok(Rules {
        light: cell("light").map(|name| name.parse()).transpose()?.unwrap_or_default(),
        max_drop: read(&cell, "max_drop")?,
        max_steps: read(&cell, "max_steps")?,
        colours: cell("colours").map(|letters| letters.parse()).transpose()?.unwrap_or_default(),
        repeats: read(&cell, "repeats")?.unwrap_or_default(),
    })
}

/// The level of a row, under the classic rules, because the row's own columns do not record any others.
fn level_of(row: &OptimumRow) -> Result<Level> {
    Level::try_from(LevelText {
        id: row.level.clone(),
        slots: row.slots.split(',').map(|limit| limit.parse().unwrap_or(usize::MAX)).collect(),
        commands: row.commands.clone(),
        start: Pose { row: row.start_row, col: row.start_col, facing: row.start_facing.parse()? },
        map: row.map.split('/').map(Into::into).collect(),
        rules: Rules::default(),
    })
}

/// Whose slots a row has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SlotsOrigin {
    /// The pack's own, as they are today or before a correction.
    Own(Option<&'static Correction>),
    Other,
    /// The row is not of a built-in level at all.
    NotBuiltIn,
}

impl SlotsOrigin {
    pub fn of(row: &OptimumRow, run: &RunRows) -> Result<Self> {
        let Some(pack) = Pack::built_ins().iter().find(|pack| pack.name() == row.pack) else {
            return Ok(Self::NotBuiltIn);
        };
        let level = level_of(row)?;
        let own = pack.level(level.id()).ok().map(|own| own.with_rules(level.rules()));
        let own = own.filter(|own| own.with_slots(level.slot_limits()).as_ref() == Ok(&level));
        let Some(own) = own else { return Ok(Self::NotBuiltIn) };
        let is_chosen = run.given("slots").is_some() || run.sweeps("slots");
        let corrected = Correction::replacing(pack.name(), &level).filter(|_| !is_chosen);
        Ok(if own == level || corrected.is_some() { Self::Own(corrected) } else { Self::Other })
    }
}

/// The level of a row, with its optimal program or else the shortest that was found.
fn with_program(row: &OptimumRow, rules: Rules) -> Result<(Level, Option<Program>)> {
    let level = level_of(row)?.with_rules(rules);
    let program = row
        .program
        .as_ref()
        .or(row.best_program.as_ref())
        .map(String::as_str)
        .map(str::parse::<Program>)
        .transpose()?;
    program.iter().try_for_each(|program| level.admit(program))?;
    Ok((level, program))
}
