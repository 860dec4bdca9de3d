//! People's programs against the optimum, level by level.

use super::common::{MAX_CHARTED_LEVELS, cut_notice};
use super::ranking::median;
use super::rules::rules_in_words;
use crate::core::{Result, counted};
use crate::formats::cells::or_blank;
use crate::harness::kinds::grade::GradeRow;
use crate::lightbot::grade::Mark;
use crate::lightbot::solve::Status;
use crate::report::document::{ReportColumn, ReportSection, ReportTable, Style};
use crate::report::figures::{Axis, Chart, Datum, Form, Series};
use crate::report::runs::RunRows;
use itertools::Itertools;

/// The rows of one level.
struct LevelGrades<'a> {
    rows: &'a [GradeRow],
    /// The gaps of the winning programs, in increasing order.
    gaps: Vec<usize>,
}

impl<'a> LevelGrades<'a> {
    fn of(rows: &'a [GradeRow]) -> Self {
        Self { rows, gaps: rows.iter().filter_map(|row| row.gap).sorted().collect() }
    }

    fn count(&self, verdict: Mark) -> usize {
        self.rows.iter().filter(|row| row.verdict == verdict).count()
    }

    fn optimal(&self) -> usize {
        self.gaps.partition_point(|&gap| gap == 0)
    }

    fn optimum(&self) -> String {
        match self.rows[0].status {
            Some(Status::Bounded) => format!("≥ {}", or_blank(self.rows[0].lower_bound)),
            Some(Status::Unsolvable) => "none".into(),
            _ => or_blank(self.rows[0].optimum),
        }
    }

    fn mean_gap(&self) -> Option<String> {
        let sum: f64 = self.gaps.iter().map(|&gap| gap as f64).sum();
        (!self.gaps.is_empty()).then(|| format!("{:.1}", sum / self.gaps.len() as f64))
    }
}

pub(super) fn section(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    let rows: Vec<GradeRow> = run.typed()?;
    let all = LevelGrades::of(&rows);
    section.findings.push(format!(
        "{}: {}, with {} winning, {} failing and {} invalid.",
        rows[0].pack,
        counted(rows.len() as u64, "program"),
        all.count(Mark::Wins),
        all.count(Mark::Fails),
        all.count(Mark::Invalid)
    ));
    if let (Some(median), Some(mean)) = (median(&all.gaps), all.mean_gap()) {
        section.findings.push(format!(
            "The gap is a winner's blocks less the proved optimum. It is 0 for {} of {}; the median is {median} and \
             the mean {mean}.",
            all.optimal(),
            all.gaps.len()
        ));
    }
    section.findings.extend(rules_in_words(run)?);
    let by_level = rows.chunk_by(|a, b| (&a.level, a.status) == (&b.level, b.status));
    let levels: Vec<LevelGrades> = by_level.filter(|rows| rows[0].status.is_some()).map(LevelGrades::of).collect();
    let open = levels.iter().filter(|level| level.rows[0].status == Some(Status::Bounded)).count();
    if open > 0 {
        section.findings.push(format!("On {open} of the levels a limit stopped the search, so they have no gaps."));
    }
    let column =
        |heading, style, cell: fn(&LevelGrades) -> String| ReportColumn::new(heading, style, levels.iter().map(cell));
    let columns = vec![
        column("Level", Style::Label, |level| level.rows[0].level.clone()),
        column("Programs", Style::Number, |level| level.rows.len().to_string()),
        column("Wins", Style::Number, |level| level.count(Mark::Wins).to_string()),
        column("Optimum", Style::Number, |level| level.optimum()),
        column("Optimal", Style::Number, |level| or_blank(level.rows[0].optimum.map(|_| level.optimal()))),
        column("Least gap", Style::Number, |level| or_blank(level.gaps.first())),
        column("Median gap", Style::Number, |level| or_blank(median(&level.gaps))),
        column("Mean gap", Style::Number, |level| or_blank(level.mean_gap())),
        column("Largest gap", Style::Number, |level| or_blank(level.gaps.last())),
    ];
    let caption = "The gaps of the winning programs by level, in blocks over the optimum.";
    section.tables.push(ReportTable::new(run.file_name("gaps"), caption, columns));
    if !all.gaps.is_empty() {
        let drawing = chart(&levels[..levels.len().min(MAX_CHARTED_LEVELS)]).titled("Gaps to the optimum");
        let caption = format!("{caption}{}", cut_notice(MAX_CHARTED_LEVELS, levels.len(), "levels"));
        section.add_figure(run.file_name("gaps"), caption, drawing);
    }
    Ok(())
}

/// For each level, a histogram on its side.
fn chart(levels: &[LevelGrades]) -> Chart {
    let placed = || (0..).map(f64::from).zip(levels.iter().map(|level| &level.gaps));
    let tallies = || placed().flat_map(|(x, gaps)| gaps.iter().dedup_with_count().map(move |tally| (x, tally)));
    let most = tallies().map(|(_, (count, _))| count).max().unwrap_or(1);
    let bars = tallies().map(|(x, (count, &gap))| {
        Datum::bar(x, count as f64 / most as f64, (0, 1), gap as f64 - 0.45..gap as f64 + 0.45)
    });
    // A bracket joins a level's bars, as the bar of a rare gap is hard to see.
    let spans =
        placed().filter_map(|(x, gaps)| Some(Datum::between((x, *gaps.first()? as f64), (x, *gaps.last()? as f64))));
    let series = vec![
        Series::new(format!("Programs; the widest bar is {most}"), Form::Bars, 1, bars),
        Series::new("Least to largest", Form::Brackets, 0, spans),
        Series::new("Median", Form::Points, 2, placed().filter_map(|(x, gaps)| Some(Datum::point(x, median(gaps)?)))),
    ];
    let names = levels.iter().map(|level| level.rows[0].level.clone()).collect();
    Chart::new(Axis::names("Level", names), Axis::whole("Blocks over the optimum"), series)
}
