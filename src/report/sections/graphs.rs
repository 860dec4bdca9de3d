//! The sections on tables of graphs.

use super::common::{cut_notice, excerpt, first_rows, in_title};
use crate::core::Result;
use crate::harness::in_words;
use crate::harness::kinds::graphs::GraphsRow;
use crate::harness::standing::Standing;
use crate::report::document::{ReportColumn, ReportSection, Style};
use crate::report::figures::{Axis, AxisScale, Chart, Datum, Form, Look, Series};
use crate::report::runs::RunRows;
use itertools::Itertools;

/// The nullities that get a curve of their own. The higher ones share one.
const OWN_CURVES: u64 = 3;

pub(super) fn census(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    let whole = run.rows.filter(run.rows.flags("complete")?)?;
    if whole.height() < run.rows.height() {
        section.findings.push("The numbers of vertices that a time limit cut short are left out.".into());
    }
    let rows: Vec<GraphsRow> = whole.typed()?;
    let orders = Vec::from_iter(rows.chunk_by(|a, b| a.vertices == b.vertices));
    let Some([largest, ..]) = orders.last() else { return Ok(()) };
    section.findings.push(format!(
        "Of the {} graphs on {} vertices, {} ({:.2}%) are always solvable.",
        largest.out_of,
        largest.vertices,
        largest.graphs,
        percent(largest)
    ));
    let regular = whole.filter(rows.iter().map(|row| row.nullity == 0))?;
    let caption = "The unlabelled graphs on which every board is solvable.";
    let mut table = excerpt(run, "solvable", caption, &regular, &["vertices", "out_of", "graphs"])?;
    let shares = rows.iter().filter(|row| row.nullity == 0).map(|row| format!("{:.2}", percent(row)));
    table.columns.push(ReportColumn::new("Share (%)", Style::Number, shares));
    section.tables.push(table.with_headings(&["Vertices", "Graphs", "Always solvable"]));

    let curve = |nullity: u64| {
        let name = match nullity {
            0 => "Always solvable".into(),
            OWN_CURVES => format!("Nullity {nullity} or more"),
            _ => format!("Nullity {nullity}"),
        };
        let share =
            |rows: &&[GraphsRow]| rows.iter().filter(|row| row.nullity.min(OWN_CURVES) == nullity).map(percent).sum();
        let points = orders.iter().map(|rows| Datum::point(rows[0].vertices as f64, share(rows)));
        Series::new(name, Form::Line, nullity as usize, points)
    };
    let drawing = share_chart("Vertices", (0..=OWN_CURVES).map(curve).collect()).titled(run.table.kind.title);
    section.add_figure(run.file_name("shares"), "The share of graphs with each nullity.", drawing);
    Ok(())
}

/// For each point of a grid, the share of the graphs that are always solvable. A curve for each nullity as well would
/// be too many to tell apart.
pub(super) fn draw_grid(run: &RunRows, points: &[RunRows], section: &mut ReportSection) -> Result<()> {
    let mut series = Vec::new();
    for (index, point) in points.iter().enumerate().take(Look::MOST) {
        let rows = point.typed::<GraphsRow>()?.into_iter().filter(|row| row.nullity == 0 && row.complete);
        let shares = rows.map(|row| Datum::point(row.vertices as f64, percent(&row)));
        series.push(Series::new(in_words(&point.point), Form::Line, index, shares));
    }
    if series.iter().any(|one| !one.data.is_empty()) {
        let drawing = share_chart("Vertices", series).titled("Graphs on which every board is solvable");
        let caption = format!(
            "The share of the unlabelled graphs on which every board is solvable, by {}. A count that was cut short is \
             left out.{}",
            run.swept_keys(),
            cut_notice(Look::MOST, points.len(), "points of the grid")
        );
        section.add_figure(run.file_name("grid"), caption, drawing);
    }
    Ok(())
}

fn percent(row: &GraphsRow) -> f64 {
    100.0 * row.graphs as f64 / row.out_of.max(1) as f64
}

/// For any table with a row for each graph of a file: its first rows, and how its main value is spread.
pub(super) fn of_file(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    first_rows(run, section)?;
    let kind = run.table.kind;
    if kind.keys > 2 {
        return Ok(());
    }
    let column = run.table.value_column();
    let proved = |record: &csv::StringRecord| {
        let is_proved = run.table.standing(record, column)? == Standing::Proved;
        Ok(record[column].parse::<i64>().ok().filter(|_| is_proved))
    };
    let values = run.rows.map(proved)?.into_iter().flatten().sorted_unstable().collect_vec();
    let bar =
        |alike: &[i64]| Datum::bar(alike[0] as f64, 1.0, (0, 1), 0.0..100.0 * alike.len() as f64 / values.len() as f64);
    if !values.is_empty() {
        let name = format!("Of the {} with a proved value", values.len());
        let bars = Series::new(name, Form::Bars, 0, values.chunk_by(|a, b| a == b).map(bar));
        let drawing = share_chart(&in_title(kind.value), vec![bars]).titled(kind.title);
        let caption = format!("The share of graphs with each value of {}.", kind.value);
        section.add_figure(run.file_name("shares"), caption, drawing);
    }
    Ok(())
}

fn share_chart(x_title: &str, series: Vec<Series>) -> Chart {
    Chart::new(Axis::whole(x_title), Axis::new("Share of graphs (%)", AxisScale::Real), series)
}
