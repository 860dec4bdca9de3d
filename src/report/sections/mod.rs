//! What the report says about each kind of table.

mod claims;
mod grades;
mod graphs;
mod grid;
mod headline;
mod levels;
mod lightbot;
mod lights_out;
mod paper;
mod ranking;
mod rules;
mod totals;

use super::document::{Column, Prominence, Section, Style, Table};
use super::frame::Frame;
use super::runs::Run;
use crate::core::{Result, counted};
use crate::harness::in_words;
use crate::harness::kinds::claims::ClaimRow;
use crate::harness::kinds::grade::GradeRow;
use crate::harness::kinds::graphs::GraphsRow;
use crate::harness::kinds::optimum::OptimumRow;
use crate::harness::kinds::{all_on, census, clicks, deep, rank, worst};
use crate::harness::row::Row;
use crate::harness::standing::ColumnRole;
use crate::lights_out::rank::singular::FirstAppearance;
use levels::Gallery;
use rules::Rules;

/// A hundred printed pages. A caption says if there are more, and `export` has no limit.
const MAX_TABLE_ROWS: usize = 5000;
/// The most levels along the axis of a chart.
const MAX_CHARTED_LEVELS: usize = 50;
/// The most points of a grid that each get a section.
const MAX_POINT_SECTIONS: usize = 8;

type Build = fn(&Run, &mut Section) -> Result<()>;

/// The kinds that have more to show than their first rows, in the order of the report.
const BUILDERS: [(&str, Build); 11] = [
    (ClaimRow::TITLE, claims::section),
    (OptimumRow::TITLE, lightbot::optimum),
    (census::SizeRow::TITLE, lightbot::census),
    (deep::DeepRow::TITLE, lightbot::deep),
    (GradeRow::TITLE, grades::section),
    (rank::RankRow::TITLE, lights_out::rank),
    (FirstAppearance::TITLE, lights_out::singular),
    (all_on::AllOnRow::TITLE, lights_out::all_on),
    (worst::WorstRow::TITLE, lights_out::worst),
    (clicks::ClicksRow::TITLE, lights_out::clicks),
    (GraphsRow::TITLE, graphs::census),
];

/// Where a run's kind stands in the report.
pub(super) fn rank(run: &Run) -> usize {
    BUILDERS.iter().position(|(title, _)| *title == run.table.kind.title).unwrap_or(BUILDERS.len())
}

pub(super) fn build(runs: &[Run]) -> Result<Vec<Section>> {
    let (headline, told) = headline::section(runs)?.unzip();
    let (mut sections, mut gallery): (Vec<_>, _) =
        (headline.into_iter().chain(paper::section(runs)?).collect(), Gallery::default());
    for (index, run) in runs.iter().enumerate() {
        let own =
            if run.swept.is_empty() { of_point(run, &mut gallery).map(|section| vec![section]) } else { of_grid(run) };
        let caveats = run.table.source_caveats();
        for mut section in own.map_err(|error| error.at(run.table.place.display()))? {
            if told.iter().flatten().any(|&told| told == index) {
                section.prominence = Prominence::PageOnly;
            }
            section.caveats.extend(caveats.iter().cloned());
            mark_if_partial(run, &mut section);
            sections.push(section);
        }
    }
    Ok(sections)
}

fn mark_if_partial(run: &Run, section: &mut Section) {
    let Some(notice) = run.table.partial_notice() else { return };
    section.title += ", partial";
    section.qualify(&notice);
    section.figures.iter_mut().for_each(|figure| figure.drawing.warn("Partial result"));
    section.findings.insert(0, notice);
}

/// The section of a run without a grid, or of one point of a grid.
fn of_point(run: &Run, gallery: &mut Gallery) -> Result<Section> {
    let rules = Rules::of(run)?;
    let mut section = titled(run, &rules);
    if run.rows.height() == 0 {
        section.findings.push("The table has no rows.".into());
        return Ok(section);
    }
    let plainest: Build = if run.table.kind.is_on_graphs() { graphs::of_file } else { first_rows };
    BUILDERS.get(rank(run)).map_or(plainest, |builder| builder.1)(run, &mut section)?;
    if run.is::<OptimumRow>() {
        gallery.add_to(&mut section, run)?;
    }
    rules::add_rules_by_level(run, &mut section)?;
    rules.qualify(&mut section);
    Ok(section)
}

/// A section on the whole grid, and one for each point if they are few.
fn of_grid(run: &Run) -> Result<Vec<Section>> {
    let rules = Rules::of(run)?;
    let points = run.points()?;
    let mut gallery = Gallery::default();
    let mut whole = titled(run, &rules);
    grid::section(run, &mut whole)?;
    if run.is::<GraphsRow>() {
        graphs::draw_grid(run, &points, &mut whole)?;
    } else {
        grid::draw(run, "grid", &format!("{}, by {}.", run.table.kind.title, run.swept_keys()), &mut whole)?;
    }
    if whole.figures.is_empty() {
        whole.findings.push("It has no figure, as its values are too many or are not numbers.".into());
    }
    if run.is::<OptimumRow>() {
        totals::add_to(&mut whole, run, &points)?;
    }
    whole.findings.extend(rules.finding());
    rules.qualify(&mut whole);
    if points.len() <= MAX_POINT_SECTIONS {
        return [Ok(whole)].into_iter().chain(points.iter().map(|point| of_point(point, &mut gallery))).collect();
    }
    // The pictures of one level show how it changes. Those of several would only be many.
    for point in points.iter().filter(|point| run.is::<OptimumRow>() && point.rows.height() == 1) {
        let mut drawn = Section::default();
        gallery.add_to(&mut drawn, point)?;
        drawn.qualify(&Rules::of(point)?.sentence());
        whole.figures.append(&mut drawn.figures);
        if !drawn.findings.is_empty() {
            whole.findings.push(format!("The pictures of levels stop at {}.", in_words(&point.point)));
            break;
        }
    }
    Ok(vec![whole])
}

fn titled(run: &Run, rules: &Rules) -> Section {
    let kind = run.table.kind.title;
    let name = if kind.contains(&run.name) { String::new() } else { format!(" ({})", run.name) };
    let place = match (&run.swept[..], &run.point[..]) {
        ([], []) => String::new(),
        ([], point) => format!(" at {}", in_words(point)),
        _ => format!(" by {}", run.swept_keys()),
    };
    Section { title: format!("{kind}{place}{}{name}", rules.in_title), ..Section::default() }
}

/// What any kind gets that has no section of its own.
fn first_rows(run: &Run, section: &mut Section) -> Result<()> {
    section.findings.push(format!("The table has {}.", counted(run.rows.height() as u64, "row")));
    let columns: Vec<_> = run
        .table
        .columns
        .iter()
        .map(|column| (&*column.name, &*column.name, Style::of(&run.table, &column.name)))
        .collect();
    section.tables.push(excerpt(run, "rows", &format!("{}.", run.table.kind.title), &run.rows, &columns)?);
    Ok(())
}

/// A table of some columns of `rows`, each given by its name, heading and style.
fn excerpt(run: &Run, stem: &str, caption: &str, rows: &Frame, columns: &[(&str, &str, Style)]) -> Result<Table> {
    let shown = rows.head(MAX_TABLE_ROWS);
    // The heading of a bound says that it is one, and the caption of a sample says so.
    let needs_marks = |name| (run.table.kind.role)(name) == Some(ColumnRole::Value) && !run.is::<clicks::ClicksRow>();
    let cells =
        |name| if needs_marks(name) { Ok(Column::marked(&run.table, name, &shown)?.cells) } else { shown.texts(name) };
    let columns = columns.iter().map(|&(name, heading, style)| Ok(Column::new(heading, style, cells(name)?)));
    let caption = format!("{caption}{}", cut_notice(MAX_TABLE_ROWS, rows.height(), "rows"));
    Ok(Table::new(run.file_name(stem), caption, columns.collect::<Result<_>>()?))
}

/// What a caption must end with if not all are shown.
fn cut_notice(most: usize, all: usize, what: &str) -> String {
    if all > most {
        format!(" These are the first {most} of {all} {what}; lightlab export gives all.")
    } else {
        String::new()
    }
}

/// The rules that a run's rows hold under, if any are known.
pub(super) fn rules_in_words(run: &Run) -> Result<Option<String>> {
    Ok(Rules::of(run)?.finding())
}

/// In order of first appearance.
fn distinct<'a>(cells: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    cells.into_iter().filter(|&cell| seen.insert(cell)).cloned().collect()
}

/// A column or a key as the title of an axis.
fn in_title(name: &str) -> String {
    match name {
        "max_passes" => "Limit on passes (max_passes)".into(),
        "max_steps" => "Limit on steps (max_steps)".into(),
        "cols" => "Columns".into(),
        "lower" => "Clicks".into(),
        _ => name
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(name.chars().skip(1))
            .collect::<String>()
            .replace('_', " "),
    }
}
