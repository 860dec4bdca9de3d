//! Holds one of our tables against a published one: CSV with a header, or an OEIS b-file.

use crate::error::{Result, invalid, require};
use crate::input::text::{is_comment, quote, suggestion};
use crate::table::{self, Schema, Type};
use std::collections::HashMap;
use std::path::Path;

/// A published `n` is the side of a square, or else the last key of our table.
const INDEX: &str = "n";

#[derive(Debug, Default)]
pub(crate) struct Comparison {
    /// The pairs of our column and theirs that were compared.
    pub columns: Vec<(String, String)>,
    pub agreeing: u64,
    /// Rows where we have only a bracket, and the published value lies in it.
    pub undecided: u64,
    pub not_in_table: u64,
    /// The row's key, our column, our value and theirs.
    pub differences: Vec<[String; 4]>,
}

struct Published {
    names: Vec<String>,
    /// Each row with its line number.
    rows: Vec<(usize, Vec<String>)>,
}

/// `wanted` pairs our columns with theirs, as `ours` or `ours=theirs`.
pub(crate) fn compare(table: &Path, published: &str, wanted: &[String]) -> Result<Comparison> {
    let unreadable = |cause: csv::Error| invalid!("cannot read {}: {cause}", table.display());
    let mut ours = csv::Reader::from_path(table).map_err(unreadable)?;
    let header = ours.headers().map_err(unreadable)?.iter().collect::<Vec<_>>().join(",");
    let schema = Schema::of(&header).ok_or_else(|| invalid!("{} is not a lightlab table", table.display()))?;
    let theirs = read_published(published, schema)?;
    let keys = pair_keys(schema, &theirs.names);
    let values = pair_values(schema, &theirs.names, &keys, wanted)?;

    let mut by_key = HashMap::new();
    for (line, row) in &theirs.rows {
        for &(our, their) in keys.iter().filter(|key| schema.columns[key.0].1 == Type::Integer) {
            let (name, cell) = (schema.columns[our].0, &row[their]);
            require!(
                cell.parse::<u64>().is_ok(),
                "published line {line}: {} is not a plain whole number, as `{name}` must be",
                quote(cell)
            );
        }
        let key: Vec<&str> = keys.iter().map(|&(_, column)| row[column].as_str()).collect();
        require!(
            by_key.insert(key.join("\n"), (row, false)).is_none(),
            "published line {line} repeats the key of an earlier line"
        );
    }
    let name = |column: usize| schema.columns[column].0;
    let columns = values.iter().map(|&(our, their)| (name(our).into(), theirs.names[their].clone())).collect();
    let mut comparison = Comparison { columns, ..Comparison::default() };
    for record in ours.records() {
        let record = record.map_err(unreadable)?;
        let cell = |column: usize| tidy(table::unguard(&record[column]));
        let key: Vec<String> = keys.iter().map(|&(column, _)| cell(column)).collect();
        let Some((row, met)) = by_key.get_mut(&key.join("\n")) else { continue };
        let label = || {
            (0..schema.keys)
                .map(|column| format!("{}={}", name(column), table::unguard(&record[column])))
                .collect::<Vec<_>>()
                .join(" ")
        };
        require!(
            !std::mem::replace(met, true),
            "a published row matches several of ours, such as {}; give it more key columns",
            label()
        );
        let (before, mut undecided) = (comparison.differences.len(), false);
        for &(our, their) in values.iter().filter(|&&(_, their)| !row[their].is_empty()) {
            // A single published value is held against all that we have proved.
            let bracket =
                bracket(schema, &record).filter(|_| name(our) == schema.value && theirs.names[their] != "lower");
            let ours = bracket.map_or_else(
                || cell(our),
                |(low, high)| format!("{low} to {}", high.map_or("any".into(), |high| high.to_string())),
            );
            if bracket.is_some_and(|(low, high)| {
                row[their].parse().is_ok_and(|value| (low..=high.unwrap_or(u64::MAX)).contains(&value))
            }) {
                undecided = true;
            } else if ours != row[their] {
                comparison.differences.push([label(), name(our).into(), ours, row[their].clone()]);
            }
        }
        if comparison.differences.len() == before {
            *(if undecided { &mut comparison.undecided } else { &mut comparison.agreeing }) += 1;
        }
    }
    comparison.not_in_table = by_key.values().filter(|(_, met)| !met).count() as u64;
    require!(comparison.not_in_table < by_key.len() as u64, "the two tables have no row in common");
    Ok(comparison)
}

/// The bounds of a row whose value is not proved.
fn bracket(schema: &Schema, record: &csv::StringRecord) -> Option<(u64, Option<u64>)> {
    let cell = |wanted: &str| schema.names().position(|name| name == wanted).map(|column| &record[column]);
    let number = |wanted: &str| cell(wanted)?.parse::<u64>().ok();
    let open = [("exact", "false"), ("proved_minimal", "false"), ("status", "bounded")]
        .iter()
        .any(|&(name, value)| cell(name) == Some(value));
    open.then(|| Some((number("lower").or(number("lower_bound"))?, number("upper").or(number("clicks"))))).flatten()
}

/// Drops what a spreadsheet adds to a value: blanks, capitals and a zero fraction.
fn tidy(cell: &str) -> String {
    let cell = cell.trim().to_lowercase();
    let whole = cell
        .split_once(['.', ','])
        .filter(|(whole, zeros)| whole.parse::<u64>().is_ok() && matches!(*zeros, "0" | "00"));
    whole.map_or(cell.clone(), |(whole, _)| whole.into())
}

fn read_published(text: &str, schema: &Schema) -> Result<Published> {
    let lines = text.lines().zip(1..).filter(|(line, _)| !is_comment(line) && line.contains(char::is_alphanumeric));
    let is_key = |cell: &String| cell == INDEX || schema.names().take(schema.keys).any(|key| key == cell);
    let is_pair =
        |cells: &[String]| cells.len() == 2 && cells.iter().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()));
    // The header, or a b-file's first pair, tells the delimiter. Titles above it are skipped.
    let start = lines.clone().enumerate().find_map(|(index, (line, _))| {
        let splits = b",;\t| ".iter().map(|&delimiter| (index, delimiter, split(line, delimiter)));
        splits.into_iter().find(|(_, _, cells)| {
            cells.len() > 1
                && (is_pair(cells)
                    || cells.iter().any(is_key) && !cells.iter().any(|cell| cell.contains([',', ';', '\t', '|'])))
        })
    });
    let (start, delimiter, first) = start.ok_or_else(|| {
        let keys = schema.names().take(schema.keys).collect::<Vec<_>>().join(", ");
        invalid!(
            "the published table is not a b-file of `n value` lines, and has no header with the column n or {keys}"
        )
    })?;
    let (names, start) = if is_pair(&first) { (vec![INDEX.into(), "value".into()], start) } else { (first, start + 1) };
    let row = |(line, number): (&str, usize)| {
        let mut cells = split(line, delimiter);
        require!(
            cells.len() <= names.len() && cells.len() > 1,
            "published line {number} has {} cells, where {} are expected",
            cells.len(),
            names.len()
        );
        cells.resize(names.len(), String::new());
        Ok((number, cells))
    };
    Ok(Published { rows: lines.skip(start).map(row).collect::<Result<_>>()?, names })
}

/// The tidied cells of a line, without empty ones at the end.
fn split(line: &str, delimiter: u8) -> Vec<String> {
    let mut cells: Vec<String> = if delimiter == b' ' || !line.contains('"') {
        let is_break = |c: char| c == char::from(delimiter) || delimiter == b' ' && c == '\t';
        line.split(is_break).filter(|cell| delimiter != b' ' || !cell.is_empty()).map(tidy).collect()
    } else {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(line.as_bytes());
        reader.records().flatten().take(1).flat_map(|record| record.iter().map(tidy).collect::<Vec<_>>()).collect()
    };
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

/// Pairs of our key column and theirs.
fn pair_keys(schema: &Schema, names: &[String]) -> Vec<(usize, usize)> {
    let theirs = |wanted: &str| names.iter().position(|name| name == wanted);
    let mut keys: Vec<_> =
        schema.names().take(schema.keys).enumerate().filter_map(|(our, name)| Some((our, theirs(name)?))).collect();
    if let Some(index) = theirs(INDEX).filter(|_| keys.len() < schema.keys) {
        let by_side = schema.columns[0].0 == "rows" && (schema.keys == 2 || !keys.is_empty());
        keys.extend(if by_side {
            vec![(0, index), (1, theirs("m").unwrap_or(index))]
        } else {
            vec![(schema.keys - 1, index)]
        });
    }
    keys
}

/// Pairs of our value column and theirs.
fn pair_values(
    schema: &Schema,
    names: &[String],
    keys: &[(usize, usize)],
    wanted: &[String],
) -> Result<Vec<(usize, usize)>> {
    let free: Vec<usize> = (0..names.len()).filter(|column| !keys.iter().any(|key| key.1 == *column)).collect();
    let our_column = |wanted: &str| schema.names().position(|name| name == wanted);
    let their_column = |wanted: &str| free.iter().copied().find(|&column| names[column] == wanted);
    let pair = |request: &str| {
        let request = request.to_lowercase();
        let (our, their) = request.split_once('=').unwrap_or((&request, &request));
        let lone = (free.len() == 1 && !request.contains('=')).then(|| free[0]);
        let listed = free.iter().map(|&column| names[column].as_str()).collect::<Vec<_>>().join(", ");
        Ok((
            our_column(our).ok_or_else(|| {
                invalid!("our table has no column {}; {}", quote(our), suggestion(our, schema.names()))
            })?,
            their_column(their).or(lone).ok_or_else(|| {
                invalid!(
                    "the published table has no column {}, only {listed}; pair one with --column {our}=NAME",
                    quote(their)
                )
            })?,
        ))
    };
    let alike: Vec<_> = free.iter().filter_map(|&their| Some((our_column(&names[their])?, their))).collect();
    match (wanted, alike.is_empty()) {
        ([], false) => Ok(alike),
        ([], true) => Ok(vec![pair(schema.value)?]),
        _ => wanted.iter().map(|request| pair(request)).collect(),
    }
}
