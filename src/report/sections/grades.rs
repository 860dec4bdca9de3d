//! People's programs against the optimum and the shortest walk, level by level.

use super::common::{MAX_CHARTED_LEVELS, cut_notice};
use super::ranking::median;
use super::rules::rules_in_words;
use crate::core::{Result, counted};
use crate::formats::cells::or_blank;
use crate::harness::kinds::grade::GradeRow;
use crate::harness::standing::Standing;
use crate::lightbot::grade::Mark;
use crate::lightbot::solve::Status;
use crate::report::document::{ReportColumn, ReportSection, ReportTable, Style};
use crate::report::figures::{Axis, Chart, Datum, Form, Series};
use crate::report::runs::RunRows;
use itertools::Itertools;

/// How far some winning programs lie above the least that is possible, in blocks or in steps.
#[derive(Default)]
struct Gaps {
    /// In increasing order. Where that least is only bracketed, they count from the upper end.
    sorted: Vec<usize>,
    /// The width of that bracket, by which each gap may be larger.
    doubt: usize,
}

impl Gaps {
    fn exact(gaps: impl Iterator<Item = usize>) -> Self {
        Self { sorted: gaps.sorted().collect(), doubt: 0 }
    }

    /// How many are proved to be 0. None if that is not known.
    fn zeros(&self) -> Option<usize> {
        (self.doubt == 0 && !self.sorted.is_empty()).then(|| self.sorted.partition_point(|&gap| gap == 0))
    }

    fn least(&self) -> String {
        self.cell(self.sorted.first().map(|&gap| gap as f64), None)
    }

    fn median(&self) -> String {
        self.cell(median(&self.sorted), None)
    }

    fn mean(&self) -> String {
        let sum: f64 = self.sorted.iter().map(|&gap| gap as f64).sum();
        self.cell((!self.sorted.is_empty()).then(|| sum / self.sorted.len() as f64), Some(1))
    }

    fn largest(&self) -> String {
        self.cell(self.sorted.last().map(|&gap| gap as f64), None)
    }

    /// The largest that a gap may be.
    fn reach(&self) -> Option<f64> {
        self.sorted.last().map(|&gap| gap as f64 + self.doubt as f64)
    }

    /// A figure of the gaps, or its bracket.
    fn cell(&self, value: Option<f64>, decimals: Option<usize>) -> String {
        let text = |value: f64| decimals.map_or_else(|| value.to_string(), |decimals| format!("{value:.decimals$}"));
        or_blank(value.map(|value| match self.doubt {
            0 => text(value),
            doubt => format!("{} to {}", text(value), text(value + doubt as f64)),
        }))
    }
}

/// The rows of one level.
struct LevelGrades<'a> {
    rows: &'a [GradeRow],
    /// The optimum, or its bracket.
    optimum: String,
    blocks: Gaps,
    steps: Gaps,
}

impl<'a> LevelGrades<'a> {
    fn of(rows: &'a [GradeRow]) -> Self {
        let lower_bound = rows[0].lower_bound.unwrap_or(0);
        let enough = rows.iter().filter_map(GradeRow::enough_blocks).min();
        let optimum = match rows[0].status {
            Some(Status::Unsolvable) => "none".into(),
            _ => or_blank(Standing::Between(lower_bound as u64, enough.map(|blocks| blocks as u64)).bracket()),
        };
        let blocks = enough.map_or_else(Gaps::default, |enough| Gaps {
            doubt: enough.saturating_sub(lower_bound),
            ..Gaps::exact(rows.iter().filter_map(|row| Some(row.winning_blocks()? - enough)))
        });
        Self { rows, optimum, blocks, steps: Gaps::exact(rows.iter().filter_map(extra_steps)) }
    }
}

/// The steps that a winner takes beyond the shortest walk.
fn extra_steps(row: &GradeRow) -> Option<usize> {
    row.steps.filter(|_| row.verdict == Mark::Wins)?.checked_sub(row.shortest_walk?)?.try_into().ok()
}

fn count(rows: &[GradeRow], verdict: Mark) -> usize {
    rows.iter().filter(|row| row.verdict == verdict).count()
}

pub(super) fn section(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    let rows: Vec<GradeRow> = run.typed()?;
    let by_level = rows.chunk_by(|a, b| (&a.level, a.status) == (&b.level, b.status));
    let levels: Vec<LevelGrades> = by_level.filter(|rows| rows[0].status.is_some()).map(LevelGrades::of).collect();
    section.findings.extend(findings(&rows, &levels));
    section.findings.extend(rules_in_words(run)?);
    let column =
        |heading, style, cell: fn(&LevelGrades) -> String| ReportColumn::new(heading, style, levels.iter().map(cell));
    let name = || column("Level", Style::Label, |level| level.rows[0].level.clone());
    let wins = || column("Wins", Style::Number, |level| count(level.rows, Mark::Wins).to_string());
    let in_blocks = vec![
        name(),
        column("Programs", Style::Number, |level| level.rows.len().to_string()),
        wins(),
        column("Optimum", Style::Number, |level| level.optimum.clone()),
        column("Optimal", Style::Number, |level| or_blank(level.blocks.zeros().or(level.rows[0].optimum.map(|_| 0)))),
        column("Least gap", Style::Number, |level| level.blocks.least()),
        column("Median gap", Style::Number, |level| level.blocks.median()),
        column("Mean gap", Style::Number, |level| level.blocks.mean()),
        column("Largest gap", Style::Number, |level| level.blocks.largest()),
    ];
    let in_steps = vec![
        name(),
        wins(),
        column("Shortest walk", Style::Number, |level| or_blank(level.rows[0].shortest_walk)),
        column("As short", Style::Number, |level| or_blank(level.steps.zeros())),
        column("Least extra", Style::Number, |level| level.steps.least()),
        column("Median extra", Style::Number, |level| level.steps.median()),
        column("Mean extra", Style::Number, |level| level.steps.mean()),
        column("Most extra", Style::Number, |level| level.steps.largest()),
    ];
    let mut caption = "The gaps of the winning programs by level, in blocks over the optimum.".to_owned();
    if levels.iter().any(|level| level.blocks.doubt > 0) {
        caption += " Where the optimum is only bounded, each gap lies in a bracket, and the figure has hollow bars at \
                    its lower end.";
    }
    let table = ReportTable::new(run.file_name("gaps"), caption, in_blocks);
    let gaps = levels.iter().map(|level| (level.rows[0].level.as_str(), &level.blocks)).collect();
    add_with_figure(section, table, gaps, ["Gaps to the optimum", "Blocks over the optimum"]);
    if levels.iter().any(|level| level.rows[0].shortest_walk.is_some()) {
        let caption = "The extra steps of the winning programs by level, beyond those of the shortest walk.";
        let table = ReportTable::new(run.file_name("steps"), caption, in_steps);
        let gaps = levels.iter().map(|level| (level.rows[0].level.as_str(), &level.steps)).collect();
        add_with_figure(section, table, gaps, ["Gaps to the shortest walk", "Steps over the shortest walk"]);
    }
    Ok(())
}

/// Adds a table, and a figure of the same name if some level has gaps.
fn add_with_figure(
    section: &mut ReportSection,
    table: ReportTable,
    levels: Vec<(&str, &Gaps)>,
    [title, axis]: [&str; 2],
) {
    let (names, shown): (Vec<String>, Vec<&Gaps>) =
        levels.iter().take(MAX_CHARTED_LEVELS).map(|&(name, gaps)| (name.into(), gaps)).unzip();
    if let Some(top) = top_of_axis(&shown) {
        let beyond =
            |(name, gaps): (&String, &&Gaps)| Some(format!("{} on {name}", gaps.reach().filter(|&most| most > top)?));
        let beyond = names.iter().zip(&shown).filter_map(beyond).join(", ");
        let mut drawing = Chart::new(Axis::names("Level", names), Axis::whole(axis), series(&shown, top)).titled(title);
        if !beyond.is_empty() {
            drawing.remark(format!("The ranges are cut at {top}. They reach {beyond}."));
        }
        let caption = format!("{}{}", table.caption, cut_notice(MAX_CHARTED_LEVELS, levels.len(), "levels"));
        section.add_figure(table.name.clone(), caption, drawing);
    }
    section.tables.push(table);
}

/// The axis ends below a few far outliers, which would leave no room for the others. None if there are no gaps.
fn top_of_axis(levels: &[&Gaps]) -> Option<f64> {
    const LEAST_TOP: f64 = 10.0;
    let ninth_decile = |gaps: &&Gaps| Some(*gaps.sorted.get(gaps.sorted.len() * 9 / 10)? as f64 + gaps.doubt as f64);
    levels.iter().filter_map(ninth_decile).reduce(f64::max).map(|usual| LEAST_TOP.max((1.5 * usual).ceil()))
}

fn findings(rows: &[GradeRow], levels: &[LevelGrades]) -> Vec<String> {
    let mut findings = vec![format!(
        "{}: {}, with {} winning, {} failing and {} invalid.",
        rows[0].pack,
        counted(rows.len() as u64, "program"),
        count(rows, Mark::Wins),
        count(rows, Mark::Fails),
        count(rows, Mark::Invalid)
    )];
    let endings = rows.iter().filter(|row| row.verdict == Mark::Fails).filter_map(|row| row.ending);
    let endings = endings.map(|ending| ending.to_string()).sorted().dedup_with_count();
    let endings = endings.map(|(count, ending)| format!("`{ending}` for {count}")).join(", ");
    findings.extend((!endings.is_empty()).then(|| format!("The ending of the failing programs is {endings}.")));
    let summed_up = |what: &str, gaps: Gaps| {
        let (zeros, all) = (gaps.zeros()?, gaps.sorted.len());
        Some(format!(
            "{what} It is 0 for {zeros} of {all}; the median is {} and the mean {}.",
            gaps.median(),
            gaps.mean()
        ))
    };
    let gap = "The gap is a winner's blocks less the proved optimum.";
    findings.extend(summed_up(gap, Gaps::exact(rows.iter().filter_map(|row| row.gap))));
    let open = levels.iter().filter(|level| level.rows[0].status == Some(Status::Bounded)).count();
    if open > 0 {
        findings.push(format!("On {open} of the levels a limit stopped the search, so their gaps are only bracketed."));
    }
    let extra = "The number of extra steps is a winner's steps less those of the shortest walk.";
    findings.extend(summed_up(extra, Gaps::exact(rows.iter().filter_map(extra_steps))));
    let lacks_walk = |level: &&LevelGrades| level.rows[0].shortest_walk.is_none() && count(level.rows, Mark::Wins) > 0;
    let unknown = levels.iter().filter(lacks_walk).count();
    findings.extend((unknown > 0).then(|| format!("On {unknown} of the levels the shortest walk is not known.")));
    findings
}

/// For each level, a histogram on its side.
fn series(levels: &[&Gaps], top: f64) -> Vec<Series> {
    let placed = || (0..).map(f64::from).zip(levels.iter().copied());
    let tallies = || {
        placed().flat_map(|(x, gaps)| gaps.sorted.iter().dedup_with_count().map(move |tally| (x, gaps.doubt, tally)))
    };
    let most = tallies().map(|(_, _, (count, _))| count).max().unwrap_or(1);
    let bars = tallies().filter(|&(_, _, (_, &gap))| gap as f64 <= top).map(|(x, doubt, (count, &gap))| Datum {
        is_proved: doubt == 0,
        ..Datum::bar(x, count as f64 / most as f64, (0, 1), gap as f64 - 0.45..gap as f64 + 0.45)
    });
    // A bracket joins a level's bars, as the bar of a rare gap is hard to see.
    let spans = placed()
        .filter_map(|(x, gaps)| Some(Datum::between((x, *gaps.sorted.first()? as f64), (x, gaps.reach()?.min(top)))));
    let medians = |is_exact: bool| {
        let chosen = placed().filter(move |(_, gaps)| (gaps.doubt == 0) == is_exact);
        chosen.filter_map(|(x, gaps)| Some((x, median(&gaps.sorted)?, gaps.doubt as f64)))
    };
    // The bracket of a median stands beside that of its level.
    let bracket = |(x, median, doubt): (f64, f64, f64)| Datum::between((x + 0.25, median), (x + 0.25, median + doubt));
    vec![
        Series::new(format!("Programs; the widest bar is {most}"), Form::Bars, 1, bars),
        Series::new("Least to largest", Form::Brackets, 0, spans),
        Series::new("Median", Form::Points, 2, medians(true).map(|(x, median, _)| Datum::point(x, median))),
        Series::new("Median, where it is only bracketed", Form::Brackets, 2, medians(false).map(bracket)),
    ]
}
