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
    drawn: Vec<(Level, Option<Program>)>,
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
        for (index, row) in chosen.typed::<OptimumRow>()?.into_iter().enumerate() {
            let counted = &self.drawn[levels_before..];
            let tiles: usize = counted.iter().map(|(level, _)| level.map().tiles().count()).sum();
            if counted.len() >= MAX_LEVELS || tiles >= MAX_TILES {
                break;
            }
            shown += 1;
            let rules = rules_of(&RunRows { rows: chosen.take(&[index])?, ..run.clone() })?;
            let own_rules = if has_own_rules { rules.as_suffix() } else { String::new() };
            let (level, program) =
                with_program(&row, rules).map_err(|error| error.at(format!("level {}", quote(&row.level))))?;
            let earlier = || self.drawn.iter().filter(|(drawn, _)| drawn.with_rules(rules) == level);
            let blocks = |program: &Option<Program>| program.as_ref().map(Program::blocks);
            if earlier().any(|(_, earlier)| blocks(earlier) == blocks(&program)) {
                continue;
            }
            let earlier = earlier().next().filter(|_| run.point.is_empty());
            let id = level.id();
            let name = |what: &str| run.file_name(&format!("{what}-{}", safe_name(id)));
            let subject = if program.is_some() { "an optimal program" } else { "no program, as none was found" };
            let caption = format!("Level {id} at its start, with {subject}{own_rules}.");
            figures.push(Figure::new(name("level"), caption, isometric::still(&level, program.as_ref())));
            if let Some(program) = &program {
                if let Some((as_earlier, Some(earlier))) = earlier {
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
            self.drawn.push((level, program));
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
    fn number<T: FromStr>(run: &RunRows, key: &str) -> Result<Option<T>> {
        let read =
            |cell: String| cell.parse().map_err(|_| invalid!("`{key}` is {}, which is out of range", quote(&cell)));
        run.setting(key).map(read).transpose()
    }
    let light = run.setting("light").map(|name| name.parse()).transpose()?.unwrap_or_default();
    let colours = run.setting("colours").map(|letters| letters.parse()).transpose()?.unwrap_or_default();
    let repeats = number(run, "repeats")?.unwrap_or(0);
    Ok(Rules { light, max_drop: number(run, "max_drop")?, max_steps: number(run, "max_steps")?, colours, repeats })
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
        let own = pack.level(level.id()).ok().filter(|own| own.with_slots(level.slot_limits()).as_ref() == Ok(&level));
        let Some(own) = own else { return Ok(Self::NotBuiltIn) };
        let is_chosen = run.given("slots").is_some() || run.sweeps("slots");
        let corrected = Correction::replacing(pack.name(), &level).filter(|_| !is_chosen);
        Ok(if *own == level || corrected.is_some() { Self::Own(corrected) } else { Self::Other })
    }
}

fn with_program(row: &OptimumRow, rules: Rules) -> Result<(Level, Option<Program>)> {
    let level = level_of(row)?.with_rules(rules);
    let program = row.program.as_deref().map(str::parse::<Program>).transpose()?;
    program.iter().try_for_each(|program| level.admit(program))?;
    Ok((level, program))
}
