//! Holds one of our tables against a published one.

use super::Table;
use super::published::{self, INDEX, tidy};
use crate::error::{Result, invalid, require};
use crate::input::text::quote;
use crate::table::{Standing, Type, unguard};
use std::collections::HashMap;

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

/// `wanted` pairs our columns with theirs, as `ours` or `ours=theirs`.
pub(crate) fn compare(table: &Table, published: &str, wanted: &[String]) -> Result<Comparison> {
    let (our_keys, name) = (table.keys()?, |column: usize| table.columns[column].name.as_str());
    let theirs = published::read(published, &our_keys.iter().map(|&key| name(key)).collect::<Vec<_>>())?;
    let keys = pair_keys(table, &our_keys, &theirs.names);
    let values = pair_values(table, &theirs.names, &keys, wanted)?;

    let mut by_key = HashMap::new();
    for (line, row) in &theirs.rows {
        for &(our, their) in keys.iter().filter(|key| table.columns[key.0].holds == Type::Integer) {
            let (name, cell) = (name(our), &row[their]);
            require!(
                cell.parse::<u64>().is_ok() || cell.is_empty() && our >= table.kind.keys,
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
    let columns = values.iter().map(|&(our, their)| (name(our).into(), theirs.names[their].clone())).collect();
    let mut comparison = Comparison { columns, ..Comparison::default() };
    table.for_each(|record| {
        let cell = |column: usize| tidy(unguard(&record[column]));
        let key: Vec<String> = keys.iter().map(|&(column, _)| cell(column)).collect();
        let Some((row, met)) = by_key.get_mut(&key.join("\n")) else { return Ok(()) };
        let label = || {
            (our_keys.iter())
                .map(|&column| format!("{}={}", name(column), unguard(&record[column])))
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
            let is_main = name(our) == table.kind.value && theirs.names[their] != "lower";
            let bracket = match is_main.then(|| table.standing(record)).transpose()? {
                Some(Standing::Between(low, high)) => Some((low, high)),
                _ => None,
            };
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
        Ok(())
    })?;
    comparison.not_in_table = by_key.values().filter(|(_, met)| !met).count() as u64;
    require!(comparison.not_in_table < by_key.len() as u64, "the two tables have no row in common");
    Ok(comparison)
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
