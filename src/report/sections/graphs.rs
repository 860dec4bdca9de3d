//! The sections on tables of graphs.

use super::{excerpt, first_rows};
use crate::error::Result;
use crate::harness::kinds::graphs::GraphsRow;
use crate::report::document::Style::Number;
use crate::report::document::{Column, Section};
use crate::report::figures::{Figure, charts};
use crate::report::runs::Run;

/// The nullities that get a curve of their own. The higher ones share one.
const OWN_CURVES: u64 = 3;

pub(super) fn census(run: &Run, section: &mut Section) -> Result<()> {
    let whole = run.rows.filter(run.rows.flags("complete")?)?;
    if whole.height() < run.rows.height() {
        section.findings.push("The numbers of vertices that a time limit cut short are left out.".into());
    }
    let rows: Vec<GraphsRow> = whole.typed()?;
    let orders = Vec::from_iter(rows.chunk_by(|a, b| a.vertices == b.vertices));
    let Some([largest, ..]) = orders.last() else { return Ok(()) };
    let percent = |row: &GraphsRow| 100.0 * row.graphs as f64 / row.out_of.max(1) as f64;
    section.findings.push(format!(
        "Of the {} graphs on {} vertices, {} ({:.2}%) are always solvable.",
        largest.out_of,
        largest.vertices,
        largest.graphs,
        percent(largest)
    ));
    let regular = whole.filter(rows.iter().map(|row| row.nullity == 0))?;
    let columns =
        [("vertices", "Vertices", Number), ("out_of", "Graphs", Number), ("graphs", "Always solvable", Number)];
    let mut table =
        excerpt(run, "solvable", "The unlabelled graphs on which every board is solvable.", &regular, &columns)?;
    let shares = rows.iter().filter(|row| row.nullity == 0).map(|row| format!("{:.2}", percent(row)));
    table.columns.push(Column::new("Share (%)", Number, shares.collect()));
    section.tables.push(table);

    let curve = |nullity: u64| {
        let name = match nullity {
            0 => "Always solvable".into(),
            OWN_CURVES => format!("Nullity {nullity} or more"),
            _ => format!("Nullity {nullity}"),
        };
        let share =
            |rows: &&[GraphsRow]| rows.iter().filter(|row| row.nullity.min(OWN_CURVES) == nullity).map(percent).sum();
        (name, orders.iter().map(share).collect())
    };
    let vertices = Vec::from_iter(orders.iter().map(|rows| rows[0].vertices as i64));
    let picture =
        charts::shares(run.table.kind.title, "Vertices", &vertices, &Vec::from_iter((0..=OWN_CURVES).map(curve)))?;
    section.figures.push(Figure::new(run.file_name("shares"), "The share of graphs with each nullity.", picture));
    Ok(())
}

/// For any table with a row for each graph of a file: its first rows, and how its main value is spread.
pub(super) fn of_file(run: &Run, section: &mut Section) -> Result<()> {
    first_rows(run, section)?;
    let kind = run.table.kind;
    if kind.keys > 2 {
        return Ok(());
    }
    let mut values = Vec::new();
    for (record, value) in run.rows.records()?.iter().zip(run.rows.texts(kind.value)?) {
        let is_proved = run.table.is_proved(record, run.table.value_column())?;
        values.extend(value.parse::<i64>().ok().filter(|_| is_proved));
    }
    values.sort_unstable();
    let bars = values.chunk_by(|a, b| a == b).map(|alike| (alike[0], 100.0 * alike.len() as f64 / values.len() as f64));
    let (places, shares): (Vec<i64>, Vec<f64>) = bars.unzip();
    if !places.is_empty() {
        let name = format!("Of the {} with a proved value", values.len());
        let picture = charts::shares(kind.title, kind.value, &places, &[(name, shares)])?;
        let caption = format!("The share of graphs with each value of {}.", kind.value);
        section.figures.push(Figure::new(run.file_name("shares"), caption, picture));
    }
    Ok(())
}
