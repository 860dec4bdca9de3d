//! Holds one of our tables against a published one.

use super::Table;
use super::index::Index;
use super::published::{Cells, INDEX, Published};
use crate::error::{Result, invalid, require};
use crate::input::number::{self, Number};
use crate::input::text::quote;
use crate::table::{Standing, Type, unguard};
use csv::StringRecord;

#[derive(Debug, Default)]
pub(crate) struct Comparison {
    /// The pairs of our column and theirs that were compared.
    pub columns: Vec<(String, String)>,
    pub agreeing: u64,
    /// Rows where we have only a bracket, and the published value lies in it.
    pub undecided: u64,
    /// Rows that have our key, but none of the values.
    pub without_value: u64,
    pub not_in_table: usize,
    pub differences: u64,
    /// The differences in which our value is only an estimate.
    pub from_estimates: u64,
    /// What was skipped in reading.
    pub notes: Vec<String>,
}

/// How one published value stands to ours.
enum Finding {
    Same,
    WithinBracket,
    /// With our value or bracket.
    Other(String),
}

/// `wanted` pairs our columns with theirs, as `ours` or `ours=theirs`. Each difference goes to `differs` as the row's
/// key, our column, our value and theirs.
pub(crate) fn compare(
    table: &Table,
    text: &str,
    wanted: &[String],
    mut differs: impl FnMut([&str; 4]),
) -> Result<Comparison> {
    let (our_keys, name) = (table.keys()?, |column: usize| table.columns[column].name.as_str());
    let theirs = Published::read(text, &our_keys.iter().map(|&key| name(key)).collect::<Vec<_>>())?;
    let keys = pair_keys(table, &our_keys, &theirs.names);
    let values = pair_values(table, &theirs.names, &keys, wanted)?;
    let mut index = Index::new(&theirs, |row: &Cells| {
        let mut numbers = keys.iter().chain(&values).filter(|pair| table.holds_numbers(pair.0));
        numbers.try_for_each(|&(_, their)| theirs.check_is_clear(&row[their]))?;
        key(table, keys.iter().map(|&(our, their)| (our, &*row[their])))
    })?;
    let columns = values.iter().map(|&(our, their)| (name(our).into(), theirs.names[their].clone())).collect();
    let mut comparison = Comparison { columns, notes: theirs.notes.clone(), ..Comparison::default() };
    let sides = keys.iter().find(|key| key.0 == 0).zip(keys.iter().find(|key| key.0 == 1));
    let (takes_squares, mut has_rectangle) = (sides.is_some_and(|(rows, cols)| rows.1 == cols.1), false);
    table.for_each(|record| {
        has_rectangle |= takes_squares && record[0] != record[1];
        let ours = key(table, keys.iter().map(|&(our, _)| (our, unguard(&record[our]))));
        let Some((row, was_met)) = index.meet(&ours.map_err(|error| table.at_line(record, error))?)? else {
            return Ok(());
        };
        let label = || {
            let parts = our_keys.iter().map(|&column| format!("{}={}", name(column), unguard(&record[column])));
            parts.collect::<Vec<_>>().join(" ")
        };
        require!(!was_met, "a published row matches several of ours, such as {}; give it more key columns", label());
        let (before, mut given, mut undecided) = (comparison.differences, false, false);
        for &(our, their) in values.iter().filter(|&&(_, their)| !row[their].is_empty()) {
            given = true;
            // A single published value is held against all that we have proved.
            let is_main = name(our) == table.kind.value && theirs.names[their] != "lower";
            match hold(table, record, our, is_main, unguard(&row[their]))? {
                Finding::Same => {}
                Finding::WithinBracket => undecided = true,
                Finding::Other(ours) => {
                    comparison.differences += 1;
                    comparison.from_estimates += u64::from(table.standing(record)? == Standing::Unproved);
                    differs([&label(), name(our), &ours, &row[their]]);
                }
            }
        }
        match (comparison.differences > before, given, undecided) {
            (true, ..) => {}
            (_, false, _) => comparison.without_value += 1,
            (_, _, true) => comparison.undecided += 1,
            _ => comparison.agreeing += 1,
        }
        Ok(())
    })?;
    let (met, not_in_table) = index.tally();
    require!(met > 0, "the two tables have no row in common");
    require!(met as u64 > comparison.without_value, "the published rows that we have hold no value to compare");
    if has_rectangle && not_in_table > 0 {
        comparison
            .notes
            .push("n is taken as the side of a square; for one side alone, head its column `rows` or `cols`".into());
    }
    Ok(Comparison { not_in_table, ..comparison })
}

/// Drops what a spreadsheet adds to text: capitals, and a zero fraction on a name that is a number.
fn tidy(cell: &str) -> String {
    let has_zeros = |(whole, zeros): &(&str, &str)| whole.parse::<u64>().is_ok() && matches!(*zeros, "0" | "00");
    cell.trim().split_once(['.', ',']).filter(has_zeros).map_or(cell.trim(), |(whole, _)| whole).to_lowercase()
}

/// One spelling for the cells of some key columns.
fn key<'a>(table: &Table, cells: impl Iterator<Item = (usize, &'a str)>) -> Result<String> {
    let mut key = String::new();
    for (column, cell) in cells {
        if table.columns[column].holds == Type::Integer && !(cell.is_empty() && column >= table.kind.keys) {
            let name = &table.columns[column].name;
            let count = number::count(cell)
                .ok_or_else(|| invalid!("{} is not a whole number, as `{name}` must be", quote(cell)))?;
            key += itoa::Buffer::new().format(count);
        } else {
            key += &tidy(unguard(cell));
        }
        key.push('\n');
    }
    Ok(key)
}

fn hold(table: &Table, record: &StringRecord, column: usize, is_main: bool, theirs: &str) -> Result<Finding> {
    if is_main && let Standing::Between(low, high) = table.standing(record)? {
        let is_within = number::count(theirs).is_some_and(|value| (low..=high.unwrap_or(u64::MAX)).contains(&value));
        let bracket = || format!("{low} to {}", high.map_or("any".into(), |high| high.to_string()));
        return Ok(if is_within { Finding::WithinBracket } else { Finding::Other(bracket()) });
    }
    let ours = unguard(&record[column]);
    let is_same_number = || Number::parse(ours).is_some_and(|ours| Some(ours) == Number::parse(theirs));
    let is_same = ours == theirs || tidy(ours) == tidy(theirs) || table.holds_numbers(column) && is_same_number();
    Ok(if is_same { Finding::Same } else { Finding::Other(ours.into()) })
}

/// Pairs of our key column and theirs.
fn pair_keys(table: &Table, our_keys: &[usize], names: &[String]) -> Vec<(usize, usize)> {
    let theirs = |wanted: &str| names.iter().position(|name| name == wanted);
    let mut keys: Vec<_> = our_keys.iter().filter_map(|&our| Some((our, theirs(&table.columns[our].name)?))).collect();
    if let Some(index) = theirs(INDEX).filter(|_| keys.len() < our_keys.len()) {
        let by_side = table.columns[0].name == "rows" && (table.kind.keys == 2 || !keys.is_empty());
        keys.extend(if by_side {
            vec![(0, index), (1, theirs("m").unwrap_or(index))]
        } else {
            vec![(our_keys[our_keys.len() - 1], index)]
        });
    }
    keys
}

/// Pairs of our value column and theirs.
fn pair_values(
    table: &Table,
    names: &[String],
    keys: &[(usize, usize)],
    wanted: &[String],
) -> Result<Vec<(usize, usize)>> {
    let free: Vec<usize> = (0..names.len()).filter(|column| !keys.iter().any(|key| key.1 == *column)).collect();
    let their_column = |wanted: &str| free.iter().copied().find(|&column| names[column] == wanted);
    let pair = |request: &str| {
        let request = request.to_lowercase();
        let (our, their) = request.split_once('=').unwrap_or((&request, &request));
        let lone = (free.len() == 1 && !request.contains('=')).then(|| free[0]);
        let listed = free.iter().map(|&column| names[column].as_str()).collect::<Vec<_>>().join(", ");
        Ok((
            table.column(our)?,
            their_column(their).or(lone).ok_or_else(|| {
                invalid!(
                    "the published table has no column {}, only {listed}; pair one with --column {our}=NAME",
                    quote(their)
                )
            })?,
        ))
    };
    let alike: Vec<_> = free.iter().filter_map(|&their| Some((table.position(&names[their])?, their))).collect();
    match (wanted, alike.is_empty()) {
        ([], false) => Ok(alike),
        ([], true) => Ok(vec![pair(table.kind.value)?]),
        _ => wanted.iter().map(|request| pair(request)).collect(),
    }
}
