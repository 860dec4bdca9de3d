//! The fewest blocks on a built-in game, beside the sizes of the programs that the game publishes.

use super::levels::SlotsOrigin;
use super::rules::StatedRules;
use crate::core::{Result, counted};
use crate::formats::cells::or_blank;
use crate::formats::pack::games::GameProgram;
use crate::harness::kinds::optimum::OptimumRow;
use crate::harness::standing::Standing;
use crate::report::document::{ReportColumn, ReportSection, ReportTable, Style};
use crate::report::figures::{Axis, Chart, Datum, Form, Series};
use crate::report::runs::RunRows;
use itertools::Itertools;

/// What is known of one level, or of several in all.
struct Sizes {
    name: String,
    published: Option<usize>,
    lower_bound: usize,
    /// The blocks of the shortest known winner, whether it is ours or the game's.
    upper_bound: Option<usize>,
    program: Option<String>,
}

impl Sizes {
    fn of(row: &OptimumRow) -> Self {
        let known = GameProgram::of(&row.pack, &row.level).map(|known| &known.program);
        let ours = row.upper_bound.zip(row.best_program.clone());
        let winners = ours.into_iter().chain(known.map(|program| (program.blocks(), program.to_string())));
        let (upper_bound, program) = winners.min_by_key(|(blocks, _)| *blocks).unzip();
        let published = known.map(|program| program.blocks());
        Self { name: row.level.clone(), published, lower_bound: row.lower_bound, upper_bound, program }
    }

    fn total(name: &str, levels: &[&Self]) -> Self {
        let sum = |size: fn(&Self) -> Option<usize>| {
            levels.iter().try_fold(0, |sum: usize, level| Some(sum.saturating_add(size(level)?)))
        };
        Self {
            name: name.into(),
            published: sum(|level| level.published),
            lower_bound: sum(|level| Some(level.lower_bound)).unwrap_or(0),
            upper_bound: sum(|level| level.upper_bound),
            program: None,
        }
    }

    fn is_exact(&self) -> bool {
        self.upper_bound == Some(self.lower_bound)
    }

    fn fewest(&self) -> String {
        or_blank(Standing::Between(self.lower_bound as u64, self.upper_bound.map(|blocks| blocks as u64)).bracket())
    }

    /// The blocks that the shortest known winner saves.
    fn saved(&self) -> Option<usize> {
        self.published?.checked_sub(self.upper_bound?)
    }
}

/// Adds the comparison, if the rows are of a game with published programs, and answer the same question as those do.
pub(super) fn add_to(section: &mut ReportSection, run: &RunRows, rows: &[OptimumRow]) -> Result<()> {
    let pack = &rows[0].pack;
    let origins: Vec<SlotsOrigin> = rows.iter().map(|row| SlotsOrigin::of(row, run)).try_collect()?;
    if origins.iter().any(|origin| *origin != SlotsOrigin::Own(None)) || StatedRules::of(run)?.is_what_if {
        return Ok(());
    }
    let levels = Vec::from_iter(rows.iter().map(Sizes::of));
    let (compared, others): (Vec<&Sizes>, Vec<&Sizes>) = levels.iter().partition(|level| level.published.is_some());
    if compared.is_empty() {
        return Ok(());
    }
    let total = Sizes::total(if others.is_empty() { "Total" } else { "Total of the published" }, &compared);
    section.findings.push(against_the_game(&total, &compared));
    let is_ours = |level: &&&Sizes| GameProgram::of(pack, &level.name).is_some_and(|known| !known.is_published());
    let remarks = [
        on_levels(compared.iter().filter(is_ours), "the program that wins with the published size is our own"),
        on_levels(others.iter(), "we have no published program that wins, so there is no size to compare"),
    ];
    let remarks: String = remarks.into_iter().flatten().map(|remark| format!(" {remark}")).collect();
    let whole = (!others.is_empty()).then(|| Sizes::total("Total", &Vec::from_iter(&levels)));
    let lines = Vec::from_iter(levels.iter().chain([&total]).chain(&whole));
    let column = |heading, style, cell: fn(&Sizes) -> String| {
        ReportColumn::new(heading, style, lines.iter().map(|line| cell(line)))
    };
    let columns = vec![
        column("Level", Style::Label, |line| line.name.clone()),
        column("Published", Style::Number, |line| or_blank(line.published)),
        column("Fewest blocks", Style::Number, Sizes::fewest),
        column("Blocks saved", Style::Number, |line| or_blank(line.saved())),
        column("Shortest known program", Style::Code, |line| or_blank(line.program.as_ref())),
    ];
    let caption = format!(
        "The published sizes for {pack}, which are not claimed to be optimal, and the fewest blocks. One number is a \
         proved optimum. A bracket ends at the shortest known program, which is not proved optimal.{remarks}"
    );
    let totals = (levels.len()..lines.len()).collect();
    section.tables.push(ReportTable { totals, ..ReportTable::new(run.file_name("published"), &caption, columns) });
    section.add_figure(run.file_name("published"), caption, chart(&levels).titled("Fewest blocks, against the game"));
    Ok(())
}

fn against_the_game(total: &Sizes, levels: &[&Sizes]) -> String {
    let proved = if total.is_exact() { "are proved to be" } else { "lie in the bracket" };
    let beaten = levels.iter().filter(|level| level.saved() > Some(0)).count();
    let optimal = levels.iter().filter(|level| level.published == Some(level.lower_bound)).count();
    format!(
        "The game's published programs for {} take {}, and the fewest {proved} {}. A shorter program is known on \
         {beaten}, and the published size is proved optimal on {optimal}.",
        counted(levels.len() as u64, "level"),
        counted(total.published.unwrap_or(0) as u64, "block"),
        total.fewest()
    )
}

/// A sentence that says something of these levels, if there are any.
fn on_levels<'a>(levels: impl Iterator<Item = &'a &'a Sizes>, fact: &str) -> Option<String> {
    let names = Vec::from_iter(levels.map(|level| level.name.as_str()));
    let (last, others) = names.split_last()?;
    Some(match others {
        [] => format!("On level {last} {fact}."),
        _ => format!("On levels {} and {last} {fact}.", others.join(", ")),
    })
}

fn chart(levels: &[Sizes]) -> Chart {
    let placed = || (0..).map(f64::from).zip(levels);
    let bars = placed().filter_map(|(x, level)| Some(Datum::bar(x, 1.0, (0, 1), 0.0..level.published? as f64)));
    let low = |(x, level): (f64, &Sizes)| Datum::point(x, level.lower_bound as f64);
    let brackets = placed()
        .filter(|(_, level)| !level.is_exact())
        .filter_map(|(x, level)| Some(Datum::between((x, level.lower_bound as f64), (x, level.upper_bound? as f64))));
    let series = vec![
        Series::new("Published", Form::Bars, 1, bars),
        Series::new("Proved optimum", Form::Points, 0, placed().filter(|(_, level)| level.is_exact()).map(low)),
        Series::new("Proved bracket", Form::Brackets, 2, brackets),
    ];
    let names = levels.iter().map(|level| level.name.clone()).collect();
    Chart::new(Axis::names("Level", names), Axis::whole("Blocks"), series)
}
