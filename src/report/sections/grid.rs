//! A kind's main value over the points of a grid.
//!
//! The *dimensions* are the columns in which the rows differ: the swept settings and the row's own
//! keys. One of them runs along the x axis, and each combination of the others is a series.

use super::common::{excerpt, in_title};
use crate::core::{Result, counted, counted_as};
use crate::formats::cells::unguard;
use crate::harness::kind::key_of;
use crate::harness::or_default;
use crate::harness::row::Type;
use crate::harness::standing::Standing;
use crate::report::document::{ReportColumn, ReportSection, Style};
use crate::report::figures::{Axis, Blocks, Chart, Datum, Form, HeatMap, HeatTile, Ramp, Series, extremes};
use crate::report::runs::RunRows;
use itertools::{Itertools, iproduct};
use std::collections::{BTreeMap, HashMap};

const MAX_DRAWN_ROWS: usize = 20_000;
/// The most steps of a curve that are given in words.
const MAX_STEPS_IN_WORDS: usize = 8;
const MAX_CURVES: usize = 6;
const MAX_TILES_A_SIDE: usize = 64;

/// One value of a grid.
#[derive(Clone, PartialEq)]
struct Cell {
    /// As it is shown: `12`, `≥ 9` or `none`.
    text: String,
    number: Option<f64>,
    is_proved: bool,
}

/// Values by series and by place along the x axis. A partial result has holes.
struct GridValues {
    /// The dimensions that have one value, such as the one level.
    subject: String,
    x: Dimension,
    /// The dimensions that tell the series apart.
    others: Vec<String>,
    series: Vec<GridSeries>,
}

struct GridSeries {
    /// Its value in each of the other dimensions.
    values: Vec<String>,
    cells: Vec<Option<Cell>>,
}

struct Dimension {
    name: String,
    is_swept: bool,
    /// The cell of each row.
    cells: Vec<String>,
    /// The distinct cells.
    values: Vec<String>,
    /// The distinct cells as increasing numbers, if they all are numbers.
    numbers: Option<Vec<f64>>,
}

pub(super) fn section(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    let table = &run.table;
    let swept = run.swept_keys();
    let also_shown = [&run.rules_by_level()[..], &["program"]].concat();
    let (keys, others) = table.columns.split_at(table.kind.keys);
    let shown = others.iter().filter(|column| run.swept.contains(&column.name) || also_shown.contains(&&*column.name));
    let shown = keys.iter().chain(shown).map(|column| column.name.as_str()).collect_vec();
    let mut listed = excerpt(run, "grid", &format!("{}, by {swept}.", table.kind.title), &run.rows, &shown)?;
    let cells = cells(run)?;
    let values = cells.iter().take(listed.height()).map(|cell| cell.text.clone());
    listed.columns.push(ReportColumn::new(table.kind.value, Style::Number, values));
    section.tables.push(listed.with_headings(&shown));
    let proved = cells.iter().filter(|cell| cell.is_proved).count();
    let of_which = if cells.len() == run.rows.height() {
        format!(", of which {} proved", counted_as(proved as u64, "is", "are"))
    } else {
        String::new()
    };
    section.findings.push(format!("The grid over {swept} has {}{of_which}.", counted(run.rows.height() as u64, "row")));
    Ok(())
}

/// Adds a figure of the main value over every dimension, if there is room for one.
pub(super) fn draw(run: &RunRows, stem: &str, caption: &str, section: &mut ReportSection) -> Result<()> {
    let cells = if run.rows.height() <= MAX_DRAWN_ROWS { cells(run)? } else { Vec::new() };
    if cells.iter().all(|cell| cell.number.is_none()) {
        return Ok(());
    }
    let marks = if cells.iter().all(|cell| cell.is_proved) {
        ""
    } else {
        " Hollow marks and pale tiles are not proved: a mark stands at the lower bound, or at what a sample gave."
    };
    let plot = arrange(run, cells)?;
    let kind = run.table.kind;
    let mut drawing = match plot.x.numbers.as_ref().filter(|_| plot.series.len() <= MAX_CURVES) {
        Some(xs) => {
            let described = plot.series.iter().filter(|_| !run.swept.is_empty());
            section.findings.extend(described.filter_map(|line| plot.steps(kind.value, line)));
            plot.curves(kind.value, xs).titled(kind.title)
        }
        None if plot.series.len().max(plot.x.values.len()) <= MAX_TILES_A_SIDE => {
            plot.tiles(kind.value).titled(kind.title)
        }
        None => return Ok(()),
    };
    if !plot.subject.is_empty() {
        drawing.remark(format!("For {}.", plot.subject));
    }
    section.add_figure(run.file_name(stem), format!("{caption}{marks}"), drawing);
    Ok(())
}

fn cells(run: &RunRows) -> Result<Vec<Cell>> {
    let cell = |record: &csv::StringRecord| {
        let column = run.table.value_column();
        let value = unguard(&record[column]);
        let standing = run.table.standing(record, column)?;
        let number = value.parse().ok().filter(|number: &f64| number.is_finite());
        let (text, number) = match (standing, standing.bracket()) {
            (Standing::Proved, _) if value.is_empty() => ("none".into(), None),
            // A lower bound of 0 says nothing, so it gets no mark.
            (Standing::Between(low, _), Some(bracket)) => (bracket, (low > 0).then_some(low as f64)),
            _ => (standing.marked(value), number),
        };
        Ok(Cell { text, number, is_proved: standing == Standing::Proved })
    };
    run.rows.head(MAX_DRAWN_ROWS).map(cell)
}

fn dimensions(run: &RunRows) -> Result<Vec<Dimension>> {
    let mut dimensions: Vec<Dimension> = Vec::new();
    for (index, column) in run.table.columns.iter().enumerate() {
        let is_swept = run.swept.contains(&column.name);
        let cells: Vec<String> = run.rows.texts(&column.name)?.iter().map(|cell| or_default(cell).into()).collect();
        // If every board is square, `cols` only repeats `rows`.
        let repeats_rows = column.name == "cols" && dimensions.iter().any(|rows| rows.cells == cells);
        if !is_swept && (index >= run.table.kind.keys || repeats_rows || run.sweeps(&column.name)) {
            continue;
        }
        let mut values = cells.iter().unique().cloned().collect_vec();
        let is_numeric = column.holds == Type::Integer;
        if is_numeric {
            values.sort_by_key(|value| value.parse().unwrap_or(u64::MAX));
        }
        let numbers = values.iter().map(|value| value.parse().ok().filter(|_| is_numeric)).collect();
        dimensions.push(Dimension { name: key_of(&column.name).into(), is_swept, cells, values, numbers });
    }
    Ok(dimensions)
}

fn arrange(run: &RunRows, cells: Vec<Cell>) -> Result<GridValues> {
    let mut others = dimensions(run)?;
    // A swept number is what the grid is about. Failing that, a curve over a row's own key reads better than tiles.
    // But the series that are left must fit.
    let merit = |dimension: &Dimension| {
        let is_axis = dimension.numbers.is_some() && dimension.values.len() > 2;
        let fits = cells.len() <= MAX_TILES_A_SIDE * dimension.values.len();
        (fits, is_axis && dimension.is_swept, is_axis, dimension.is_swept, dimension.values.len())
    };
    let x = others.remove(others.iter().position_max_by_key(|one| merit(one)).unwrap_or(0));
    let (others, fixed): (Vec<_>, Vec<_>) = others.into_iter().partition(|dimension| dimension.values.len() > 1);
    let subject = fixed.iter().map(|one| format!("{} {}", one.name, one.cells[0])).join(", ");
    // The series are ordered by their values in the other dimensions. Any past the limit are too many to draw.
    let mut series: BTreeMap<Vec<Option<usize>>, GridSeries> = BTreeMap::new();
    let places: HashMap<&String, usize> = x.values.iter().zip(0..).collect();
    for (row, cell) in cells.into_iter().enumerate() {
        if series.len() > MAX_TILES_A_SIDE {
            break;
        }
        let order = others.iter().map(|one| one.values.iter().position(|value| *value == one.cells[row])).collect();
        let values = others.iter().map(|one| one.cells[row].clone()).collect();
        let line = series.entry(order).or_insert_with(|| GridSeries { values, cells: vec![None; x.values.len()] });
        line.cells[places[&x.cells[row]]] = Some(cell);
    }
    let others = others.into_iter().map(|one| one.name).collect();
    Ok(GridValues { subject, x, others, series: series.into_values().collect() })
}

impl GridValues {
    fn name(&self, line: &GridSeries) -> String {
        self.others.iter().zip(&line.values).map(|(name, value)| format!("{name} {value}")).join(", ")
    }

    /// A curve for each series. `xs` are the values of the x dimension as numbers.
    fn curves(&self, value: &str, xs: &[f64]) -> Chart {
        let datum = |(&x, cell): (&f64, &Option<Cell>)| match cell {
            Some(cell) => Datum { is_proved: cell.is_proved, ..Datum::point(x, cell.number.unwrap_or(f64::NAN)) },
            None => Datum::point(x, f64::NAN),
        };
        let curve =
            |(index, line)| Series::new(self.name(line), Form::Line, index, xs.iter().zip(&line.cells).map(datum));
        let series = self.series.iter().enumerate().map(curve).collect();
        Chart::new(Axis::whole(in_title(&self.x.name)), Axis::whole(in_title(value)), series)
    }

    /// A heat map, whose longer side runs down the page.
    fn tiles(&self, value: &str) -> HeatMap {
        let places = self.x.values.len();
        let lines = self.series.len();
        let title = self.others.iter().map(|name| in_title(name)).join(" / ");
        let of_lines = Blocks::of_names(title, self.series.iter().map(|line| line.values.join(" / ")).collect());
        let of_places = Blocks::of_names(in_title(&self.x.name), self.x.values.clone());
        let cell = |(line, place): (usize, usize)| self.series[line].cells[place].as_ref();
        let (x, y, cells) = if places > lines {
            (of_lines, of_places, iproduct!(0..places, 0..lines).map(|(place, line)| cell((line, place))).collect_vec())
        } else {
            (of_places, of_lines, iproduct!(0..lines, 0..places).map(cell).collect_vec())
        };
        let range = extremes(cells.iter().flatten().filter(|cell| cell.is_proved).filter_map(|cell| cell.number));
        let tile = |cell: &Option<&Cell>| match cell {
            Some(Cell { is_proved: false, .. }) => HeatTile::Unproved,
            Some(Cell { number: Some(number), .. }) => HeatTile::Shade(Ramp::shade(&range, *number)),
            _ => HeatTile::Empty,
        };
        let texts = cells.iter().map(|cell| cell.map_or(String::new(), |cell| cell.text.clone())).collect();
        let tiles = cells.iter().map(tile).collect();
        HeatMap { x, y, tiles, texts, ramp: Ramp::Even(Axis::whole(in_title(value)), range) }
    }

    /// A curve of few steps in words.
    fn steps(&self, value: &str, line: &GridSeries) -> Option<String> {
        let known: Vec<(&String, &Cell)> =
            self.x.values.iter().zip(&line.cells).filter_map(|(place, cell)| Some((place, cell.as_ref()?))).collect();
        let step = |run: &[(&String, &Cell)]| match run {
            [(first, cell), .., (last, _)] => format!("{} at {first} to {last}", cell.text),
            _ => format!("{} at {}", run[0].1.text, run[0].0),
        };
        let steps: Vec<String> = known.chunk_by(|a, b| a.1 == b.1).map(step).collect();
        let about = [&self.subject, &self.name(line)].into_iter().filter(|words| !words.is_empty()).join(", ");
        let about = if about.is_empty() { about } else { format!(" for {about}") };
        let key = &self.x.name;
        (steps.len() <= MAX_STEPS_IN_WORDS).then(|| format!("The {value} by {key}{about}: {}.", steps.join("; ")))
    }
}
