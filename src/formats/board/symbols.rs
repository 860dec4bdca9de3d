//! Works out what the symbols of a board mean.

use super::rows::{Line, is_punctuation};
use super::{Cells, Hints};
use crate::core::{Result, invalid, is_comment, quote, require};

const ON: [char; 5] = ['1', '*', 'x', '#', '+'];
const OFF: [char; 4] = ['0', '.', '-', '_'];
/// A lit bulb to some and a zero to others.
const RING: char = 'o';
/// What the user's symbol for a hole becomes. It is for private use, so no other text has it.
pub(super) const HOLE: char = '\u{e000}';

fn is_symbol(c: char, on: Option<char>) -> bool {
    let c = c.to_ascii_lowercase();
    ON.contains(&c) || OFF.contains(&c) || c == RING || c == HOLE || Some(c) == on.map(|on| on.to_ascii_lowercase())
}

pub(super) fn could_be_row(text: &str, on: Option<char>) -> bool {
    !text.trim_start().starts_with("//") && text.chars().all(|c| is_punctuation(c) || is_symbol(c, on))
}

/// Whether a line is a row without any digit.
pub(super) fn is_row_of_symbols(text: &str, hole: Option<char>) -> bool {
    let mut cells = text.chars().filter(|&c| !is_punctuation(c) && Some(c) != hole).peekable();
    cells.peek().is_some() && cells.all(|c| is_symbol(c, None) && !c.is_ascii_digit())
}

/// Whether a line is a row with a stray word in it, as in `NaN,0,1`. That is an error, not a title.
pub(super) fn is_spoilt_row(text: &str, on: Option<char>) -> bool {
    let is_delimited = text.trim().contains([',', ';', '\t']);
    let fields = text
        .split(|c: char| matches!(c, ',' | ';' | '\t') || !is_delimited && c == ' ')
        .filter(|field| !field.trim().is_empty());
    let all = fields.clone().count();
    let cells = fields.filter(|field| could_be_row(field, on)).count();
    cells + 1 == all && cells >= if is_delimited && !text.contains('\t') { 1 } else { 2 }
}

/// Whether a line is a title: it has a word with two different letters that are not symbols.
/// A mistyped row has not, and nor has a row in two letters of the user's choice.
pub(super) fn is_prose(text: &str, on: Option<char>) -> bool {
    !is_spoilt_row(text, on)
        && text.split(|c: char| !c.is_alphabetic()).any(|word| {
            let mut strange = word.chars().filter(|&c| !is_symbol(c, on)).map(|c| c.to_ascii_lowercase());
            word.chars().nth(2).is_some() && strange.next().is_some_and(|first| strange.any(|other| other != first))
        })
}

/// The symbol, in lower case, that means on. `None` where every light is off.
pub(super) fn lit_symbol(rows: &[Line], decimals: bool, on: Option<char>) -> Result<Option<char>> {
    let mut seen: Vec<char> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for (col, symbol) in row.values(decimals).enumerate() {
            if seen.contains(&symbol) || symbol == HOLE {
                continue;
            }
            let found =
                format!("row {} (line {}), cell {}: {}", index + 1, row.number, col + 1, quote(&symbol.to_string()));
            // Beside a lit symbol that is no digit, a digit is more likely a size or a count.
            let may_be_off = on.is_some_and(|on| on.is_ascii_digit() || !symbol.is_ascii_digit());
            require!(
                may_be_off || is_symbol(symbol, None),
                "{found} is not a light; use 1 and 0, * and ., or x and -, or name the lit symbol with --on"
            );
            require!(
                seen.len() < 2,
                "{found} is a third symbol, after `{}` and `{}`; use one for on and one for off",
                seen[0],
                seen[1]
            );
            seen.push(symbol);
        }
    }
    if let Some(on) = on.map(|on| on.to_ascii_lowercase()) {
        require!(
            seen.len() < 2 || seen.contains(&on),
            "--on names `{on}`, but the board uses `{}` and `{}`",
            seen[0],
            seen[1]
        );
        return Ok(Some(on));
    }
    let (off, lit): (Vec<char>, Vec<char>) = seen.iter().partition(|symbol| OFF.contains(symbol));
    match (&off[..], &lit[..]) {
        ([] | ['0'], [RING]) | ([_, _], _) | (_, [_, _]) => {
            let listed: Vec<String> = seen.iter().map(|symbol| format!("`{}`", symbol.to_ascii_uppercase())).collect();
            Err(invalid!(
                "the symbols are ambiguous: does {} mean on? Say which with --on, as in --on '{}'",
                listed.join(" or "),
                seen[0].to_ascii_uppercase()
            ))
        }
        _ => Ok(lit.first().copied()),
    }
}

pub(super) fn check_digits(rows: &[Line], decimals: bool, states: u8) -> Result<()> {
    for (index, row) in rows.iter().enumerate() {
        let is_state = |symbol: char| symbol == HOLE || symbol.is_digit(states.into());
        if let Some((col, symbol)) = row.values(decimals).enumerate().find(|&(_, symbol)| !is_state(symbol)) {
            let symbol = quote(&symbol.to_string());
            let highest = states - 1;
            let place = format!("row {} (line {}), cell {}", index + 1, row.number, col + 1);
            return Err(invalid!("{place}: {symbol} cannot stand for a cell here; write digits from 0 to {highest}"));
        }
    }
    Ok(())
}

/// Puts [`HOLE`] for `hole` in the lines that may be rows, so that it is never taken for a comment or a light.
pub(super) fn with_holes_marked(text: &str, hole: char, hints: Hints) -> Result<String> {
    let states = if let Cells::Digits(states) | Cells::Counts(states) = hints.cells { states } else { 2 };
    require!(
        !is_punctuation(hole) && !hole.is_digit(states.into()) && Some(hole) != hints.on,
        "{} cannot mark a hole, as it splits cells or is a state; choose another symbol, such as #",
        quote(&hole.to_string())
    );
    let mark = |line: &str| {
        let is_word = |word: &str| {
            word.chars().filter(|&c| c != hole && c.is_alphabetic() && !is_symbol(c, hints.on)).count() > 1
        };
        let is_remark = is_comment(line) && line.split(is_punctuation).any(is_word) || is_prose(line, hints.on);
        if is_remark { line.to_owned() } else { line.replace(hole, &HOLE.to_string()) }
    };
    Ok(text.split_inclusive('\n').map(mark).collect())
}
